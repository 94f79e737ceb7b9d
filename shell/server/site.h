#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace spillway::shell {

struct SiteFile {
  std::string content;
  std::string_view mediaType;
};

/// The file that a request's path names, if it is inside the site's folder once every link and `..` is followed.
/// A `base` that is not empty is written into the page, as the address for its links.
std::optional<SiteFile> readSiteFile(const std::string& folder, std::string_view path, std::string_view base);

}  // namespace spillway::shell
