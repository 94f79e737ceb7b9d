#include "shell/server/site.h"

#include <algorithm>
#include <filesystem>

#include "core/base/limits.h"
#include "core/base/markup.h"
#include "shell/input.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

std::string_view mediaTypeOf(const fs::path& file) {
  static constexpr std::pair<std::string_view, std::string_view> kTypes[] = {{".html", "text/html; charset=utf-8"},
                                                                             {".js", "text/javascript; charset=utf-8"},
                                                                             {".css", "text/css; charset=utf-8"},
                                                                             {".txt", "text/plain; charset=utf-8"},
                                                                             {".wasm", "application/wasm"},
                                                                             {".json", "application/json"},
                                                                             {".svg", "image/svg+xml"},
                                                                             {".png", "image/png"}};
  for (const auto& [extension, type] : kTypes) {
    if (file.extension() == extension) return type;
  }
  return "application/octet-stream";
}

bool isInside(const fs::path& file, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first == folder.end();
}

void writeBaseInto(std::string& page, std::string_view base) {
  constexpr std::string_view kOpening = R"(<meta name="spillway-base" content=")";
  const size_t tag = page.find(kOpening);
  if (tag == std::string::npos) return;
  const size_t start = tag + kOpening.size();
  page.replace(start, page.find('"', start) - start, escapedForMarkup(base));
}

}  // namespace

std::optional<SiteFile> readSiteFile(const std::string& folder, std::string_view path, std::string_view base) {
  if (!path.starts_with('/') || path.find('\0') != std::string_view::npos) return std::nullopt;
  std::error_code error;
  const fs::path root = fs::canonical(folder, error);
  if (error) return std::nullopt;
  const fs::path file =
      fs::canonical(root.string() + std::string(path) + (path.ends_with('/') ? "index.html" : ""), error);
  if (error || !isInside(file, root) || !fs::is_regular_file(file, error)) return std::nullopt;
  Result<std::string> content = readBytes(file.string(), limits::kSourceBytes);
  if (!content) return std::nullopt;
  if (file.extension() == ".html" && !base.empty()) writeBaseInto(*content, base);
  return SiteFile{std::move(*content), mediaTypeOf(file)};
}

}  // namespace spillway::shell
