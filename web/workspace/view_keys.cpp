#include "web/workspace/view_keys.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/engines/call_text.h"

namespace spillway::web {
namespace {

// More than anyone sets by hand. It bounds the work that a made-up link can cause.
constexpr size_t kMostBreakpoints = 256;

std::string textOf(InstructionRef at, const Listing& listing) {
  return fmt::format("{}.{}", listing.nameOf(at.function), at.index);
}

/// `FUNCTION.INDEX`, of an instruction, a slot or a variable.
std::optional<Subject> parseSubject(Subject::Is is, std::string_view text, const Document& document) {
  const size_t dot = text.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::optional<FunctionId> function = document.compilation()->program().functionNamed(text.substr(0, dot));
  const std::optional<uint64_t> index = numberIn(text.substr(dot + 1));
  if (!function || !index) return std::nullopt;
  const inspect::FunctionReport& report = document.listing()[*function];
  size_t count = report.instructions.size();
  if (is == Subject::Is::Slot) count = slotCount(report.frame);
  if (is == Subject::Is::Variable) count = report.variables.size();
  if (*index >= count) return std::nullopt;
  return Subject{is, *function, static_cast<uint32_t>(*index)};
}

std::optional<InstructionRef> parseInstruction(std::string_view text, const Document& document) {
  const std::optional<Subject> subject = parseSubject(Subject::Is::Instruction, text, document);
  return subject ? std::optional(InstructionRef{subject->function, subject->index}) : std::nullopt;
}

std::string breakpointsText(const Workspace& workspace) {
  std::vector<std::string> parts;
  for (const uint32_t line : workspace.run().breakpoints().lines()) parts.push_back(std::to_string(line));
  for (const InstructionRef at : workspace.run().breakpoints().instructions()) {
    parts.push_back(textOf(at, workspace.document().listing()));
  }
  return fmt::format("{}", fmt::join(parts, ","));
}

void restoreBreakpoints(Workspace& workspace, std::string_view text) {
  std::vector<std::string> parts = splitAtCommas(text);
  parts.resize(std::min(parts.size(), kMostBreakpoints));
  std::vector<uint32_t> lines;
  for (const std::string& part : parts) {
    const std::optional<uint64_t> line = numberIn(part);
    if (line && *line <= UINT32_MAX) lines.push_back(static_cast<uint32_t>(*line));
    if (const auto instruction = parseInstruction(part, workspace.document()))
      workspace.run().toggleBreakpoint(*instruction);
  }
  workspace.run().setBreakpoints(lines);
}

constexpr size_t kDigestLength = 6;

// FNV-1a, cut to 24 bits. It only has to notice a change that nobody is hiding.
std::string digestOf(const Listing& listing) {
  uint32_t hash = 2166136261;
  for (const uint8_t byte : listing.bytes()) hash = (hash ^ byte) * 16777619;
  return fmt::format("{:0{}x}", (hash >> 24 ^ hash) & 0xffffff, kDigestLength);
}

void addPosition(ViewKeys& keys, const DebugSession& session) {
  keys.emplace_back("step", std::to_string(session.intendedStep()));
  if (const std::optional<size_t> stop = session.intendedStop()) keys.emplace_back("stop", std::to_string(*stop));
}

void addSelection(ViewKeys& keys, const Workspace& workspace) {
  const Listing& listing = workspace.document().listing();
  const DebugSession* session = workspace.run().session();
  const InstructionRef instruction = workspace.attention().selectedInstruction();
  const bool followsRun = session && (session->here().value_or(instruction) == instruction || session->isMoving());
  const std::optional<Subject>& selected = workspace.attention().selected();
  if (workspace.keys().areAtSource()) {
    const Selection text = workspace.document().editor().selection();
    if (!text.empty()) keys.emplace_back("anchor", std::to_string(text.anchor));
    if (text != Selection()) keys.emplace_back("caret", std::to_string(text.caret));
  } else if (selected && (selected->is == Subject::Is::Slot || selected->is == Subject::Is::Variable)) {
    keys.emplace_back(selected->is == Subject::Is::Slot ? "slot" : "variable",
                      textOf({selected->function, selected->index}, listing));
  } else if (!followsRun) {
    keys.emplace_back("select", textOf(instruction, listing));
  }
  const FunctionId inView = workspace.attention().chosenFunction();
  if (inView != instruction.function) keys.emplace_back("func", listing.nameOf(inView));
}

void addPanels(ViewKeys& keys, const Workspace& workspace) {
  const Panels& panels = workspace.panels();
  if (!panels.isAtRest(Place::Details)) keys.emplace_back("tab", panels.openAt(Place::Details)->row().name);
  if (panels.areDetailsLarge()) keys.emplace_back("large", "1");
  if (workspace.run().stride() == Stride::Line) keys.emplace_back("by", "line");
  if (workspace.run().showsHexadecimal()) keys.emplace_back("hex", "1");
  if (workspace.document().syntax() == decode::Syntax::Att) keys.emplace_back("syntax", "att");
  for (const Panels::Entry& entry : panels.all()) entry.feature().writeKeys(keys);
}

void restoreCaret(Workspace& workspace, const Link& link) {
  const Editor& editor = workspace.document().editor();
  const auto offsetIn = [&](std::string_view key) -> std::optional<size_t> {
    const std::optional<uint64_t> offset = numberIn(link[key]);
    if (!offset || *offset > editor.text().size()) return std::nullopt;
    const bool isInsideCharacter = (editor.text()[static_cast<size_t>(*offset)] & 0xc0) == 0x80;
    return isInsideCharacter ? std::nullopt : std::optional(static_cast<size_t>(*offset));
  };
  const std::optional<size_t> caret = offsetIn("caret");
  if (!caret) return;
  workspace.goTo(Selection{offsetIn("anchor").value_or(*caret), *caret});
}

void restoreSelection(Workspace& workspace, const Link& link) {
  const Document& document = workspace.document();
  if (const auto selected = parseInstruction(link["select"], document)) workspace.selectDespiteMove(*selected);
  if (const auto slot = parseSubject(Subject::Is::Slot, link["slot"], document)) workspace.select(*slot);
  if (const auto variable = parseSubject(Subject::Is::Variable, link["variable"], document))
    workspace.select(*variable);
  if (const auto function = document.compilation()->program().functionNamed(link["func"]))
    workspace.attention().turnTo(*function);
}

void restoreRun(Workspace& workspace, const Link& link) {
  restoreBreakpoints(workspace, link["break"]);
  if (link["run"].empty() || !workspace.run().start(link["run"])) return;
  std::optional<size_t> stop;
  if (const std::optional<uint64_t> number = numberIn(link["stop"])) stop = std::min<uint64_t>(*number, SIZE_MAX);
  workspace.run().steer().seek(numberIn(link["step"]).value_or(0), stop);
  workspace.run().announceArrival();
}

void restorePanels(Workspace& workspace, const Link& link) {
  Panels& panels = workspace.panels();
  panels.putToRest(Place::Details);
  // The panel that was open for the last text has kept its tab so far.
  panels.withdrawTabs();
  panels.awardTabs();
  panels.open(link["tab"]);
  panels.enlargeDetails(link["large"] == "1");
  workspace.run().setStride(link["by"] == "line" ? Stride::Line : Stride::Instruction);
  workspace.run().showHexadecimal(link["hex"] == "1");
  workspace.setSyntax(link["syntax"] == "att" ? decode::Syntax::Att : decode::Syntax::Intel);
  for (const Panels::Entry& entry : panels.all()) entry.feature().readKeys(link);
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

}  // namespace

ViewKeys viewKeysOf(const Workspace& workspace) {
  ViewKeys keys;
  if (workspace.run().isUnderWay()) keys.emplace_back("run", workspace.run().runningCall());
  if (workspace.document().hasCode()) {
    if (workspace.run().session()) addPosition(keys, *workspace.run().session());
    if (std::string text = breakpointsText(workspace); !text.empty()) keys.emplace_back("break", std::move(text));
    addSelection(keys, workspace);
  }
  addPanels(keys, workspace);
  return keys;
}

ViewKeys linkKeysOf(const Workspace& workspace) {
  ViewKeys keys = viewKeysOf(workspace);
  if (workspace.document().hasCode()) keys.emplace_back("code", digestOf(workspace.document().listing()));
  return keys;
}

void restoreView(Workspace& workspace, const Link& link) {
  if (workspace.document().hasCode()) {
    restoreRun(workspace, link);
    restoreCaret(workspace, link);
    restoreSelection(workspace, link);
  } else if (!link["run"].empty()) {
    workspace.run().postpone(printable(link["run"]));
  }
  restorePanels(workspace, link);
  checkDigest(workspace, link["code"]);
}

}  // namespace spillway::web
