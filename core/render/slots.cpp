#include "core/render/slots.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/render/places.h"
#include "core/render/spills.h"

namespace spillway::render {
namespace {

using inspect::SlotReason;

std::string reasonForParameter(const inspect::CalleesParameter& parameter) {
  const std::string what = parameter.isByAddress ? "The address of a copy of argument" : "Argument";
  const std::string root = fmt::format(" It is a root in the reference maps of {}.", parameter.calleeName);
  return fmt::format("{} {} of {}, {}: {}, for which no argument register is left.{}", what, parameter.index + 1,
                     parameter.calleeName, parameter.name, parameter.type.name, parameter.isRoot ? root : "");
}

std::vector<std::string> reasonsForOwners(const inspect::SlotReport& slot) {
  const auto isAnother = [&](const inspect::SlotOwner& owner) { return owner.holders != slot.owners[0].holders; };
  const bool namesEach = std::any_of(slot.owners.begin(), slot.owners.end(), isAnother) || slot.variables().empty();
  std::vector<std::string> reasons;
  for (const inspect::SlotOwner& owner : slot.owners)
    reasons.push_back((namesEach ? textOf(owner.holders) + ": " : "") + textOf(*owner.spill));
  return reasons;
}

std::string soleReasonFor(const inspect::SlotReport& slot) {
  constexpr std::string_view kCallersHome = "The caller left room for the four register arguments, as Win64 demands.";
  switch (slot.reason) {
    case SlotReason::ReturnAddress:
      return "The caller's call pushed it, and ret jumps back to it.";
    case SlotReason::SavedRegister:
      return fmt::format("This function uses {}, which its caller expects to get back unchanged.", nameOf(slot.saved));
    case SlotReason::FramePointer:
      return "The caller's frame pointer. Ours points here, so the frames form a chain.";
    case SlotReason::FramePointerToRealign:
      return fmt::format(
          "The caller's rbp. Ours points here and finds the slots, since rsp is rounded down to a multiple of {} for a "
          "vector that a call passes in memory.",
          slot.alignment);
    case SlotReason::FramePointerToGrow:
      return "The caller's rbp. Ours points here and finds the slots, since rsp goes down for an array of run-time "
             "length.";
    case SlotReason::AlignedArray:
      return fmt::format(
          "Room for a stack array that starts at the first multiple of {} in it. The stack is aligned only to 16.",
          slot.alignment);
    case SlotReason::ArrayRecord:
      return "An array of run-time length lies below these slots. Here are its address, its length, and the rsp that "
             "release goes back to.";
    case SlotReason::AlignsArray:
      return "Aligns the array below to 16 bytes.";
    case SlotReason::Local:
      return "With locals=stack, every variable lives in a slot of its own.";
    case SlotReason::StackArray:
      return fmt::format("A stack array: {} of {}, with element 0 lowest.",
                         counted(slot.size / sizeOf(*slot.kind), "element"), counted(sizeOf(*slot.kind), "byte"));
    case SlotReason::Lock:
      return "A lock's slot: it keeps the owner's mark word, which unlock puts back.";
    case SlotReason::Spills:
    case SlotReason::Parking:
      return "Holds a value for a moment, while others change places.";
    case SlotReason::Argument:
      return "The caller put this argument here, having run out of argument registers.";
    case SlotReason::ArgumentsAddress:
      return "The address of the caller's copy of this argument, for which no argument register was left.";
    case SlotReason::ArgumentsBytes:
      return "The caller put this struct here, since it is too large for registers or too few were left.";
    case SlotReason::ResultsAddress:
      return "Keeps the address at which the caller wants the result, in case it is the interpreter that returns.";
    case SlotReason::SaveArea:
      return "The register save area, where va_arg finds what came in six general and eight vector registers.";
    case SlotReason::CallersHomeWithExtras:
      return fmt::format("{} Those for the ... are stored there, just below the rest, for va_arg.", kCallersHome);
    case SlotReason::CallersHome:
      return std::string(kCallersHome);
    case SlotReason::CallersHomeWithResult:
      return fmt::format("{} The first word keeps the result's address, in case it is the interpreter that returns.",
                         kCallersHome);
    case SlotReason::CalleesHome:
      return "Home space: Win64 gives every callee room for its four register arguments.";
    case SlotReason::OutgoingArgument:
      return "An argument for a callee, beyond those that fit its registers.";
    case SlotReason::OutgoingCopy:
      return "Win64 passes a vector of 16 bytes or more as the address of a copy, which is aligned to its size.";
    case SlotReason::OutgoingResult:
      return "Win64 returns a vector of 32 bytes or more in the caller's memory, whose address is a first argument.";
    case SlotReason::OutgoingStructsCopy:
      return "Win64 passes a struct as the address of a copy, unless it has 1, 2, 4 or 8 bytes.";
    case SlotReason::OutgoingStructResult:
      return "Room for a struct that a callee cannot return in registers. Its address is a first argument.";
    case SlotReason::AlignsStruct:
      return "Aligns what is passed above it, as the convention asks.";
    case SlotReason::AlignsVector:
      return "Aligns the vector above to its size.";
    case SlotReason::AlignsStack:
      return "Makes the frame a multiple of 16 bytes, so that rsp is aligned for calls.";
    case SlotReason::AlignsSlot:
      return fmt::format("Aligns the slot below to its size, {} bytes.", slot.alignment);
    case SlotReason::FillsArray:
      break;
  }
  return "An array takes whole 8-byte words.";
}

std::string withGlue(std::string_view text, std::string_view glue) {
  std::string glued;
  for (const char letter : text) glued += letter == ' ' ? glue : std::string_view(&letter, 1);
  return glued;
}

}  // namespace

std::string wordsFor(SlotRole role) {
  std::string words(nameOf(role));
  std::replace(words.begin(), words.end(), '_', ' ');
  return words;
}

std::string roleOf(const inspect::SlotReport& slot) {
  if (slot.role == SlotRole::Received) return slot.passed == Passed::Address ? "result's address" : "save area";
  if (slot.passed == Passed::Copy) return "copy to pass";
  return slot.passed == Passed::Result ? "callee's result" : wordsFor(slot.role);
}

std::string_view kindNameOf(const inspect::SlotReport& slot) { return slot.kind ? nameOf(*slot.kind) : ""; }

// Each inlined copy of a function has variables of its own, but the reader knows them by one name.
std::vector<std::string> valuesOf(const inspect::SlotReport& slot) {
  if (slot.saved != Reg::None) return {std::string(nameOf(slot.saved))};
  std::vector<std::string> values;
  std::set<std::string> seen;
  for (const inspect::VariableName& variable : slot.variables()) {
    std::string name = (slot.passed == Passed::Address ? "&" : "") + textOf(variable);
    if (seen.insert(name).second) values.push_back(std::move(name));
  }
  return values;
}

std::string ownersOf(const inspect::SlotReport& slot) { return fmt::format("{}", fmt::join(valuesOf(slot), ", ")); }

std::string textOf(const inspect::CalleesParameter& parameter) {
  return fmt::format("{}'s {}{}: {}", parameter.calleeName, parameter.isByAddress ? "&" : "", parameter.name,
                     parameter.type.name);
}

std::vector<std::string> reasonsFor(const inspect::SlotReport& slot) {
  std::vector<std::string> reasons;
  if (slot.reason == SlotReason::Spills) reasons = reasonsForOwners(slot);
  for (const inspect::CalleesParameter& parameter : slot.parameters) reasons.push_back(reasonForParameter(parameter));
  if (reasons.empty()) reasons.push_back(soleReasonFor(slot));
  return reasons;
}

std::string reasonFor(const inspect::SlotReport& slot, std::string_view separator) {
  return fmt::format("{}", fmt::join(reasonsFor(slot), separator));
}

std::string_view wordsFor(inspect::SizeTerm term) {
  switch (term.role) {
    case SlotRole::ReturnAddress:
      return "return address";
    case SlotRole::SavedRegister:
      return "saved registers";
    case SlotRole::Spill:
      return "spills";
    case SlotRole::Local:
      return "locals";
    case SlotRole::StackArray:
      return "arrays";
    case SlotRole::AlignedArray:
      return "aligned arrays";
    case SlotRole::ArrayRecord:
      return "array records";
    case SlotRole::Lock:
      return "locks";
    default:
      return nameOf(term.role);
  }
}

std::string sumOf(const inspect::FrameReport& frame, std::string_view glue) {
  if (!frame.allocated) return "No frame: nothing is spilled or called, so rsp never moves.";
  std::vector<std::string> terms;
  for (const inspect::SizeTerm term : frame.sum)
    terms.push_back(withGlue(fmt::format("{} ({})", term.bytes, wordsFor(term)), glue));
  return fmt::format("{} {}", fmt::join(terms, " + "), withGlue(fmt::format("= {} bytes", frame.totalFrameSize), glue));
}

}  // namespace spillway::render
