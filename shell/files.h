#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace spillway::shell {

/// Gives a file all of its new contents or leaves it as it was, whatever happens meanwhile. `-` is standard output.
std::optional<Failure> replaceFile(const std::string& path, std::string_view contents);

}  // namespace spillway::shell
