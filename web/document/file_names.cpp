#include "web/document/file_names.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/utf8.h"

namespace spillway::web {

std::string_view stemOf(std::string_view name) { return languageOfFile(name) ? name.substr(0, name.rfind('.')) : name; }

std::string nameFor(std::string_view wanted, Language language) {
  std::string name = printable(trimmed(wanted));
  const auto separates = [](char byte) { return std::string_view("/\\:,").find(byte) != std::string_view::npos; };
  std::replace_if(name.begin(), name.end(), separates, '_');
  if (stemOf(name).empty()) return defaultFileName(language);
  if (languageOfFile(name) == language) return name;
  return std::string(stemOf(name)).append(infoOf(language).endings[0]);
}

}  // namespace spillway::web
