#pragma once

#include <cstdint>
#include <string>

namespace spillway::libc {

/// What `strerror` says.
std::string meaningOfError(int32_t number);

}  // namespace spillway::libc
