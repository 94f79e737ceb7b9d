#include "core/front/assembly/registers.h"

#include "core/base/name_table.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/assembly/lexer.h"

namespace spillway::assembly {
namespace {

enum class RegisterNumber : uint32_t {};

/// Zydis also has names for what no instruction can name, such as `flags`, which a program may use for its own.
bool canBeWritten(ZydisRegister reg) {
  const ZydisRegisterClass group = classOf(reg);
  return group != ZYDIS_REGCLASS_INVALID && group != ZYDIS_REGCLASS_FLAGS && group != ZYDIS_REGCLASS_TABLE &&
         group != ZYDIS_REGCLASS_TEST && reg != ZYDIS_REGISTER_IP;
}

NameTable<RegisterNumber> makeRegisterTable() {
  NameTable<RegisterNumber> table;
  for (uint32_t number = 1; number <= ZYDIS_REGISTER_MAX_VALUE; ++number) {
    const auto reg = static_cast<ZydisRegister>(number);
    if (canBeWritten(reg)) table.findOrAdd(ZydisRegisterGetString(reg), [&] { return RegisterNumber{number}; });
  }
  table.findOrAdd("st", [] { return RegisterNumber{ZYDIS_REGISTER_ST0}; });
  return table;
}

struct SizeWord {
  std::string_view word;
  unsigned bytes;
};

// GNU's word for a size comes before NASM's.
constexpr SizeWord kSizeWords[] = {{"byte", 1},     {"word", 2},   {"dword", 4},    {"fword", 6},    {"mmword", 8},
                                   {"qword", 8},    {"tbyte", 10}, {"tword", 10},   {"xmmword", 16}, {"oword", 16},
                                   {"ymmword", 32}, {"yword", 32}, {"zmmword", 64}, {"zword", 64}};

}  // namespace

ZydisRegister registerNamed(std::string_view name) {
  constexpr size_t kLongestName = 5;
  static const NameTable<RegisterNumber> table = makeRegisterTable();
  const RegisterNumber number = name.size() <= kLongestName ? table.find(lowered(name)) : kNo<RegisterNumber>;
  return number == kNo<RegisterNumber> ? ZYDIS_REGISTER_NONE : static_cast<ZydisRegister>(number);
}

std::string similarRegister(std::string_view name, Syntax syntax) {
  const std::string mark = syntax == Syntax::Att ? "%" : "";
  if (name.size() > 2 && name.size() < 5 && isDigit(name[1]) && asciiLower(name.back()) == 'l') {
    const std::string lowByte = lowered(name.substr(0, name.size() - 1)) + "b";
    if (registerNamed(lowByte) != ZYDIS_REGISTER_NONE) return "did you mean " + inQuotes(mark + lowByte) + "?";
  }
  if (name.size() < 3) return "";
  Suggestion suggestion(name);
  // Of two that are as close, the wider is likelier.
  for (int number = ZYDIS_REGISTER_R15; number >= ZYDIS_REGISTER_AL; --number)
    suggestion.consider(ZydisRegisterGetString(static_cast<ZydisRegister>(number)));
  for (int number = ZYDIS_REGISTER_XMM0; number <= ZYDIS_REGISTER_YMM15; ++number)
    suggestion.consider(ZydisRegisterGetString(static_cast<ZydisRegister>(number)));
  std::string hint = suggestion.hint();
  return hint.empty() ? hint : hint.insert(hint.find('\'') + 1, mark);
}

std::string registerText(ZydisRegister reg, Syntax syntax) {
  return std::string(syntax == Syntax::Att ? "%" : "") + ZydisRegisterGetString(reg);
}

ZydisRegister resized(ZydisRegister reg, unsigned bytes) {
  const int number = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg) - ZYDIS_REGISTER_RAX;
  // The four high bytes stand between `bl` and `spl`.
  const int lowBytes = number < 4 ? ZYDIS_REGISTER_AL : ZYDIS_REGISTER_AH;
  const int wider = bytes == 2 ? ZYDIS_REGISTER_AX : bytes == 4 ? ZYDIS_REGISTER_EAX : ZYDIS_REGISTER_RAX;
  return static_cast<ZydisRegister>((bytes == 1 ? lowBytes : wider) + number);
}

unsigned bytesOfSizeWord(std::string_view word) {
  for (const SizeWord& size : kSizeWords) {
    if (equalsIgnoringCase(word, size.word)) return size.bytes;
  }
  return 0;
}

std::string_view sizeWordFor(unsigned bytes, Syntax syntax) {
  std::string_view found;
  for (const SizeWord& size : kSizeWords) {
    if (size.bytes == bytes && (found.empty() || syntax == Syntax::Nasm || bytes == 8)) found = size.word;
  }
  return found;
}

}  // namespace spillway::assembly
