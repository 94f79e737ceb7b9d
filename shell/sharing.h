#pragma once

#include <string>
#include <string_view>

#include "core/share/link.h"

namespace spillway::shell {

/// A link that is fit to hand out, and so has no lesson's solution. Says on standard error what it did about one.
Result<std::string> linkToShare(Link link, std::string_view base);

}  // namespace spillway::shell
