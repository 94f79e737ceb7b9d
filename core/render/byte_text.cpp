#include "core/render/byte_text.h"

#include <algorithm>

#include <fmt/format.h>

namespace spillway::render {

std::string textOf(std::span<const uint8_t> bytes, ByteForm form) {
  if (form == ByteForm::Hex) return fmt::format("{:02x}", fmt::join(bytes, " "));
  if (form == ByteForm::String)
    return fmt::format(R"("{}{:02x}")", bytes.empty() ? "" : "\\x", fmt::join(bytes, "\\x"));
  constexpr size_t kBytesInRow = 12;
  std::string text = "unsigned char code[] = {\n";
  for (size_t at = 0; at < bytes.size(); at += kBytesInRow)
    text += fmt::format("    {:#04x},\n", fmt::join(bytes.subspan(at, std::min(kBytesInRow, bytes.size() - at)), ", "));
  return text + "};";
}

std::string quotedForC(std::span<const uint8_t> text) {
  std::string quoted = "\"";
  for (const uint8_t byte : text) {
    if (byte == '\n' || byte == '\t') {
      quoted += byte == '\n' ? "\\n" : "\\t";
      continue;
    }
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += static_cast<char>(byte);
  }
  return quoted + '"';
}

}  // namespace spillway::render
