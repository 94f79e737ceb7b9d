#include "web/sharing/sharing.h"

#include <optional>
#include <utility>

#include "core/course/goal.h"
#include "core/course/leak.h"
#include "core/front/sir/colouring.h"
#include "core/share/link.h"

namespace spillway::web {
namespace {

std::optional<LinkRemark> remarkOnSolution(const Workspace& workspace, const course::Lesson* lesson) {
  const std::string& text = workspace.document.editor().text();
  const std::string_view pinned = workspace.pin ? workspace.pin->compilation()->text() : std::string_view();
  const std::vector<course::Change> known = lesson ? lesson->solution : std::vector<course::Change>();
  if (std::optional<std::string> leak = course::findLeak(text, pinned, known))
    return LinkRemark{"solved", std::move(*leak), true};
  if (course::withoutSolution(text) == text) return std::nullopt;
  return LinkRemark{"unsolved", "The lesson's solution is left out of it."};
}

std::optional<LinkRemark> remarkOnGoal(const Workspace& workspace) {
  const std::string goal = workspace.handedOutGoal();
  if (goal.empty() || goal == course::goalOf(workspace.document.editor().text())) return std::nullopt;
  return LinkRemark{"goal",
                    "The link keeps the options and tests that this lesson came with as its goal. To hand it out with "
                    "yours, give it another title.",
                    true};
}

std::optional<LinkRemark> remarkOnRun(const Workspace& workspace) {
  if (!workspace.document.hasErrors()) return std::nullopt;
  if (workspace.hasRun()) {
    return LinkRemark{"run",
                      "The text has an error, so the link has the call but no step or breakpoints. The run starts "
                      "when the error is mended.",
                      true};
  }
  if (workspace.breakpoints().lines().empty() && workspace.breakpoints().instructions().empty()) return std::nullopt;
  return LinkRemark{"run", "The text has an error, so the link has no breakpoints.", true};
}

std::optional<LinkRemark> remarkOnAddress(const Workspace& workspace) {
  if (!isLocalBase(workspace.linkBase())) return std::nullopt;
  return LinkRemark{"local",
                    "Its address works only on this machine. Anyone else must paste the link into a playground of "
                    "their own, or pass it to spillway on the command line.",
                    true};
}

// A letter that is typed there becomes part of the last token, whose role tells.
bool endsInProse(std::string_view line) {
  const std::vector<sir::ColouredToken> tokens = sir::colourLine(std::string(line) + 'x');
  if (tokens.empty()) return false;
  return tokens.back().role == sir::Role::Comment || line.substr(tokens.back().span.offset).starts_with('"');
}

}  // namespace

std::vector<LinkRemark> remarksOnLink(const Workspace& workspace, const course::Lesson* lesson) {
  std::vector<LinkRemark> remarks;
  for (const auto& remark : {remarkOnSolution(workspace, lesson), remarkOnGoal(workspace), remarkOnRun(workspace),
                             remarkOnAddress(workspace)}) {
    if (remark) remarks.push_back(*remark);
  }
  return remarks;
}

bool opensAsLink(std::string_view pasted, std::string_view lineBeforeCaret) {
  return isLink(pasted) && !endsInProse(lineBeforeCaret);
}

}  // namespace spillway::web
