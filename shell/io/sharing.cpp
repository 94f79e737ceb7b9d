#include "shell/io/sharing.h"

#include <cstdlib>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/course/handing_out.h"
#include "core/course/leak.h"
#include "shell/io/terminal.h"

namespace spillway::shell {

LinkBase::LinkBase() {
  if (const char* base = std::getenv("SPILLWAY_BASE")) published = base;
}

std::string LinkBase::address() const {
  return published.empty() ? fmt::format("http://127.0.0.1:{}/", kUsualPort) : published;
}

bool warnOfLeak(const Sources& sources, const Sources& pinned) {
  const std::optional<std::string> leak = course::findLeak(sources, pinned);
  if (leak) printError(fmt::format("spillway: {} {}\n", painted("warning:", Colour::Yellow, stderr), printable(*leak)));
  return leak.has_value();
}

Result<std::string> linkToShare(Link link, std::string_view base) {
  const Sources whole = link.sources();
  course::handOut(link);
  const Result<Link> pinned = readLink(fmt::format("#v1={}", link["pin"]));
  if (!warnOfLeak(whole, pinned ? pinned->sources() : Sources()) && link.sources() != whole)
    printError(fmt::format("The link leaves out {}.\n", course::describeWhatIsKeptBack(whole)));
  return writeLink(link, base);
}

}  // namespace spillway::shell
