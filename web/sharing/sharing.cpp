#include "web/sharing/sharing.h"

#include <optional>

#include "core/share/link.h"
#include "web/document/dialects.h"

namespace spillway::web {
namespace {

std::optional<LinkRemark> remarkOnRun(const Workspace& workspace) {
  if (!workspace.document().hasErrors()) return std::nullopt;
  if (workspace.run().isUnderWay()) {
    return LinkRemark{"run",
                      "The text has an error, so the link has the call but no step or breakpoints. The run starts "
                      "when the error is mended.",
                      true};
  }
  if (workspace.run().breakpoints().lines().empty() && workspace.run().breakpoints().instructions().empty())
    return std::nullopt;
  return LinkRemark{"run", "The text has an error, so the link has no breakpoints.", true};
}

std::optional<LinkRemark> remarkOnAddress(const Workspace& workspace) {
  if (!isLocalBase(workspace.host().linkBase())) return std::nullopt;
  return LinkRemark{"local",
                    "Its address works only on this machine. Anyone else must paste the link into a playground of "
                    "their own, or pass it to spillway on the command line.",
                    true};
}

}  // namespace

std::vector<LinkRemark> remarksOnLink(const Workspace& workspace) {
  std::vector<LinkRemark> remarks;
  for (const Panels::Entry& entry : workspace.panels().all()) entry.feature().remarkOnLink(remarks);
  for (const auto& remark : {remarkOnRun(workspace), remarkOnAddress(workspace)}) {
    if (remark) remarks.push_back(*remark);
  }
  return remarks;
}

bool opensAsLink(std::string_view pasted, std::string_view lineBeforeCaret, Language language) {
  return isLink(pasted) && !endsInProse(lineBeforeCaret, language);
}

}  // namespace spillway::web
