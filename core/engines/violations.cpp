#include "core/engines/violations.h"

#include <cstdlib>
#include <optional>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/base/diagnostic.h"

namespace spillway {
namespace {

using Decision = Violation::Decision;

const program::Function* functionHolding(const Compilation& compilation, uint64_t address) {
  const std::optional<FunctionId> id = compilation.functionAt(address);
  return id ? &compilation.program().functions[*id] : nullptr;
}

class Tutor {
 public:
  Tutor(const Compilation& compilation, const Violation& violation)
      : compilation_(compilation),
        violation_(violation),
        function_(nameOfFunction(violation.function)),
        cause_(describeInstruction(compilation, violation.cause)),
        sequel_(describeInstruction(compilation, violation.sequel)) {}

  std::string explain() const {
    switch (violation_.rule) {
      case Rule::CalleeSaved:
        return explainCalleeSaved();
      case Rule::StackPointer:
        return explainStackPointer();
      case Rule::ReturnAddress:
        return explainReturnAddress();
      case Rule::Alignment:
        return explainAlignment();
      case Rule::CallerSaved:
        return explainCallerSaved();
      case Rule::RedZone:
        break;
    }
    return explainRedZone();
  }

 private:
  bool isWin64() const { return compilation_.options().abi == Abi::Win64; }

  std::string nameOfFunction(uint64_t address) const {
    if (const program::Function* function = functionHolding(compilation_, address)) return function->name;
    const std::optional<LibraryId> id = compilation_.image()->layout.functionAt(address);
    return id && indexOf(*id) < librarySymbols().size() ? symbolOf(*id).name : "the function";
  }

  std::string explainCalleeSaved() const {
    const std::string_view reg = nameOf(violation_.reg);
    const bool isVector = classOf(violation_.reg) == RegisterClass::Vector;
    const std::string last = sequel_.empty() ? "" : fmt::format(", and {} wrote it last", sequel_);
    const std::string remedy = isVector ? fmt::format("Save {} first and restore it before returning", reg)
                                        : fmt::format("Push {} first and pop it back before returning", reg);
    return fmt::format(
        "{} returns with {} changed: {} overwrote its caller's value{}. {}, or use a scratch register "
        "such as {}.",
        function_, reg, cause_, last, remedy, isVector ? "xmm5" : "r10");
  }

  std::string explainStackPointer() const {
    const bool isLow = violation_.distance < 0;
    const std::string blame = !sequel_.empty() ? fmt::format(", so it would return to what {} wrote", sequel_)
                              : cause_.empty() ? ""
                                               : fmt::format(": {} moved it last", cause_);
    return fmt::format("{} returns with rsp {} {} where it was at entry{}. {}.", function_,
                       counted(static_cast<size_t>(std::llabs(violation_.distance)), "byte"), isLow ? "below" : "above",
                       blame,
                       isLow ? "Undo each push, and each subtraction from rsp, before returning"
                             : "Pop only what was pushed, and add to rsp only what was subtracted");
  }

  std::string explainReturnAddress() const {
    return fmt::format(
        "the return address of {} is not what it was at entry{}. It lies where rsp points at entry: "
        "make room below it, and write only within that.",
        function_, cause_.empty() ? "" : fmt::format(": {} overwrote it", cause_));
  }

  std::string explainAlignment() const {
    const std::string blame = cause_.empty() ? ", since the return address takes 8 bytes and nothing has moved rsp"
                                             : fmt::format(": {} moved it last", cause_);
    if (!violation_.isAtCall)
      return fmt::format(
          "{} is jumped to with rsp misaligned. It must find rsp as a call leaves it, 8 below a multiple "
          "of 16: call it instead, with rsp at a multiple of 16.",
          function_);
    return fmt::format(
        "{} is called with rsp {} above a multiple of 16{}. Subtract {} more from rsp before the call, "
        "and add it back afterwards.",
        function_, counted(static_cast<size_t>(violation_.distance), "byte"), blame, violation_.distance);
  }

  std::string whatIsDecided() const {
    switch (violation_.decision) {
      case Decision::Branch:
        return "a branch";
      case Decision::Address:
        return "an address";
      case Decision::Output:
        return "the output";
      case Decision::Result:
        return "the result of " + nameOfFunction(violation_.sequel);
      case Decision::Argument:
        return fmt::format("what {} does", nameOfFunction(violation_.sequel));
      case Decision::SystemCall:
        break;
    }
    return "a system call";
  }

  std::string remedyForLeftover() const {
    const Reg reg = violation_.reg;
    if (reg == Reg::None) return "Compare again after the call";
    if (isOfAssumedResult(compilation_, violation_) && reg == Reg::Rax)
      return "Set rax after the call or, if there is no result, state the function's types in a 'func' comment";
    if (classOf(reg) != RegisterClass::General) return "Set it again after the call, or keep the value on the stack";
    return "Set it again after the call, or keep the value on the stack or in a callee-saved register such as rbx";
  }

  std::string explainCallerSaved() const {
    const bool isUpperPart = violation_.reg != Reg::None &&
                             amd64::conventionOf(compilation_.options().abi).calleeSaved.contains(violation_.reg);
    const std::string place = violation_.reg == Reg::None ? "the flags"
                              : isUpperPart ? fmt::format("the upper half of {}", nameOf(violation_.reg, 32))
                                            : std::string(nameOf(violation_.reg));
    return fmt::format("what {} left in {} decides {}, and {} may leave anything there. {}.", cause_, place,
                       whatIsDecided(), function_, remedyForLeftover());
  }

  std::string explainRedZone() const {
    const std::string since = violation_.sequel == violation_.cause ? "" : " after " + sequel_;
    const std::string hazard =
        violation_.isAtCall ? fmt::format("below rsp at {}, and a callee builds its frame there", sequel_)
        : isWin64()         ? fmt::format("below rsp{}, and win64 has no red zone", since)
                            : fmt::format("over 128 bytes below rsp{}, where a signal may overwrite it", since);
    return fmt::format(
        "{} reads back what {} wrote, but that lay {}. Subtract from rsp first, and keep it at or below "
        "the value for as long as that is needed.",
        function_, cause_, hazard);
  }

  const Compilation& compilation_;
  const Violation& violation_;
  std::string function_;
  std::string cause_;  // these two are empty where there is no instruction
  std::string sequel_;
};

}  // namespace

std::string describeInstruction(const Compilation& compilation, uint64_t address) {
  const std::optional<FunctionId> id = compilation.functionAt(address);
  if (!id) return "";
  std::string line = compilation.program().describeLine(compilation.lineAt(address));
  const program::Function& function = compilation.program().functions[*id];
  if (!function.isAssembly()) return line;
  const auto offset = static_cast<uint32_t>(address - compilation.addressOf(*id));
  const std::string& text = function.machineCode->pieces[compilation.function(*id).instructionAt(offset)].text;
  return text.empty() ? line : fmt::format("{} on {}", inQuotes(text), line);
}

std::string messageFor(const Compilation& compilation, const Violation& violation) {
  return Tutor(compilation, violation).explain();
}

std::string describe(const Compilation& compilation, const Violation& violation) {
  return fmt::format("{} on {}: {}", nameOf(violation.rule),
                     compilation.program().describeLine(lineOf(compilation, violation)),
                     messageFor(compilation, violation));
}

bool isOfAssumedResult(const Compilation& compilation, const Violation& violation) {
  if (violation.rule != Rule::CallerSaved || violation.decision != Decision::Result) return false;
  const program::Function* function = functionHolding(compilation, violation.sequel);
  return function != nullptr && function->isUntyped() && function->name != "main";
}

}  // namespace spillway
