#include "web/model/view_keys.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/words.h"
#include "web/model/words.h"

namespace spillway::web {
namespace {

// More than anyone sets by hand. It bounds the work that a made-up link can cause.
constexpr size_t kMostBreakpoints = 256;

// In the order of Workspace::DetailTab.
constexpr std::array<std::string_view, 10> kTabNames = {"encoding", "intervals", "graph",  "registers", "safepoint",
                                                        "heap",     "passes",    "levels", "kinds",     "compare"};

std::string textOf(InstructionRef at, const Listing& listing) {
  return fmt::format("{}.{}", listing[at.function].name, at.index);
}

std::optional<InstructionRef> parseInstruction(std::string_view text, const Document& document) {
  const size_t dot = text.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::optional<FunctionId> function = document.compilation()->program().functionNamed(text.substr(0, dot));
  const std::optional<uint64_t> index = parseCount(text.substr(dot + 1));
  if (!function || !index || *index >= document.listing()[*function].instructions.size()) return std::nullopt;
  return InstructionRef{*function, static_cast<uint32_t>(*index)};
}

std::string breakpointsText(const Workspace& workspace) {
  std::vector<std::string> parts;
  for (const uint32_t line : workspace.breakpoints().lines()) parts.push_back(std::to_string(line));
  for (const InstructionRef at : workspace.breakpoints().instructions()) {
    parts.push_back(textOf(at, workspace.document.listing()));
  }
  return fmt::format("{}", fmt::join(parts, ","));
}

void restoreBreakpoints(Workspace& workspace, std::string_view text) {
  std::vector<std::string> parts = splitAtCommas(text);
  parts.resize(std::min(parts.size(), kMostBreakpoints));
  for (const std::string& part : parts) {
    const std::optional<uint64_t> line = parseCount(part);
    if (line && *line <= UINT32_MAX) workspace.toggleBreakpoint(static_cast<uint32_t>(*line));
    if (const auto instruction = parseInstruction(part, workspace.document)) workspace.toggleBreakpoint(*instruction);
  }
}

}  // namespace

ViewKeys viewKeysOf(const Workspace& workspace) {
  ViewKeys keys;
  if (!workspace.document.isListingCurrent() || workspace.document.listing().empty()) return keys;
  const DebugSession* session = workspace.session();
  if (session) {
    keys.emplace_back("run", session->callText());
    keys.emplace_back("step", std::to_string(session->intendedStep()));
  }
  if (std::string text = breakpointsText(workspace); !text.empty()) keys.emplace_back("break", std::move(text));

  const InstructionRef selected = workspace.attention.selectedInstruction();
  const bool followsRun = session && (session->here().value_or(selected) == selected || session->timeline().isMoving());
  if (workspace.keyboard == Workspace::Pane::Code && !followsRun) {
    keys.emplace_back("select", textOf(selected, workspace.document.listing()));
  }
  if (workspace.detailTab != Workspace::DetailTab::Encoding)
    keys.emplace_back("tab", kTabNames[static_cast<size_t>(workspace.detailTab)]);
  if (workspace.enlargesDetails) keys.emplace_back("large", "1");
  if (workspace.resultTab == Workspace::ResultTab::Counters) keys.emplace_back("counters", "1");
  if (workspace.showsHexadecimal) keys.emplace_back("hex", "1");
  return keys;
}

void restoreView(Workspace& workspace, const Link& link) {
  if (!workspace.document.isListingCurrent()) return;
  restoreBreakpoints(workspace, link["break"]);
  if (!link["run"].empty() && workspace.startRun(link["run"])) {
    workspace.steer().seek(parseCount(link["step"]).value_or(0));
    workspace.followRun();
  }
  if (const auto selected = parseInstruction(link["select"], workspace.document)) {
    workspace.select({Subject::Is::Instruction, selected->function, selected->index});
    if (workspace.session() && workspace.session()->timeline().isMoving()) workspace.selectionOnArrival = selected;
  }
  workspace.detailTab = static_cast<Workspace::DetailTab>(findWord(link["tab"], kTabNames).value_or(0));
  workspace.enlargesDetails = link["large"] == "1";
  if (link["counters"] == "1") workspace.resultTab = Workspace::ResultTab::Counters;
  workspace.showsHexadecimal = link["hex"] == "1";
}

}  // namespace spillway::web
