#pragma once

#include <optional>
#include <string>

#include "core/vm/image.h"

namespace spillway::hardware {

/// Has the kernel kill this process when the parent's end of the lifeline closes.
bool dieWithParent();

/// Gives up everything but the socket and a bounded amount of memory, for good. Says why if the system refuses.
std::optional<std::string> enterSandbox(const guest::Image& image);

}  // namespace spillway::hardware
