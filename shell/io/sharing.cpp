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

Result<std::string> linkToShare(Link link, std::string_view base) {
  const std::string whole = link.source;
  course::leaveOutSolution(link);
  const Result<Link> pinned = readLink(fmt::format("#v1={}", link["pin"]));
  if (const std::optional<std::string> leak = course::findLeak(whole, pinned ? pinned->source : "")) {
    printError(fmt::format("spillway: {} {}\n", painted("warning:", Colour::Yellow, stderr), printable(*leak)));
  } else if (link.source != whole) {
    printError("The link leaves out the lesson's solution.\n");
  }
  return writeLink(link, base);
}

}  // namespace spillway::shell
