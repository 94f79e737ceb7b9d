#include "core/front/sir/settings.h"

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/front/sir/parser.h"

namespace spillway::sir {
namespace {

std::string_view lineEndOf(std::string_view text) {
  return text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
}

}  // namespace

std::string withSetting(std::string text, std::string_view key, std::string_view value) {
  Diagnostics ignored;
  const std::vector<Setting> settings = parse(text, ignored).settings;
  for (auto setting = settings.rbegin(); setting != settings.rend(); ++setting) {
    if (!equalsIgnoringCase(setting->key.of(text), key)) continue;
    text.replace(setting->value.offset, setting->value.length, value);
    return text;
  }
  if (settings.empty()) return fmt::format("options {}={}{}{}", key, value, lineEndOf(text), text);
  text.insert(settings.back().value.end(), fmt::format(" {}={}", key, value));
  return text;
}

}  // namespace spillway::sir
