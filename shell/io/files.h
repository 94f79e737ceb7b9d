#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace spillway::shell {

/// Gives a file all of its new contents or leaves it as it was, whatever happens meanwhile. `-` is standard output.
std::optional<Failure> replaceFile(const std::string& path, std::string_view contents);

/// Why `replaceFile` would fail, as far as can be told beforehand. A read-only file is kept, even from root.
std::optional<Failure> checkReplaceable(const std::string& path);

/// Standard output, a device or a pipe, which is written to and not replaced.
bool isStream(const std::string& path);

/// Whether a name is one of standard output's, or that of the file into which it has been sent.
bool isStandardOutput(const std::string& path);

/// Where a name leads, through any symbolic links. The file need not exist.
std::filesystem::path resolved(const std::string& path);

/// Whether two names lead to one file that exists.
bool isSameFile(const std::string& a, const std::string& b);

}  // namespace spillway::shell
