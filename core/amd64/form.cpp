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
    {"ymm", setOf(Shape::Ymm), Place::ModRmReg},
    {"zmm", setOf(Shape::Zmm), Place::ModRmReg},
    {"k", setOf(Shape::K), Place::ModRmReg},
    {"r32/rm", setOf(Shape::R32), Place::ModRmRm},
    {"r/m8", either(Shape::R8, Shape::M8), Place::ModRmRm},
    {"r/m16", either(Shape::R16, Shape::M16), Place::ModRmRm},
    {"r/m32", either(Shape::R32, Shape::M32), Place::ModRmRm},
    {"r/m64", either(Shape::R64, Shape::M64), Place::ModRmRm},
    {"xmm/m8", either(Shape::Xmm, Shape::M8), Place::ModRmRm},
    {"xmm/m16", either(Shape::Xmm, Shape::M16), Place::ModRmRm},
    {"xmm/m32", either(Shape::Xmm, Shape::M32), Place::ModRmRm},
    {"xmm/m64", either(Shape::Xmm, Shape::M64), Place::ModRmRm},
    {"xmm/m128", either(Shape::Xmm, Shape::M128), Place::ModRmRm},
    {"ymm/m256", either(Shape::Ymm, Shape::M256), Place::ModRmRm},
    {"zmm/m512", either(Shape::Zmm, Shape::M512), Place::ModRmRm},
    {"k/m8", either(Shape::K, Shape::M8), Place::ModRmRm},
    {"k/m16", either(Shape::K, Shape::M16), Place::ModRmRm},
    {"k/m32", either(Shape::K, Shape::M32), Place::ModRmRm},
    {"k/m64", either(Shape::K, Shape::M64), Place::ModRmRm},
    {"xmm/is4", setOf(Shape::Xmm), Place::HighNibble, 1},
    {"ymm/is4", setOf(Shape::Ymm), Place::HighNibble, 1},
    {"m", setOf(Shape::AnyMemory), Place::ModRmRm},
    {"m8", setOf(Shape::M8), Place::ModRmRm},
    {"m16", setOf(Shape::M16), Place::ModRmRm},
    {"m32", setOf(Shape::M32), Place::ModRmRm},
    {"m64", setOf(Shape::M64), Place::ModRmRm},
    {"m128", setOf(Shape::M128), Place::ModRmRm},
    {"m256", setOf(Shape::M256), Place::ModRmRm},
    {"m512", setOf(Shape::M512), Place::ModRmRm},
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

std::string_view atLength(std::string_view operand, unsigned length) {
  static constexpr std::array<std::string_view, 4> kFamilies[] = {
      {"vec", "xmm", "ymm", "zmm"},
      {"vec/m", "xmm/m128", "ymm/m256", "zmm/m512"},
      {"mvec", "m128", "m256", "m512"},
      {"half/m", "xmm/m64", "xmm/m128", "ymm/m256"},
      {"vec/is4", "xmm/is4", "ymm/is4", ""},
      {"half", "xmm", "xmm", "ymm"},
      {"quarter/m", "xmm/m32", "xmm/m64", "xmm/m128"},
      {"eighth/m", "xmm/m16", "xmm/m32", "xmm/m64"},
  };
  for (const auto& family : kFamilies) {
    if (family[0] == operand) return family[1 + length];
  }
  return operand;
}

ShapeSet withHighRegisters(ShapeSet shapes) {
  if ((shapes & setOf(Shape::Xmm)) != 0) shapes |= setOf(Shape::HighXmm);
  if ((shapes & setOf(Shape::Ymm)) != 0) shapes |= setOf(Shape::HighYmm);
  return shapes;
}

const Notation& notationFor(std::string_view text) {
  const auto* found = std::find_if(std::begin(kNotations), std::end(kNotations),
                                   [&](const Notation& notation) { return notation.text == text; });
  require(found != std::end(kNotations), "the encoding table has an unknown operand");
  return *found;
}

class RowParser {
 public:
  RowParser(const Row& row, Scheme scheme, unsigned length, unsigned bits) : bits_(bits) {
    form_.scheme = scheme;
    form_.length = static_cast<uint8_t>(length);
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
    if (form_.scheme == Scheme::Legacy && form_.row->encoding.starts_with("SSE")) reduceToSse();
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
    } else if (word == "W1" || word == "EW1") {
      form_.wide = word == "W1" || form_.scheme == Scheme::Evex;
    } else {
      require(word.ends_with("VEX") || word == "256" || word == "512", "the encoding table has an unknown word");
    }
  }

  void readOperands() {
    const bool isEvex = form_.scheme == Scheme::Evex;
    size_t position = 0;
    for (const std::string_view operand : split(form_.row->operands, ", {")) {
      if (operand == "k}") {
        form_.isMaskable = isEvex;
        continue;
      }
      const Notation& notation = notationFor(atSize(atLength(operand, form_.length), bits_));
      form_.accepts[position] = isEvex ? withHighRegisters(notation.accepts) : notation.accepts;
      form_.places[position] =
          notation.place == Place::ModRmReg ? std::exchange(nextRegisterField_, Place::Vvvv) : notation.place;
      form_.immediateSize += notation.immediateSize;
      ++position;
    }
    // Where no operand may be memory, rm takes the last register.
    if (form_.hasModRm && positionOf(Place::ModRmRm) == kMaxOperands) {
      *std::find(form_.places.rbegin(), form_.places.rend(), Place::Vvvv) = Place::ModRmRm;
    }
  }

  size_t positionOf(Place place) const {
    return std::find(form_.places.begin(), form_.places.end(), place) - form_.places.begin();
  }

  void reduceToSse() {
    form_.mnemonic = sseTwin(form_.mnemonic);
    for (size_t i = positionOf(Place::Vvvv); i < kMaxOperands; ++i) {
      const bool isLast = i + 1 == kMaxOperands;
      form_.accepts[i] = isLast ? setOf(Shape::Absent) : form_.accepts[i + 1];
      form_.places[i] = isLast ? Place::Nowhere : form_.places[i + 1];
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

std::vector<Scheme> schemesOf(const Row& row) {
  std::vector<Scheme> schemes;
  for (const std::string_view name : split(row.encoding.substr(0, row.encoding.find('.')), "/")) {
    if (name == "SSE") schemes.push_back(Scheme::Legacy);
    if (name == "VEX") schemes.push_back(Scheme::Vex);
    if (name == "EVEX") schemes.push_back(Scheme::Evex);
  }
  if (schemes.empty()) schemes.push_back(Scheme::Legacy);
  return schemes;
}

bool hasLength(const Row& row, Scheme scheme, unsigned length) {
  const auto lists = [&](std::string_view word) { return row.encoding.find(word) != std::string_view::npos; };
  // Each scheme has one length more than the one before it.
  if (length > static_cast<unsigned>(scheme)) return false;
  if (lists(".256") || lists(".512")) return length != 0 && lists(length == 1 ? ".256" : ".512");
  return length == 0 || row.operands.find("vec") != std::string_view::npos;
}

void addFormsOf(const Row& row, std::vector<Form>& forms) {
  for (const Scheme scheme : schemesOf(row)) {
    for (unsigned length = 0; length < 3; ++length) {
      if (!hasLength(row, scheme, length)) continue;
      for (const unsigned bits : sizesOf(row)) forms.push_back(RowParser(row, scheme, length, bits).parse());
    }
  }
}

struct FormTable {
  std::vector<Form> forms;
  std::array<Slice, kMnemonicCount> byMnemonic{};

  FormTable() {
    for (const Row& row : generalRows()) addFormsOf(row, forms);
    for (const Row& row : vectorRows()) addFormsOf(row, forms);
    std::stable_sort(forms.begin(), forms.end(), [](const Form& a, const Form& b) {
      return std::pair(a.mnemonic, a.scheme) < std::pair(b.mnemonic, b.scheme);
    });
    for (uint32_t i = 0; i < forms.size(); ++i) {
      Slice& slice = byMnemonic[static_cast<size_t>(forms[i].mnemonic)];
      if (slice.count++ == 0) slice.first = i;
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
