#include "web/document/line_keys.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace spillway::web {

std::string placeOf(Line line, const Sources& sources) {
  if (sources.size() == 1) return fmt::format("line {}", line.number());
  return fmt::format("line {} of {}", line.number(), sources[line.file()].name);
}

std::string keyOf(Line line, const Sources& sources) {
  if (line.file() == FileId{}) return std::to_string(line.number());
  return fmt::format("{}:{}", sources[line.file()].name, line.number());
}

std::optional<Line> lineWithKey(std::string_view key, const Sources& sources) {
  const size_t colon = key.rfind(':');
  const bool namesFile = colon != std::string_view::npos;
  const std::optional<uint64_t> number = numberIn(namesFile ? key.substr(colon + 1) : key);
  if (!number || *number == 0 || *number > Line::kLastNumber) return std::nullopt;
  for (const FileId file : sources.ids()) {
    if (!namesFile || sources[file].name == key.substr(0, colon)) return Line(static_cast<uint32_t>(*number), file);
  }
  return std::nullopt;
}

}  // namespace spillway::web
