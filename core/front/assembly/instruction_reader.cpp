#include "core/front/assembly/instruction_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/front/assembly/addresses.h"
#include "core/front/assembly/operands.h"
#include "core/front/assembly/registers.h"
#include "core/front/assembly/selection.h"
#include "core/front/assembly/tutor.h"

namespace spillway::assembly {
namespace {

class InstructionReader {
 public:
  InstructionReader(Statement& statement, Draft& draft) : statement_(statement), draft_(draft) {}

  void run() {
    instruction_.syntax = draft_.syntax;
    const LoosePrefixes loose = std::exchange(draft_.loosePrefixes, {});
    instruction_.prefixes = loose.bytes;
    const Span start = statement_.peek().span;
    readPrefixes();
    if (statement_.atEnd() && !instruction_.prefixes.empty()) {
      draft_.loosePrefixes = {instruction_.prefixes, start};
      return;
    }
    if (!readName()) return;
    const size_t doubts = draft_.doubts.size();
    readOperands();
    // One message for a line is enough.
    if (statement_.mistake()) draft_.doubts.resize(doubts);
    instruction_.span = statement_.since(start);
    checkOperands();
    if (!statement_.failed()) encode();
  }

 private:
  void readPrefixes() {
    while (instruction_.prefixes.size() < InstructionBytes::kLongest) {
      if (statement_.peek().isSign("{")) {
        readBraces();
      } else if (const std::optional<uint8_t> prefix = prefixNamed(statement_.peek().text)) {
        instruction_.prefixes.push_back(*prefix);
        statement_.take();
      } else {
        return;
      }
    }
  }

  bool readName() {
    const Token name = statement_.expect(Token::Is::Name, "an instruction, a label or a directive");
    if (statement_.failed()) return false;
    const Mnemonic* mnemonic = findMnemonic(name.text, draft_.syntax);
    if (mnemonic == nullptr) {
      refuseName(name);
      return false;
    }
    instruction_.mnemonic = *mnemonic;
    instruction_.name = name.text;
    instruction_.nameSpan = name.span;
    return true;
  }

  void refuseName(const Token& name) {
    if (!draft_.affordExplanation()) return statement_.failQuietly();
    Mistake mistake = whyUnknown(name.text, name.span, draft_.syntax);
    if (!draft_.isNasm() && statement_.atEnd() && mistake.hint.empty()) mistake.hint = "a label ends in ':'";
    if (draft_.isNasm() && statement_.peek().is == Token::Is::String) mistake.hint = "a string is stored with db";
    statement_.fail(std::move(mistake));
  }

  void readOperands() {
    if (statement_.atEnd()) return;
    std::vector<Operand>& operands = instruction_.operands;
    // NASM's `fadd to st1` is `fadd st1, st0`.
    const bool isToOther = draft_.isNasm() && classOf(registerNamed(statement_.peek(1).text)) == ZYDIS_REGCLASS_X87 &&
                           statement_.takeWord("to");
    do {
      if (!statement_.peek().isSign("{")) operands.push_back(readOperand());
      while (statement_.peek().isSign("{")) readBraces();
    } while (statement_.takeSign(","));
    if (!statement_.atEnd()) statement_.failExpecting("',' or the end of the line", hintForWhatFollows());
    if (isToOther) operands.push_back(registerOperand(ZYDIS_REGISTER_ST0, operands.front().span));
    // None of the operands of `enter` is a destination.
    if (draft_.syntax == Syntax::Att && instruction_.mnemonic.id != ZYDIS_MNEMONIC_ENTER)
      std::reverse(operands.begin(), operands.end());
  }

  std::string_view hintForWhatFollows() const {
    if (statement_.peek().isSign("<")) return "to read objdump's listing, paste its bytes";
    return statement_.peek().isSign("//") ? "NASM's comments start with ';'" : "";
  }

  Operand readOperand() {
    if (statement_.atEnd() || statement_.peek().isSign(",")) statement_.failExpecting("an operand");
    if (draft_.syntax != Syntax::Att) return readIntelOperand(statement_, draft_, instruction_);
    const Operand operand = readAttOperand(statement_, draft_, instruction_);
    // A port is written as if it were memory.
    const bool isPort = operand.base == ZYDIS_REGISTER_DX && instruction_.is("in out insb insw insd outsb outsw outsd");
    return isPort ? registerOperand(operand.base, operand.span) : operand;
  }

  void readBraces() {
    const Span start = statement_.take().span;
    std::string word;
    while (!statement_.atEnd() && !statement_.peek().isSign("}")) word += lowered(statement_.take().text);
    statement_.expectSign("}");
    if (!noteDecoration(withoutLeading(word, "%"), instruction_.decorations))
      statement_.fail({statement_.since(start), inQuotes("{" + word + "}") + " is no mask, broadcast or rounding"});
  }

  static bool noteDecoration(std::string_view word, Decorations& decorations) {
    constexpr std::string_view kRoundings[] = {"rn-sae", "rd-sae", "ru-sae", "rz-sae"};
    constexpr std::string_view kBroadcasts[] = {"1to2", "1to4", "1to8", "1to16", "1to32"};
    const ZydisRegister mask = registerNamed(word);
    if (mask > ZYDIS_REGISTER_K0 && mask <= ZYDIS_REGISTER_K7) {
      decorations.mask = mask;
    } else if (const std::optional<size_t> rounding = findWord(word, kRoundings)) {
      decorations.rounding = static_cast<ZydisRoundingMode>(ZYDIS_ROUNDING_MODE_RN + *rounding);
      decorations.suppressesExceptions = true;
    } else if (const std::optional<size_t> broadcast = findWord(word, kBroadcasts)) {
      decorations.broadcast = static_cast<ZydisBroadcastMode>(ZYDIS_BROADCAST_MODE_1_TO_2 + *broadcast);
      decorations.broadcasts = true;
    } else {
      decorations.zeroes |= word == "z";
      decorations.suppressesExceptions |= word == "sae";
      decorations.wantsEvex |= word == "evex";
      decorations.wantsVex |= word == "vex" || word == "vex2";
      return isOneOf(word, "z sae evex vex vex2");
    }
    return true;
  }

  void checkOperands() {
    for (const Operand& operand : instruction_.operands) {
      if (operand.is == Operand::Is::Target && operand.value.isNumber())
        statement_.fail({operand.span, "a jump or a call needs a label, since the program's address is not fixed"});
      if (operand.value.via == Value::Via::Got && operand.base != ZYDIS_REGISTER_RIP)
        statement_.fail({operand.span, "an entry of the GOT is reached only relative to rip"});
      if (!operand.isMemory()) continue;
      if (std::optional<Mistake> mistake = mistakeInAddress(operand, draft_.syntax))
        statement_.fail(std::move(*mistake));
    }
    const std::vector<uint8_t>& prefixes = instruction_.prefixes;
    const bool repeats = std::count(prefixes.begin(), prefixes.end(), kRepeat) > 0;
    if (repeats && prefixes.size() == 1 && instruction_.is("add sub inc dec cmp imul push pop"))
      statement_.fail({instruction_.span, "rep repeats only an operation on strings, such as movsb or stosq"});
  }

  void encode() {
    const std::vector<Encoding> encodings = encodingsOf(instruction_);
    if (encodings.size() == 1) return add(encodings.front());
    if (!draft_.affordExplanation()) return statement_.failQuietly();
    Mistake mistake =
        encodings.empty() ? whyImpossible(instruction_, draft_.text) : whyAmbiguous(instruction_, encodings);
    // A misspelt register reads as a label, and the instruction is then wrong in some odd way.
    bool isInDoubt = false;
    for (const Operand& operand : instruction_.operands) {
      std::optional<Mistake> misspelt = asMisspeltRegister(operand);
      if (!misspelt) continue;
      draft_.doubt({operand.value.plus, std::move(*misspelt), isInDoubt ? std::nullopt : std::optional(mistake)});
      isInDoubt = true;
    }
    isInDoubt ? statement_.failQuietly() : statement_.fail(std::move(mistake));
  }

  std::optional<Mistake> asMisspeltRegister(const Operand& operand) const {
    if (operand.value.plus == kNo<SymbolId> || operand.value.span.length != operand.span.length) return std::nullopt;
    const std::string_view name = draft_.symbols.nameOf(operand.value.plus);
    if (registerNamed(name) != ZYDIS_REGISTER_NONE) return missingPercent(name, operand.span);
    std::string hint = similarRegister(name, draft_.syntax);
    if (hint.empty()) return std::nullopt;
    return Mistake{operand.span, "no register or label is called " + inQuotes(name), std::move(hint)};
  }

  void add(const Encoding& encoding) {
    if (++draft_.instructions > limits::kInstructions)
      return draft_.refuseAsTooLarge(
          instruction_.span, fmt::format("this is more than the limit of {} instructions", limits::kInstructions));
    if (!draft_.hasRoomFor(encoding.bytes.size, instruction_.span)) return;
    warnOfSection();
    warnOfLowAddress();
    const Piece piece{.span = instruction_.span};
    constexpr uint8_t kWait[] = {0x9b};
    if (instruction_.mnemonic.waits) draft_.sections.add(piece, kWait);
    const Operand* target = instruction_.find(Operand::Is::Target);
    if (target != nullptr && instruction_.reach == Instruction::Reach::Unstated && mayBeShort(target->value)) {
      instruction_.reach = Instruction::Reach::Short;
      const std::vector<Encoding> shorter = encodingsOf(instruction_);
      if (!shorter.empty() && shorter.front().bytes.size < encoding.bytes.size)
        return draft_.sections.add(
            {.jump = {{shorter.front().bytes, encoding.bytes, target->value}}, .span = piece.span});
    }
    draft_.sections.add(piece, encoding.bytes.view(), encoding.fields);
  }

  bool mayBeShort(const Value& target) const {
    return !instruction_.is("call xbegin") && target.minus == kNo<SymbolId> &&
           !(draft_.isNasm() && target.via == Value::Via::Plt);
  }

  void warnOfSection() {
    const Section& section = draft_.sections.current();
    if (section.is == Section::Is::Code || std::exchange(draft_.warnedOfCodeInData, true)) return;
    draft_.warn({instruction_.span,
                 fmt::format("this instruction is in {}, where it cannot run", inQuotes(section.name)),
                 draft_.isNasm() ? "write section .text before it" : "write .text before it"});
  }

  /// `movl 5, %eax` is a valid instruction, but it can only trap.
  void warnOfLowAddress() {
    const Operand* memory = instruction_.find(Operand::Is::Memory);
    if (memory == nullptr || memory != &instruction_.operands.back() || !memory->isBare || !memory->value.isNumber() ||
        instruction_.mnemonic.id == ZYDIS_MNEMONIC_LEA || instruction_.mnemonic.isWide)
      return;
    const std::string_view written = memory->span.of(draft_.text);
    draft_.warn(
        {memory->span, fmt::format("this is the memory at address {}, and not that number", memory->value.number),
         draft_.syntax == Syntax::Att ? fmt::format("for the number, write ${}", written)
                                      : fmt::format("write offset {}, or define it before this line", written)});
  }

  Statement& statement_;
  Draft& draft_;
  Instruction instruction_;
};

}  // namespace

bool startsInstruction(std::string_view word, Syntax syntax) {
  return findMnemonic(word, syntax) != nullptr || prefixNamed(word).has_value();
}

void readInstruction(Statement& statement, Draft& draft) { InstructionReader(statement, draft).run(); }

}  // namespace spillway::assembly
