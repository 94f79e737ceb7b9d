#include "tests/assembly/random_source.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/random.h"

namespace spillway::assembly::test {
namespace {

/// Operands are letters, in Intel's order. `r` is a register of the form's size, `m` memory, `e` either, and `i` an
/// immediate. `1`, `2`, `4` and `8` are either of that many bytes, `b` is an immediate byte, `c` is cl and `a` an
/// address. `x` and `y` are vector registers, and `X` and `Y` either that or memory; `S` and `D` are so with 4 and 8
/// bytes.
struct Form {
  std::string_view names;
  std::string_view operands;
  std::string_view sizes = "";  // AT&T's suffixes
};

constexpr Form kForms[] = {
    {"add adc sub sbb and or xor cmp mov test", "er", "bwlq"},
    {"add adc sub sbb and or xor cmp mov test xchg", "rm", "bwlq"},
    {"add adc sub sbb and or xor cmp mov test", "ei", "bwlq"},
    {"xchg xadd cmpxchg", "er", "bwlq"},
    {"inc dec neg not mul imul div idiv", "e", "bwlq"},
    {"shl sal shr sar rol ror rcl rcr", "eb", "bwlq"},
    {"shl shr sar rol", "ec", "bwlq"},
    {"imul bsf bsr popcnt lzcnt tzcnt cmove cmovne cmovl cmovae cmovpo", "re", "wlq"},
    {"imul", "rei", "wlq"},
    {"bt bts btr btc", "er", "wlq"},
    {"bt bts", "eb", "wlq"},
    {"shld shrd", "erb", "wlq"},
    {"shld shrd", "erc", "wlq"},
    {"lea", "ra", "wlq"},
    {"push pop", "e", "wq"},
    {"push", "i", "q"},
    {"bswap", "r", "lq"},
    {"andn pdep pext mulx", "rre", "lq"},
    {"shlx sarx bzhi bextr", "rer", "lq"},
    {"rorx", "reb", "lq"},
    {"movzx movsx", "r1", "wlq"},
    {"movzx movsx", "r2", "lq"},
    {"sete setnz setb setge seto", "1"},
    {"ret leave nop syscall cdq cqo cdqe std movsb stosq scasw ud2 pause endbr64 vzeroupper fld1 fchs fninit", ""},
    {"movsd addsd divsd sqrtsd ucomisd cvtsd2ss cmpltsd", "xD"},
    {"movss mulss comiss cvtss2sd cmpneqss", "xS"},
    {"movaps movdqu pxor paddd pshufb pmulld andnpd punpckhqdq aesenc", "xX"},
    {"pshufd shufps palignr roundpd", "xXb"},
    {"pslld psrlq psraw", "xb"},
    {"cvtsi2sd cvtsi2ss", "xe", "lq"},
    {"cvttsd2si", "rD", "lq"},
    {"vaddps vpand vpcmpeqb vfmadd231pd vpsllvd vcmpgtps", "yyY"},
    {"vpaddq vxorps vpminub", "xxX"},
    {"vfmadd213sd vsubsd", "xxD"},
    {"vpermq vpshufd", "yYb"},
    {"vblendvps vpblendvb", "yyYy"},
    {"vinserti128", "yyXb"},
    {"vbroadcastss vpbroadcastd", "yS"},
};

class SourceWriter {
 public:
  SourceWriter(uint64_t seed, Syntax syntax) : random_(seed), syntax_(syntax) {}

  std::string run(uint32_t count) {
    std::string text = syntax_ == Syntax::Intel ? ".intel_syntax noprefix\n" : "";
    text += isNasm() ? "section .data\ntable: times 64 db 1\nsection .text\n" : ".data\ntable: .fill 64,1,1\n.text\n";
    for (uint32_t line = 0; line < count; ++line) {
      if (line % kLinesPerLabel == 0) text += fmt::format("L{}:\n", line / kLinesPerLabel);
      if (random_.oneIn(40)) text += alignment();
      text += random_.oneIn(6) ? jump(line, count) : instruction(random_.pick(kForms));
    }
    return text;
  }

 private:
  static constexpr uint32_t kLinesPerLabel = 4;

  bool isNasm() const { return syntax_ == Syntax::Nasm; }
  bool isAtt() const { return syntax_ == Syntax::Att; }

  std::string wordOf(std::string_view list) {
    std::istringstream stream{std::string(list)};
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    return random_.pick(words);
  }

  /// NASM's own choice of jumps around an alignment depends on the order of its passes.
  std::string alignment() {
    if (isNasm()) return "";
    return random_.oneIn(2) ? ".p2align 4,,10\n" : fmt::format(".balign {}\n", 2U << random_.below(5));
  }

  /// Mostly near the limit of a short one.
  std::string jump(uint32_t line, uint32_t count) {
    const int64_t label =
        std::clamp<int64_t>(int64_t{line / kLinesPerLabel} + random_.below(19) - 9, 0, (count - 1) / kLinesPerLabel);
    return fmt::format("{} L{}\n", wordOf("jmp je jnz jl jae js jpe call"), label);
  }

  std::string instruction(const Form& form) {
    std::string name = wordOf(form.names);
    const char suffix = form.sizes.empty() ? '\0' : random_.pick(form.sizes);
    const unsigned size = suffix == '\0' ? 0 : 1U << std::string_view("bwlq").find(suffix);
    std::vector<std::string> operands;
    for (const char kind : form.operands) operands.push_back(operand(kind, size));
    if (isAtt()) {
      std::reverse(operands.begin(), operands.end());
      if (name == "movzx" || name == "movsx") name = name.substr(0, 4) + (form.operands[1] == '1' ? "b" : "w");
      if (suffix != '\0') name += suffix;
    }
    return fmt::format("{} {}\n", name, fmt::join(operands, ", "));
  }

  std::string operand(char kind, unsigned size) {
    const bool isInMemory = random_.oneIn(2);
    switch (kind) {
      case 'r':
        return general(size);
      case 'm':
        return memory(size);
      case 'a':
        return memory(0);
      case 'e':
        return isInMemory ? memory(size) : general(size);
      case 'i':
        return immediate(number(size));
      case 'b':
        return immediate(random_.oneIn(3) ? 1 : random_.below(128));
      case 'c':
        return marked("cl");
      case 'x':
      case 'y':
        return marked(fmt::format("{}mm{}", kind, random_.below(16)));
      case 'X':
        return isInMemory ? vectorMemory(16) : operand('x', 0);
      case 'Y':
        return isInMemory ? vectorMemory(32) : operand('y', 0);
      case 'S':
      case 'D':
        return isInMemory ? vectorMemory(kind == 'S' ? 4 : 8) : operand('x', 0);
      default:
        return operand('e', kind - '0');
    }
  }

  std::string marked(const std::string& name) const { return (isAtt() ? "%" : "") + name; }
  std::string immediate(int64_t value) const { return fmt::format("{}{}", isAtt() ? "$" : "", value); }

  /// Around each point where a field must grow.
  int64_t number(unsigned size) {
    constexpr int64_t kEdges[] = {0,   1,     -1,     127,   128,   -128,      -129,      255,
                                  256, 32767, -32768, 65535, 65536, INT32_MAX, INT32_MIN, UINT32_MAX};
    const int bits = 8 * static_cast<int>(std::min(size, 4U));
    while (true) {
      const int64_t value = random_.pick(kEdges);
      if (value >= -(int64_t{1} << (bits - 1)) && value < int64_t{1} << (size == 8 ? bits - 1 : bits)) return value;
    }
  }

  std::string general(unsigned size) {
    constexpr std::string_view kLow[] = {"al cl dl bl spl bpl sil dil", "ax cx dx bx sp bp si di",
                                         "eax ecx edx ebx esp ebp esi edi", "rax rcx rdx rbx rsp rbp rsi rdi"};
    constexpr std::string_view kEndings[] = {"b", "w", "d", ""};
    const int row = std::countr_zero(size);
    return marked(random_.oneIn(3) ? fmt::format("r{}{}", random_.between(8, 15), kEndings[row]) : wordOf(kLow[row]));
  }

  /// NASM refuses a size on that of some instructions.
  std::string vectorMemory(unsigned size) { return memory(isNasm() ? 0 : size); }

  std::string memory(unsigned size) {
    constexpr std::string_view kWords[] = {"byte", "word", "dword", "qword", "xmmword", "ymmword"};
    std::string text = address();
    if (isAtt() || size == 0) return text;
    const int row = std::countr_zero(size);
    return isNasm() ? fmt::format("{} {}", kWords[row], text) : fmt::format("{} ptr {}", kWords[row], text);
  }

  std::string address() {
    // Once NASM has added two numbers, it forgets which of two unscaled registers came first.
    const std::string displacement =
        random_.oneIn(5) ? (isNasm() ? "table" : fmt::format("table+{}", random_.below(9))) : std::to_string(number(8));
    if (displacement.starts_with('t') && random_.oneIn(2))
      return isAtt() ? displacement + "(%rip)" : isNasm() ? "[rel " + displacement + "]" : displacement + "[rip]";
    const unsigned size = random_.oneIn(10) ? 4 : 8;
    const std::string base = random_.oneIn(6) ? "" : general(size);
    std::string index = base.empty() || random_.oneIn(2) ? general(size) : "";
    while (index.ends_with("sp") || (!index.empty() && index == base)) index = general(size);
    const unsigned scale = 1U << random_.below(4);
    if (isAtt())
      return fmt::format("{}({}{})", displacement, base, index.empty() ? "" : fmt::format(",{},{}", index, scale));
    return fmt::format("[{}{}{}]", base.empty() ? "" : base + "+",
                       index.empty() ? "" : fmt::format("{}*{}+", index, scale), displacement);
  }

  Random random_;
  Syntax syntax_;
};

}  // namespace

std::string randomSource(uint64_t seed, Syntax syntax, uint32_t count) { return SourceWriter(seed, syntax).run(count); }

}  // namespace spillway::assembly::test
