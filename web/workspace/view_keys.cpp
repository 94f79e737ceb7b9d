#include "web/workspace/view_keys.h"

#include <optional>
#include <string>

#include <fmt/format.h>

#include "web/workspace/run_keys.h"
#include "web/workspace/selection_keys.h"

namespace spillway::web {
namespace {

constexpr size_t kDigestLength = 6;

// FNV-1a, cut to 24 bits. It only has to notice a change that nobody is hiding.
std::string digestOf(const Listing& listing) {
  uint32_t hash = 2166136261;
  for (const uint8_t byte : listing.bytes()) hash = (hash ^ byte) * 16777619;
  return fmt::format("{:0{}x}", (hash >> 24 ^ hash) & 0xffffff, kDigestLength);
}

void checkDigest(Workspace& workspace, std::string_view digest) {
  // It is the last key, so a link that has lost part of it has lost nothing else.
  if (digest.size() < kDigestLength) return;
  if (workspace.document().hasErrors()) {
    workspace.notices().post(
        {Notice::Is::CodeDiffers, "This text compiled for the link's author, but this version refuses it."});
  } else if (digest != digestOf(workspace.document().listing())) {
    workspace.notices().post(
        {Notice::Is::CodeDiffers,
         "This version compiles the text to other bytes than the link's author saw, so the selection "
         "and the step may not be theirs."});
  }
}

std::optional<decode::Syntax> syntaxNamed(std::string_view name) {
  if (name == "att") return decode::Syntax::Att;
  return name == "intel" ? std::optional(decode::Syntax::Intel) : std::nullopt;
}

// A lone file's name is shown nowhere, so its owner would not know that it was given away.
void writeFileKeys(ViewKeys& keys, const FileSet& files) {
  if (files.size() == 1) return;
  const EditedFile& first = files[FileId{}];
  if (first.name != defaultFileName(first.language)) keys.emplace_back("name", first.name);
  keys.emplace_back("file", files[files.shown()].name);
}

void readShownFile(const Link& link, FileSet& files) {
  if (const std::optional<FileId> file = files.named(link["file"])) files.show(*file);
}

void writePanelKeys(ViewKeys& keys, const Workspace& workspace) {
  const Panels& panels = workspace.panels();
  if (!panels.isAtRest(Place::Details)) keys.emplace_back("tab", panels.openAt(Place::Details)->row().name);
  if (panels.areDetailsLarge()) keys.emplace_back("large", "1");
  if (panels.areDetailsAlone()) keys.emplace_back("alone", "1");
  if (workspace.run().stride() == Stride::Line) keys.emplace_back("by", "line");
  if (workspace.run().showsHexadecimal()) keys.emplace_back("hex", "1");
  if (const decode::Syntax syntax = workspace.document().syntax(); syntax != workspace.document().usualSyntax())
    keys.emplace_back("syntax", syntax == decode::Syntax::Att ? "att" : "intel");
  for (const Panels::Entry& entry : panels.all()) entry.feature().writeKeys(keys);
}

void readPanelKeys(const Link& link, Workspace& workspace) {
  Panels& panels = workspace.panels();
  panels.putToRest(Place::Details);
  // The panel that was open for the last text has kept its tab so far.
  panels.withdrawTabs();
  panels.awardTabs();
  panels.open(link["tab"]);
  panels.enlargeDetails(link["large"] == "1");
  panels.showDetailsAlone(link["alone"] == "1");
  if (panels.areDetailsAlone()) workspace.keys().giveTo(KeyHolder::Listing);
  workspace.run().setStride(link["by"] == "line" ? Stride::Line : Stride::Instruction);
  workspace.run().showHexadecimal(link["hex"] == "1");
  workspace.setSyntax(syntaxNamed(link["syntax"]).value_or(workspace.document().usualSyntax()));
  for (const Panels::Entry& entry : panels.all()) entry.feature().readKeys(link);
}

}  // namespace

ViewKeys viewKeysOf(const Workspace& workspace) {
  ViewKeys keys;
  writeFileKeys(keys, workspace.document().files());
  writeRunKeys(keys, workspace.run(), workspace.document());
  if (workspace.document().hasCode()) writeSelectionKeys(keys, workspace);
  writePanelKeys(keys, workspace);
  return keys;
}

ViewKeys linkKeysOf(const Workspace& workspace) {
  ViewKeys keys = viewKeysOf(workspace);
  if (workspace.document().hasCode()) keys.emplace_back("code", digestOf(workspace.document().listing()));
  return keys;
}

// Starting a run selects its place and opens its panels, so what the link says of those comes after it.
void restoreView(Workspace& workspace, const Link& link) {
  readRunKeys(link, workspace.run(), workspace.document());
  // The caret is in that file, and a selection may turn to another.
  readShownFile(link, workspace.document().files());
  if (workspace.document().hasCode()) readSelectionKeys(link, workspace);
  readShownFile(link, workspace.document().files());
  readPanelKeys(link, workspace);
  checkDigest(workspace, link["code"]);
}

}  // namespace spillway::web
