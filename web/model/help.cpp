#include "web/model/help.h"

#include <algorithm>
#include <cctype>

#include "core/decode/decoded.h"
#include "core/source/colouring.h"

namespace spillway::web {
namespace {

bool isWordByte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) || byte == '_' || code >= 0x80;
}

}  // namespace

std::vector<std::string_view> piecesOfAssembly(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const auto differs = [&](char byte) { return isWordByte(byte) != isWordByte(text[0]); };
    pieces.push_back(text.substr(0, std::find_if(text.begin(), text.end(), differs) - text.begin()));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

bool isAssemblyWord(std::string_view piece) { return isWordByte(piece.front()); }

std::optional<Help> helpOnInstruction(std::span<const uint8_t> bytes) {
  const std::optional<decode::Decoded> decoded = decode::decodeFirst(bytes);
  if (!decoded) return std::nullopt;
  // The string instruction `movsd` shares only its name with the one that we emit.
  if (decoded->info.meta.category == ZYDIS_CATEGORY_STRINGOP && decoded->info.mnemonic == ZYDIS_MNEMONIC_MOVSD)
    return std::nullopt;
  return helpOnMnemonic(decoded->mnemonic());
}

std::optional<Help> helpOnWord(std::string_view word, std::string_view text, std::span<const uint8_t> bytes,
                               const Options& options) {
  const size_t mnemonicEnd = text.find(' ', text.starts_with("rep ") ? 4 : 0);
  const bool isMnemonic = static_cast<size_t>(word.data() - text.data()) < mnemonicEnd;
  return isMnemonic ? helpOnInstruction(bytes) : helpOnRegister(word, options);
}

std::vector<Help> allHelpOn(std::string_view text, std::span<const uint8_t> bytes, const Options& options) {
  std::vector<Help> all;
  for (const std::string_view piece : piecesOfAssembly(text)) {
    std::optional<Help> help = helpOnWord(piece, text, bytes, options);
    const auto isSame = [&](const Help& other) { return other.heading == help->heading; };
    if (help && std::none_of(all.begin(), all.end(), isSame)) all.push_back(std::move(*help));
  }
  return all;
}

std::optional<Help> helpInSource(std::string_view line, size_t offset) {
  for (const auto& [role, span] : source::colourLine(line)) {
    if (role == source::Role::Operation && span.offset <= offset && offset < span.end())
      return helpOn(*opNamed(span.of(line)));
  }
  return std::nullopt;
}

}  // namespace spillway::web
