// <ctype.h>, and the tables that glibc's macros look in.

#include "core/libc/characters.h"

#include <string>

#include <fmt/format.h>

#include "core/libc/binding.h"

namespace spillway::libc {
namespace {

/// The bits are glibc's, since its macros test them, and its functions give them as their truth.
enum CharacterClass : uint16_t {
  Blank = 0x1,
  Control = 0x2,
  Punctuation = 0x4,
  Alphanumeric = 0x8,
  Upper = 0x100,
  Lower = 0x200,
  Letter = 0x400,
  Digit = 0x800,
  HexDigit = 0x1000,
  Space = 0x2000,
  Printable = 0x4000,
  Graphic = 0x8000,
};

/// The tables take a `char` of either signedness.
constexpr int32_t kFirstInTables = -128;
constexpr int32_t kLastInTables = 255;

int32_t classesOf(int32_t c) {
  const bool isGraphic = c > ' ' && c < 127;
  const bool isAlphanumeric = valueOfDigit(c) < kGreatestBase;
  const auto bit = [](bool holds, CharacterClass which) { return holds ? which : 0; };
  return bit(c == ' ' || c == '\t', Blank) | bit((c >= 0 && c < ' ') || c == 127, Control) |
         bit(isGraphic && !isAlphanumeric, Punctuation) | bit(isAlphanumeric, Alphanumeric) | bit(isUpper(c), Upper) |
         bit(isLower(c), Lower) | bit(isLower(lowerOf(c)), Letter) | bit(isDigit(c), Digit) |
         bit(valueOfDigit(c) < 16, HexDigit) | bit(isSpace(c), Space) | bit(isGraphic || c == ' ', Printable) |
         bit(isGraphic, Graphic);
}

int32_t asUnsignedChar(int32_t c) { return c >= kFirstInTables && c < kEndOfFile ? c + 256 : c; }
int32_t lowerInTable(int32_t c) { return lowerOf(asUnsignedChar(c)); }
int32_t upperInTable(int32_t c) { return upperOf(asUnsignedChar(c)); }

template <int32_t (*Entry)(int32_t), int32_t Mask = -1>
int32_t lookUp(Call& call, int32_t c) {
  if (c < kFirstInTables || c > kLastInTables) call.complain(fmt::format("is given {}, which is no character", c));
  return Entry(c) & Mask;
}

bool isAscii(Call&, uint32_t c) { return c < 128; }

void writeTable(Call& call, const std::string& pointer, size_t entrySize, int32_t (*entryFor)(int32_t)) {
  const Address origin = call.addressOf(pointer + "_table") + -kFirstInTables * entrySize;
  for (int32_t c = kFirstInTables; c <= kLastInTables; ++c)
    call.write(origin + int64_t{c} * static_cast<int64_t>(entrySize), entrySize, entryFor(c));
  call.write(call.addressOf(pointer), sizeof(Address), origin);
}

/// `__ctype_b_loc` gives the address of `__ctype_b`, and so on.
Address locateTable(Call& call) {
  if (!std::exchange(call.state().hasCharacterTables, true)) {
    writeTable(call, "__ctype_b", sizeof(uint16_t), classesOf);
    writeTable(call, "__ctype_tolower", sizeof(int32_t), lowerInTable);
    writeTable(call, "__ctype_toupper", sizeof(int32_t), upperInTable);
  }
  const std::string_view name = call.symbol().name;
  return call.addressOf(name.substr(0, name.rfind('_')));
}

constexpr Binding kCharacterBindings[] = {
    bind<lookUp<classesOf, Alphanumeric>>("isalnum"),
    bind<lookUp<classesOf, Letter>>("isalpha"),
    bind<lookUp<classesOf, Blank>>("isblank"),
    bind<lookUp<classesOf, Control>>("iscntrl"),
    bind<lookUp<classesOf, Digit>>("isdigit"),
    bind<lookUp<classesOf, Graphic>>("isgraph"),
    bind<lookUp<classesOf, Lower>>("islower"),
    bind<lookUp<classesOf, Printable>>("isprint"),
    bind<lookUp<classesOf, Punctuation>>("ispunct"),
    bind<lookUp<classesOf, Space>>("isspace"),
    bind<lookUp<classesOf, Upper>>("isupper"),
    bind<lookUp<classesOf, HexDigit>>("isxdigit"),
    bind<lookUp<lowerInTable>>("tolower"),
    bind<lookUp<upperInTable>>("toupper"),
    bind<isAscii>("isascii"),
    bind<locateTable>("__ctype_b_loc"),
    bind<locateTable>("__ctype_tolower_loc"),
    bind<locateTable>("__ctype_toupper_loc"),
};

}  // namespace

std::span<const Binding> characterBindings() { return kCharacterBindings; }

}  // namespace spillway::libc
