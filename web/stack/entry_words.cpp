#include "web/stack/entry_words.h"

#include <string_view>

#include <fmt/format.h>

#include "core/engines/violations.h"
#include "core/render/values.h"

namespace spillway::web {
namespace {

using inspect::StackEntry;

std::string shortWriterOf(const inspect::RunState& state, const StackEntry& entry) {
  const Line line = state.compilation().lineAt(entry.writer);
  if (!line.exists()) return "the runtime";
  return fmt::format("{}line {}", entry.isByRuntime ? "the call on " : "", line.number());
}

std::string natureOf(const inspect::RunState& state, const StackEntry& entry) {
  switch (entry.is) {
    case StackEntry::Is::ReturnAddress:
      return entry.isOverwritten ? "overwritten return" : "return to";
    case StackEntry::Is::SavedRegister:
      return fmt::format("saved {}", nameOf(entry.reg));
    case StackEntry::Is::Canary:
      return entry.isOverwritten ? "overwritten canary" : "canary";
    case StackEntry::Is::Argument:
      return "argument";
    case StackEntry::Is::EntryValue:
      return entry.parameter != nullptr ? "as passed" : fmt::format("{} at entry", nameOf(entry.reg));
    case StackEntry::Is::Value:
      return "by " + shortWriterOf(state, entry);
    case StackEntry::Is::ArgumentCount:
      return "argc";
    case StackEntry::Is::ArgumentPointer:
      return fmt::format("argv[{}]", (entry.bytes.address - state.activations()[0].returnSlot) / entry.bytes.size - 1);
    case StackEntry::Is::EndOfArguments:
      return "end of argv";
    case StackEntry::Is::Unwritten:
    case StackEntry::Is::Leftovers:
      break;
  }
  return fmt::format("{} B", entry.bytes.size);
}

std::string_view prefixOf(StackEntry::Zone zone) {
  if (zone == StackEntry::Zone::Red) return "red zone, ";
  if (zone == StackEntry::Zone::BeyondRed) return "unsafe, ";
  return zone == StackEntry::Zone::Shadow ? "shadow space, " : "";
}

std::string valueOfEntry(const inspect::RunState& state, const StackEntry& entry, bool hexadecimal) {
  if (!entry.hasValue()) return entry.is == StackEntry::Is::Unwritten ? "never written" : "leftovers";
  if (entry.is == StackEntry::Is::ReturnAddress && !entry.isOverwritten && !hexadecimal) {
    if (std::string place = render::returnAddressText(state, entry.bits); !place.empty()) return place;
  }
  if (entry.parameter == nullptr) return plainText(entry.bits, hexadecimal || state.isAddressInProgram(entry.bits));
  const Type type = entry.parameter->type;
  return render::textOf(state, inspect::Value{type, cutTo(type, {entry.bits})}, hexadecimal);
}

std::string_view meaningOf(const StackEntry& entry) {
  switch (entry.is) {
    case StackEntry::Is::ReturnAddress:
      return "'ret' goes to the address that it finds here.";
    case StackEntry::Is::SavedRegister:
      return "The caller's value, which must be back in the register at 'ret'.";
    case StackEntry::Is::Canary:
      return "A copy of fs:0x28. An overrun changes it before it reaches the return address.";
    case StackEntry::Is::Argument:
      return "An argument that is passed on the stack. The callee finds it above its return address.";
    case StackEntry::Is::EntryValue:
      return "What the function was handed in one of the registers for arguments.";
    case StackEntry::Is::ArgumentCount:
    case StackEntry::Is::ArgumentPointer:
    case StackEntry::Is::EndOfArguments:
      return "A process starts with its command line on the stack, and no return address.";
    case StackEntry::Is::Leftovers:
      return "Its bits are left from earlier, and mean nothing now.";
    case StackEntry::Is::Value:
    case StackEntry::Is::Unwritten:
      break;
  }
  return "";
}

std::string_view meaningOf(StackEntry::Zone zone) {
  if (zone == StackEntry::Zone::Red) return "The 128 bytes below rsp are the function's own until it makes a call.";
  if (zone == StackEntry::Zone::BeyondRed) return "This far below rsp, anything may overwrite it at any time.";
  return zone == StackEntry::Zone::Shadow ? "Under win64, a caller leaves these 32 bytes for its callee to use." : "";
}

}  // namespace

Reading readEntry(const inspect::RunState& state, const StackEntry& entry, bool hexadecimal) {
  Reading reading = {{},
                     std::string(prefixOf(entry.zone)) + natureOf(state, entry),
                     valueOfEntry(state, entry, hexadecimal),
                     entry.hasValue()};
  if (entry.parameter != nullptr) reading.names = {entry.parameter->name};
  return reading;
}

std::string writerOf(const inspect::RunState& state, const StackEntry& entry) {
  const std::string instruction = describeInstruction(state.compilation(), entry.writer);
  return instruction.empty() ? "" : fmt::format("written {} {}", entry.isByRuntime ? "during" : "by", instruction);
}

std::string explanationOf(const inspect::RunState& state, const StackEntry& entry) {
  const std::string writer = writerOf(state, entry);
  std::string text = writer.empty() ? "" : fmt::format("It was {}.", writer);
  for (const std::string_view sentence : {meaningOf(entry), meaningOf(entry.zone)}) {
    if (!sentence.empty()) text += fmt::format("{}{}", text.empty() ? "" : "\n", sentence);
  }
  return text;
}

}  // namespace spillway::web
