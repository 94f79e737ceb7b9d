#include "web/reference/help.h"

#include <algorithm>
#include <cctype>

#include "core/decode/decoded.h"
#include "core/decode/listing.h"
#include "core/meta/library.h"

namespace spillway::web {
namespace {

bool isWordByte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) || byte == '_' || code >= 0x80;
}

bool isInMnemonic(std::string_view word, std::string_view text) {
  size_t start = 0;
  while (decode::isPrefixWord(text.substr(start, text.find(' ', start) - start))) start = text.find(' ', start) + 1;
  return static_cast<size_t>(word.data() - text.data()) < text.find(' ', start);
}

// A function may have a register's name.
bool callsByName(std::span<const uint8_t> bytes) {
  const std::optional<decode::Decoded> decoded = decode::decodeFirst(bytes);
  return decoded && decoded->info.raw.imm[0].is_relative;
}

bool callsRuntime(std::span<const uint8_t> bytes) {
  const std::optional<decode::Decoded> decoded = decode::decodeFirst(bytes);
  return decoded && decoded->info.mnemonic == ZYDIS_MNEMONIC_CALL && decoded->operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
}

template <class HelpOnPiece>
std::vector<Help> helpOnPieces(std::string_view text, HelpOnPiece helpOnPiece) {
  std::vector<Help> all;
  for (const std::string_view piece : piecesOfAssembly(text)) {
    std::optional<Help> help = helpOnPiece(piece);
    const auto isSame = [&](const Help& other) { return other.heading == help->heading; };
    if (help && std::none_of(all.begin(), all.end(), isSame)) all.push_back(std::move(*help));
  }
  return all;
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

std::optional<Help> helpOnWord(std::string_view word, std::string_view text, std::span<const uint8_t> bytes,
                               const Options& options) {
  if (!isInMnemonic(word, text)) return callsByName(bytes) ? std::nullopt : helpOnRegister(word, options);
  std::optional<Help> help = helpOnInstruction(bytes);
  if (help && callsRuntime(bytes)) help->text += " Calls through r15 enter the runtime.";
  return help;
}

std::optional<Help> helpOnForeignWord(std::string_view word, std::string_view text, std::span<const uint8_t> bytes) {
  if (isInMnemonic(word, text)) return helpOnInstruction(bytes);
  return callsByName(bytes) ? std::nullopt : helpOnForeignRegister(word);
}

std::vector<Help> allHelpOn(std::string_view text, std::span<const uint8_t> bytes, const Options& options) {
  return helpOnPieces(text, [&](std::string_view piece) { return helpOnWord(piece, text, bytes, options); });
}

std::vector<Help> allHelpOnForeign(std::string_view text, std::span<const uint8_t> bytes) {
  return helpOnPieces(text, [&](std::string_view piece) { return helpOnForeignWord(piece, text, bytes); });
}

std::optional<Help> helpOnLibrary(std::string_view name) {
  const std::optional<LibraryId> id = librarySymbolNamed(name);
  if (!id) return std::nullopt;
  return Help{symbolOf(*id).declaration, std::string(symbolOf(*id).summary)};
}

}  // namespace spillway::web
