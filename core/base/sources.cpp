#include "core/base/sources.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/utf8.h"

namespace spillway {

static_assert(limits::kSourceBytes < Line::kLastNumber && kMostFiles <= (UINT32_MAX >> Line::kNumberBits));

Result<Language> languageNamed(std::string_view name) {
  std::string names;
  for (const LanguageInfo& info : kLanguages) {
    if (equalsIgnoringCase(name, info.name)) return info.language;
    names.append(names.empty() ? "" : ", ").append(info.name);
  }
  return Failure{fmt::format("no language is called {}; there are {}", inQuotes(name), names)};
}

std::optional<Language> languageOfFile(std::string_view name) {
  const size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  for (const LanguageInfo& info : kLanguages) {
    for (const std::string_view ending : info.endings) {
      if (equalsIgnoringCase(name.substr(dot), ending)) return info.language;
    }
  }
  return std::nullopt;
}

std::string defaultFileName(Language language) { return fmt::format("program{}", infoOf(language).endings[0]); }

Failure tooManyFiles() { return {fmt::format("a program may have at most {} files", kMostFiles)}; }

size_t sizeOf(const Sources& sources) {
  size_t size = 0;
  for (const SourceFile& file : sources) size += file.text.size();
  return size;
}

Sources oneFile(std::string text, Language language, std::string name) {
  Sources sources;
  sources.add({name.empty() ? defaultFileName(language) : std::move(name), language, std::move(text)});
  return sources;
}

}  // namespace spillway
