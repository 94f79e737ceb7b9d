#include "core/amd64/form.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "core/base/check.h"
#include "core/base/id.h"

namespace spillway::amd64 {
namespace {

struct Notation {
  std::string_view text;
  ShapeSet accepts;
  Place place;  // ModRmReg stands for any register field, until the encoding says which
  uint8_t immediateSize = 0;
};

constexpr ShapeSet either(Shape a, Shape b) { return setOf(a) | setOf(b); }

constexpr Notation kNotations[] = {
    {"r8", setOf(Shape::R8), Place::ModRmReg},
    {"r16", setOf(Shape::R16), Place::ModRmReg},
    {"r32", setOf(Shape::R32), Place::ModRmReg},
    {"r64", setOf(Shape::R64), Place::ModRmReg},
    {"xmm", setOf(Shape::Xmm), Place::ModRmReg},
    {"r/m8", either(Shape::R8, Shape::M8), Place::ModRmRm},
    {"r/m16", either(Shape::R16, Shape::M16), Place::ModRmRm},
    {"r/m32", either(Shape::R32, Shape::M32), Place::ModRmRm},
    {"r/m64", either(Shape::R64, Shape::M64), Place::ModRmRm},
    {"xmm/m32", either(Shape::Xmm, Shape::M32), Place::ModRmRm},
    {"xmm/m64", either(Shape::Xmm, Shape::M64), Place::ModRmRm},
    {"xmm/m128", either(Shape::Xmm, Shape::M128), Place::ModRmRm},
    {"m", setOf(Shape::AnyMemory), Place::ModRmRm},
    {"m8", setOf(Shape::M8), Place::ModRmRm},
    {"m16", setOf(Shape::M16), Place::ModRmRm},
    {"m32", setOf(Shape::M32), Place::ModRmRm},
    {"m64", setOf(Shape::M64), Place::ModRmRm},
    {"m128", setOf(Shape::M128), Place::ModRmRm},
    {"acc8", setOf(Shape::Al), Place::Nowhere},
    {"acc16", setOf(Shape::Ax), Place::Nowhere},
    {"acc32", setOf(Shape::Eax), Place::Nowhere},
    {"acc64", setOf(Shape::Rax), Place::Nowhere},
    {"cl", setOf(Shape::Cl), Place::Nowhere},
    {"1", setOf(Shape::One), Place::Nowhere},
    {"simm8", setOf(Shape::SignedImm8), Place::Immediate, 1},
    {"imm8", setOf(Shape::Imm8), Place::Immediate, 1},
    {"imm16", setOf(Shape::Imm16), Place::Immediate, 2},
    {"simm32", setOf(Shape::SignedImm32), Place::Immediate, 4},
    {"imm32", setOf(Shape::Imm32), Place::Immediate, 4},
    {"imm64", setOf(Shape::Imm64), Place::Immediate, 8},
    {"rel8", setOf(Shape::Rel8), Place::Immediate, 1},
    {"rel32", setOf(Shape::Rel32), Place::Immediate, 4},
};

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const size_t length = std::min(text.find_first_of(separators), text.size());
    if (length > 0) words.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return words;
}

std::string atSize(std::string_view operand, unsigned bits) {
  if (operand == "immZ") return bits == 16 ? "imm16" : bits == 32 ? "imm32" : "simm32";
  if (operand.back() != 'V' && operand.back() != 'Y') return std::string(operand);
  return std::string(operand.substr(0, operand.size() - 1)) + std::to_string(bits);
}

const Notation& notationFor(std::string_view text) {
  const auto* found = std::find_if(std::begin(kNotations), std::end(kNotations),
                                   [&](const Notation& notation) { return notation.text == text; });
  require(found != std::end(kNotations), "the encoding table has an unknown operand");
  return *found;
}

class RowParser {
 public:
  RowParser(const Row& row, unsigned bits) : bits_(bits) {
    form_.mnemonic = row.mnemonic;
    form_.row = &row;
    form_.operandSizePrefix = bits == 16;
    form_.wide = bits == 64;
    form_.accepts.fill(setOf(Shape::Absent));
  }

  Form parse() {
    const std::vector<std::string_view> words = split(form_.row->encoding, " .");
    // The opcode is the last byte written, so that F2, F3 and 66 before it are prefixes.
    const auto opcode = std::find_if(words.rbegin(), words.rend(), [](auto word) { return word.front() != '/'; });
    std::for_each(words.rbegin(), opcode, [&](auto word) { readModRm(word); });
    readOpcode(*opcode);
    std::for_each(words.begin(), opcode.base() - 1, [&](auto word) { readLeadingWord(word); });
    readOperands();
    return form_;
  }

 private:
  void readModRm(std::string_view word) {
    form_.hasModRm = true;
    if (word == "/r") return;
    form_.extension = static_cast<uint8_t>(word[1] - '0');
    nextRegisterField_ = Place::Vvvv;
  }

  void readOpcode(std::string_view word) {
    std::from_chars(word.data(), word.data() + 2, form_.opcode, 16);
    form_.addsCondition = word.ends_with("+cc");
    if (word.ends_with("+r")) nextRegisterField_ = Place::Opcode;
  }

  void readLeadingWord(std::string_view word) {
    static constexpr std::array<std::string_view, 4> kPrefixes = {"NP", "66", "F3", "F2"};
    static constexpr std::array<std::string_view, 4> kMaps = {"", "0F", "0F38", "0F3A"};
    const auto prefix = std::find(kPrefixes.begin(), kPrefixes.end(), word) - kPrefixes.begin();
    const auto map = std::find(kMaps.begin(), kMaps.end(), word) - kMaps.begin();
    if (prefix < 4) {
      form_.prefix = static_cast<Prefix>(prefix);
    } else if (map < 4) {
      form_.map = static_cast<OpcodeMap>(map);
    } else if (word == "VEX") {
      form_.vex = true;
    } else {
      require(word == "W1", "the encoding table has an unknown word");
      form_.wide = true;
    }
  }

  void readOperands() {
    size_t position = 0;
    for (const std::string_view operand : split(form_.row->operands, ", ")) {
      const Notation& notation = notationFor(atSize(operand, bits_));
      form_.accepts[position] = notation.accepts;
      form_.places[position] =
          notation.place == Place::ModRmReg ? std::exchange(nextRegisterField_, Place::Vvvv) : notation.place;
      form_.immediateSize += notation.immediateSize;
      ++position;
    }
  }

  Form form_;
  unsigned bits_;
  Place nextRegisterField_ = Place::ModRmReg;
};

std::vector<unsigned> sizesOf(const Row& row) {
  if (row.operands.find('V') != std::string_view::npos) return {32, 64, 16};
  if (row.operands.find('Y') != std::string_view::npos) return {32, 64};
  return {0};
}

struct FormTable {
  std::vector<Form> forms;
  std::array<Slice, kMnemonicCount> byMnemonic{};

  FormTable() {
    for (const Row& row : encodingTable()) {
      Slice& slice = byMnemonic[static_cast<size_t>(row.mnemonic)];
      if (slice.count == 0) slice.first = static_cast<uint32_t>(forms.size());
      require(slice.end() == forms.size(), "a mnemonic's rows must be together");
      for (const unsigned bits : sizesOf(row)) forms.push_back(RowParser(row, bits).parse());
      slice = Slice::since(slice.first, forms);
    }
  }
};

const FormTable& formTable() {
  static const FormTable kTable;
  return kTable;
}

}  // namespace

std::span<const Form> allForms() { return formTable().forms; }

std::span<const Form> formsOf(Mnemonic mnemonic) {
  const FormTable& table = formTable();
  return table.byMnemonic[static_cast<size_t>(mnemonic)].of(table.forms);
}

}  // namespace spillway::amd64
