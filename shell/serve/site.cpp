#include "shell/serve/site.h"

#include <algorithm>

#include "core/base/markup.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

bool isInside(const fs::path& file, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first == folder.end();
}

}  // namespace

std::optional<fs::path> findSiteFile(const std::string& folder, std::string_view path) {
  if (!path.starts_with('/') || path.find('\0') != std::string_view::npos) return std::nullopt;
  std::error_code error;
  const fs::path root = fs::canonical(folder, error);
  if (error) return std::nullopt;
  const fs::path file =
      fs::canonical(root.string() + std::string(path) + (path.ends_with('/') ? "index.html" : ""), error);
  return !error && isInside(file, root) && fs::is_regular_file(file, error) ? std::optional(file) : std::nullopt;
}

std::string withBase(std::string page, std::string_view base) {
  constexpr std::string_view kOpening = R"(<meta name="spillway-base" content=")";
  const size_t tag = page.find(kOpening);
  if (tag == std::string::npos) return page;
  const size_t start = tag + kOpening.size();
  return page.replace(start, page.find('"', start) - start, escapedForMarkup(base));
}

}  // namespace spillway::shell
