#include "core/front/assembly/tutor.h"

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/words.h"
#include "core/decode/corrections.h"
#include "core/front/assembly/idioms.h"
#include "core/front/assembly/lexer.h"
#include "core/front/assembly/registers.h"
#include "core/front/assembly/selection.h"

namespace spillway::assembly {
namespace {

using Finding = std::optional<Mistake>;

bool isPossible(const Instruction& instruction) { return !encodingsOf(instruction).empty(); }

std::string choicesOf(const std::vector<std::string>& words) {
  const std::vector<std::string_view> views(words.begin(), words.end());
  return listOfChoices(views);
}

/// AT&T's name for an instruction with this size, or nothing.
std::string nameWithSize(const Instruction& instruction, unsigned bytes, bool isOfSource) {
  std::string stem = lowered(instruction.name);
  const Mnemonic mnemonic = spelledOut(instruction).mnemonic;
  if (mnemonic.size != 0) stem.pop_back();
  const Operand* destination = sizingRegisterOf(instruction);
  const bool widens = isOfSource && instruction.is("movzx movsx") && destination != nullptr;
  if (widens) stem.resize(4);
  for (std::string_view suffixes = "b w l q s t ll x y z"; !suffixes.empty();) {
    std::string name = stem + std::string(takeListed(suffixes));
    if (widens) name += "bwlq"[std::countr_zero(bytesOf(destination->reg))];
    if (name == "movq" && bytes == 8) return name;
    const Mnemonic* found = findMnemonic(name, Syntax::Att);
    if (found == nullptr || found->id != mnemonic.id) continue;
    if ((isOfSource && found->sourceSize != 0 ? found->sourceSize : found->size) == bytes) return name;
  }
  return "";
}

class Tutor {
 public:
  Tutor(const Instruction& instruction, std::string_view text)
      : instruction_(instruction), operands_(instruction.operands), text_(text), name_(lowered(instruction.name)) {}

  Mistake explain() const {
    for (const auto check :
         {&Tutor::missingFrom64Bits, &Tutor::prefix, &Tutor::stringSize, &Tutor::twoInMemory, &Tutor::indirectBranch,
          &Tutor::numberAsDestination, &Tutor::highByte, &Tutor::wideImmediate, &Tutor::wideDisplacement,
          &Tutor::stackSize, &Tutor::shiftCount, &Tutor::extension, &Tutor::suffix, &Tutor::unequalSizes,
          &Tutor::operandKind, &Tutor::operandCount}) {
      if (Finding finding = (this->*check)()) return std::move(*finding);
    }
    return noSuchForm();
  }

 private:
  bool isAtt() const { return instruction_.syntax == Syntax::Att; }
  std::string shown(ZydisRegister reg) const { return registerText(reg, instruction_.syntax); }
  std::string written(const Operand& operand) const { return inQuotes(operand.span.of(text_)); }
  Span allOperands() const {
    if (operands_.empty()) return instruction_.nameSpan;
    const auto [first, last] = std::minmax_element(
        operands_.begin(), operands_.end(), [](const auto& a, const auto& b) { return a.span.offset < b.span.offset; });
    return first->span.through(last->span);
  }

  bool worksWith(size_t index, const Operand& other) const {
    Instruction changed = instruction_;
    changed.operands[index] = other;
    return isPossible(changed);
  }

  bool worksWithARegister(size_t index) const {
    constexpr ZydisRegister kTried[] = {ZYDIS_REGISTER_RBX, ZYDIS_REGISTER_EBX,  ZYDIS_REGISTER_BX,
                                        ZYDIS_REGISTER_BL,  ZYDIS_REGISTER_XMM1, ZYDIS_REGISTER_YMM1};
    return std::any_of(std::begin(kTried), std::end(kTried),
                       [&](ZydisRegister reg) { return worksWith(index, registerOperand(reg)); });
  }

  bool worksReversed() const {
    Instruction changed = instruction_;
    std::reverse(changed.operands.begin(), changed.operands.end());
    return isPossible(changed);
  }

  std::string_view orderRule() const {
    return isAtt() ? "in AT&T's syntax the source comes first, and the destination last"
                   : "in this syntax the destination comes first, and the source last";
  }

  Finding missingFrom64Bits() const {
    if (operandCountsOf(instruction_.mnemonic.id) != 0) return std::nullopt;
    return Mistake{instruction_.nameSpan, name_ + " does not exist in 64-bit code"};
  }

  Finding prefix() const {
    Instruction plain = instruction_;
    plain.prefixes.clear();
    if (instruction_.prefixes.empty() || !isPossible(plain)) return std::nullopt;
    if (std::count(instruction_.prefixes.begin(), instruction_.prefixes.end(), kLock) == 0)
      return Mistake{instruction_.span, name_ + " cannot have this prefix"};
    return Mistake{instruction_.span, "lock is only for an instruction that reads and then changes memory",
                   "such as add, xchg or cmpxchg with its destination there"};
  }

  Finding stringSize() const {
    if (!spelledOut(instruction_).mnemonic.isSizedByOperands) return std::nullopt;
    return Mistake{instruction_.nameSpan,
                   fmt::format("the size is ambiguous: write {0}b, {0}w, {0}{1} or {0}q", name_, isAtt() ? 'l' : 'd')};
  }

  Finding twoInMemory() const {
    if (std::count_if(operands_.begin(), operands_.end(), [](const Operand& one) { return one.isMemory(); }) < 2)
      return std::nullopt;
    const Operand& source = operands_.back();
    if (isAtt() && source.isBare && source.value.isNumber()) {
      return Mistake{source.span, "both operands are in memory, since a number without a '$' is an address",
                     fmt::format("write ${}", source.span.of(text_))};
    }
    return Mistake{allOperands(), "both operands are in memory", "load one of them into a register first"};
  }

  Finding indirectBranch() const {
    if (!isBranch(instruction_.mnemonic.id) || operands_.size() != 1) return std::nullopt;
    const Operand& target = operands_.front();
    if (target.is == Operand::Is::Target) return Mistake{target.span, name_ + " has no form of this reach"};
    if (!instruction_.is("jmp call"))
      return Mistake{target.span, name_ + " can only go to a label", "only jmp and call take a register or memory"};
    return Mistake{target.span, "the address to go to must have 64 bits",
                   isGeneral(target.reg) ? "write " + shown(resized(target.reg, 8)) : ""};
  }

  Finding numberAsDestination() const {
    if (operands_.empty() || !operands_.front().isImmediate()) return std::nullopt;
    const Operand& first = operands_.front();
    const bool isLabel = instruction_.syntax == Syntax::Nasm && !first.value.isNumber();
    if (isLabel && worksWith(0, {.is = Operand::Is::Memory, .base = ZYDIS_REGISTER_RAX})) {
      return Mistake{first.span, written(first) + " is an address, which is only a number",
                     fmt::format("for what is stored there, write [{}]", first.span.of(text_))};
    }
    if (instruction_.is("pop inc dec neg not")) return Mistake{first.span, "a number cannot be the destination"};
    if (operands_.size() < 2 || instruction_.is("out enter")) return std::nullopt;
    if (!instruction_.is("cmp test"))
      return Mistake{first.span, "a number cannot be the destination", worksReversed() ? std::string(orderRule()) : ""};
    if (operands_[1].isImmediate()) return Mistake{allOperands(), "both operands are numbers", "put one in a register"};
    return Mistake{first.span,
                   fmt::format("{} takes a number only as its {} operand", name_, isAtt() ? "first" : "second"),
                   name_.starts_with("cmp") ? "swap the operands, and turn the condition round" : "swap the operands"};
  }

  Finding highByte() const {
    for (size_t index = 0; index < operands_.size(); ++index) {
      const Operand& operand = operands_[index];
      if (!isHighByte(operand.reg) || !worksWith(index, registerOperand(resized(operand.reg, 1)))) continue;
      return Mistake{operand.span, shown(operand.reg) + " cannot be used in an instruction that needs a REX prefix",
                     "r8 to r15, sil, dil, spl, bpl and 64-bit operands all need one"};
    }
    return std::nullopt;
  }

  Finding wideImmediate() const {
    for (size_t index = 0; index < operands_.size(); ++index) {
      const Operand& operand = operands_[index];
      if (!operand.isImmediate() || !worksWith(index, immediateOperand(2))) continue;
      const bool takes32 = worksWith(index, immediateOperand(INT32_MAX));
      if (takes32 && !worksWith(index, immediateOperand(UINT32_MAX))) {
        return Mistake{operand.span,
                       written(operand) + " does not fit in the 32 bits that are sign-extended to 64 here",
                       fmt::format("put it in a register first, with {}", isAtt() ? "movabsq" : "mov")};
      }
      const unsigned bits = takes32 ? 32 : worksWith(index, immediateOperand(INT16_MAX)) ? 16 : 8;
      return Mistake{operand.span, fmt::format("{} does not fit in {} bits", written(operand), bits)};
    }
    return std::nullopt;
  }

  Finding wideDisplacement() const {
    const Operand* memory = instruction_.find(Operand::Is::Memory);
    if (memory == nullptr || fits<int32_t>(memory->value.number)) return std::nullopt;
    if (isAtt() && memory->isBare)
      return Mistake{memory->span, "a number without a '$' is an address",
                     fmt::format("write ${}", memory->span.of(text_))};
    return Mistake{memory->span, "the displacement does not fit in 32 bits with a sign",
                   "put the address in a register"};
  }

  Finding stackSize() const {
    if (!instruction_.is("push pop") || operands_.size() != 1) return std::nullopt;
    const Operand& only = operands_.front();
    const unsigned size =
        isGeneral(only.reg) ? bytesOf(only.reg) : std::max<unsigned>(only.size, instruction_.mnemonic.size);
    if (isVector(only.reg))
      return Mistake{only.span, shown(only.reg) + " cannot be pushed or popped",
                     "move rsp yourself, and use movsd or movups"};
    if (size != 1 && size != 4) return std::nullopt;
    const std::string_view plain = ZydisMnemonicGetString(instruction_.mnemonic.id);
    return Mistake{instruction_.span, fmt::format("64-bit code cannot {} {} bits", plain, 8 * size),
                   isGeneral(only.reg)
                       ? fmt::format("write {}{} {}", plain, isAtt() ? "q" : "", shown(resized(only.reg, 8)))
                       : fmt::format("{} all 64", plain)};
  }

  Finding shiftCount() const {
    if ((!instruction_.is(kShifts) && !instruction_.is("shld shrd")) || operands_.size() < 2) return std::nullopt;
    if (!worksWith(operands_.size() - 1, registerOperand(ZYDIS_REGISTER_CL))) return std::nullopt;
    const Operand& count = operands_.back();
    if (isAtt() && count.isBare) return missingDollar(count);
    return Mistake{count.span, "the count of a shift must be a number or " + shown(ZYDIS_REGISTER_CL)};
  }

  Mistake missingDollar(const Operand& operand) const {
    return {operand.span, "a number needs a '$' in AT&T's syntax", fmt::format("write ${}", operand.span.of(text_))};
  }

  Finding extension() const {
    const Instruction plain = spelledOut(instruction_);
    if (!plain.is("movzx movsx movsxd") || operands_.size() != 2 || !isGeneral(operands_[0].reg)) return std::nullopt;
    const Operand& source = operands_[1];
    const unsigned stated = plain.mnemonic.sourceSize;
    const unsigned from = source.isRegister() ? bytesOf(source.reg) : std::max(source.size, stated);
    if (plain.mnemonic.id == ZYDIS_MNEMONIC_MOVZX && from == 4 && bytesOf(operands_[0].reg) == 8) {
      return Mistake{instruction_.span, "no instruction is needed to extend 32 bits with zeros",
                     fmt::format("a plain {} to {} clears the upper half", isAtt() ? "movl" : "mov",
                                 shown(resized(operands_[0].reg, 4)))};
    }
    if (stated != 0 && from != stated)
      return Mistake{source.span,
                     fmt::format("{} extends {} bits, but {} has {}", name_, 8 * stated, written(source), 8 * from)};
    if (from < bytesOf(operands_[0].reg)) return std::nullopt;
    return Mistake{allOperands(), fmt::format("the destination of {} must be wider than its source", name_),
                   worksReversed() ? std::string(orderRule()) : ""};
  }

  Finding suffix() const {
    const Instruction plain = spelledOut(instruction_);
    const Operand* sizing = sizingRegisterOf(plain);
    if (plain.mnemonic.size == 0 || sizing == nullptr || bytesOf(sizing->reg) == plain.mnemonic.size)
      return std::nullopt;
    Instruction unsized = plain;
    unsized.mnemonic.size = 0;
    if (!isPossible(unsized)) return std::nullopt;
    const std::string better = nameWithSize(instruction_, bytesOf(sizing->reg), false);
    return Mistake{sizing->span,
                   fmt::format("{} is for {} bits, but {} has {}", name_, 8 * plain.mnemonic.size, shown(sizing->reg),
                               8 * bytesOf(sizing->reg)),
                   fmt::format("write {}{}{}", better, better.empty() ? "" : " or ",
                               shown(resized(sizing->reg, plain.mnemonic.size)))};
  }

  Finding unequalSizes() const {
    if (operands_.size() < 2) return std::nullopt;
    const auto sizeOf = [](const Operand& one) {
      return isGeneral(one.reg) ? bytesOf(one.reg) : one.isMemory() ? one.size : 0;
    };
    const unsigned to = sizeOf(operands_[0]);
    const unsigned from = sizeOf(operands_[1]);
    if (to == 0 || from == 0 || to == from || to > 8) return std::nullopt;
    Instruction equal = instruction_;
    equal.mnemonic = spelledOut(equal).mnemonic;
    equal.mnemonic.size = 0;
    equal.operands[1].size = to;
    if (operands_[1].isRegister()) equal.operands[1].reg = resized(operands_[1].reg, to);
    if (!isPossible(equal)) return std::nullopt;
    const size_t first = isAtt() ? 1 : 0;
    return Mistake{
        allOperands(),
        fmt::format("the operands differ in size: {} has {} bits, and {} has {}", written(operands_[first]),
                    8 * sizeOf(operands_[first]), written(operands_[1 - first]), 8 * sizeOf(operands_[1 - first])),
        from < to ? "extend the narrower first, with movsx or movzx" : ""};
  }

  Finding operandKind() const {
    if (instruction_.mnemonic.id == ZYDIS_MNEMONIC_LEA && operands_.size() == 2 && !operands_[1].isMemory() &&
        !worksReversed()) {
      return Mistake{operands_[1].span, "the source of lea must be an address",
                     isAtt() ? "such as 8(%rdi) or label(%rip)" : "write it in square brackets"};
    }
    for (size_t index = 0; index < operands_.size(); ++index) {
      const Operand& operand = operands_[index];
      if (isAtt() && operand.isBare && operand.value.isNumber() && worksWith(index, immediateOperand(2)))
        return missingDollar(operand);
      if (operand.isRegister()) continue;
      if (operand.isImmediate() && worksWithARegister(index))
        return Mistake{operand.span, name_ + " cannot take a number here", "put it in a register first"};
      if (operand.isMemory() && index == 0 && operands_.size() > 1 && (worksWithARegister(0) || worksReversed()))
        return Mistake{operand.span, fmt::format("the destination of {} must be a register", name_),
                       worksReversed() ? std::string(orderRule()) : ""};
    }
    return std::nullopt;
  }

  Finding operandCount() const {
    const std::string_view plain = ZydisMnemonicGetString(instruction_.mnemonic.id);
    // Zydis counts operands of these that nobody writes.
    if (plain.starts_with('v') || plain.starts_with('f') || instruction_.mnemonic.predicate) return std::nullopt;
    unsigned counts = operandCountsOf(spelledOut(instruction_).mnemonic.id);
    if (instruction_.is(kShifts)) counts |= 1U << 1;
    if (plain == "nop") counts = 0b11;
    if (operands_.size() <= ZYDIS_ENCODER_MAX_OPERANDS && (counts >> operands_.size() & 1) != 0) return std::nullopt;
    std::vector<std::string> numbers;
    for (unsigned count = 0; count <= ZYDIS_ENCODER_MAX_OPERANDS; ++count) {
      if ((counts >> count & 1) != 0) numbers.push_back(counts == 1 ? "no" : std::to_string(count));
    }
    return Mistake{allOperands(),
                   fmt::format("{} takes {} operand{}, not {}", name_, choicesOf(numbers), counts == 2 ? "" : "s",
                               operands_.size()),
                   instruction_.is("div idiv") ? "it divides rdx:rax, or their lower parts, by its one operand"
                   : plain == "mul"            ? "it multiplies rax by its one operand, and imul takes two"
                                               : ""};
  }

  Mistake noSuchForm() const {
    std::vector<std::string> kinds;
    for (const Operand& operand : operands_) {
      std::string kind = operand.isMemory() ? "memory" : operand.isRegister() ? shown(operand.reg) : "a number";
      if (operand.isMemory() && operand.size != 0) kind = fmt::format("{} bits of memory", 8 * operand.size);
      kinds.insert(isAtt() ? kinds.begin() : kinds.end(), std::move(kind));
    }
    std::string list = kinds.empty() ? "no operands" : choicesOf(kinds);
    if (kinds.size() > 1) list.replace(list.rfind(" or "), 4, " and ");
    return {allOperands(),
            fmt::format("no form of {} takes {}{}", name_, list,
                        instruction_.decorations.needEvex() ? " with these braces" : ""),
            hintForNoSuchForm()};
  }

  std::string hintForNoSuchForm() const {
    if (operands_.size() > 1 && worksReversed()) return std::string(orderRule());
    if (name_.starts_with("set") && operands_.size() == 1 && isGeneral(operands_[0].reg))
      return "it sets one byte, such as " + shown(resized(operands_[0].reg, 1));
    const bool hasVector =
        std::any_of(operands_.begin(), operands_.end(), [](const Operand& one) { return isVector(one.reg); });
    return hasVector && instruction_.mnemonic.id == ZYDIS_MNEMONIC_MOV ? "use movsd, movss, movq or movaps" : "";
  }

  const Instruction& instruction_;
  const std::vector<Operand>& operands_;
  std::string_view text_;
  std::string name_;
};

}  // namespace

Mistake whyImpossible(const Instruction& instruction, std::string_view text) {
  return Tutor(instruction, text).explain();
}

Mistake whyAmbiguous(const Instruction& instruction, std::span<const Encoding> choices) {
  // Where all four would do, it is nearly always one of the two largest that is meant.
  const bool hasSmaller = choices.size() == 4;
  if (hasSmaller) choices = choices.last(2);
  std::vector<std::string> ways;
  for (const Encoding& choice : choices) {
    std::string way = instruction.syntax == Syntax::Att
                          ? nameWithSize(instruction, choice.memorySize, true)
                          : std::string(sizeWordFor(choice.memorySize, instruction.syntax));
    if (!way.empty()) ways.push_back(instruction.syntax == Syntax::Intel ? way + " ptr" : way);
  }
  const bool isAtt = instruction.syntax == Syntax::Att;
  return {isAtt ? instruction.nameSpan : instruction.find(Operand::Is::Memory)->span,
          fmt::format("the size is ambiguous: write {}{}", choicesOf(ways), isAtt ? "" : " before the address"),
          hasSmaller ? fmt::format("for one byte, {}", isAtt ? nameWithSize(instruction, 1, true) : "byte") : ""};
}

Mistake missingPercent(std::string_view name, Span span) {
  return {span, "a register needs a '%' in AT&T's syntax", "write %" + std::string(name)};
}

Mistake whyUnknown(std::string_view name, Span span, Syntax syntax) {
  if (const Mnemonic* att = findMnemonic(name, Syntax::Att)) {
    return {span, inQuotes(name) + " is a name of AT&T's syntax",
            fmt::format("here it is {}, and the destination comes first", decode::spellingOf(att->id))};
  }
  Suggestion suggestion(name);
  // Of two that are as close, the everyday one is likelier.
  for (std::string_view common =
           "mov movq movl add addq addl sub subq cmp cmpq jmp jne je call ret push pushq pop popq "
           "lea leaq xor imul idiv test inc dec syscall";
       !common.empty();) {
    const std::string_view candidate = takeListed(common);
    if (findMnemonic(candidate, syntax) != nullptr) suggestion.consider(candidate);
  }
  // There are thousands, and a slip seldom changes both of the first two letters.
  const std::string start = lowered(name.substr(0, 2));
  for (const std::string_view candidate : mnemonicsOf(syntax)) {
    if (candidate[0] == start.front() || candidate[0] == start.back() || candidate[1] == start.back())
      suggestion.consider(candidate);
  }
  return {span, "no instruction is called " + inQuotes(name), suggestion.hint()};
}

}  // namespace spillway::assembly
