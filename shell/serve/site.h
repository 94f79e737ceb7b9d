#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace spillway::shell {

/// The file that a request's path names, if it is inside the site's folder once every link and `..` is followed.
std::optional<std::filesystem::path> findSiteFile(const std::string& folder, std::string_view path);

/// A page, with `base` written into it as the address for its links.
std::string withBase(std::string page, std::string_view base);

}  // namespace spillway::shell
