#include "web/model/readings.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/amd64/convention.h"

namespace spillway::web {
namespace {

// Bits of no known type. Addresses and the like mean nothing in decimal.
std::string plainText(uint64_t bits, bool hexadecimal) {
  return hexadecimal || bits > INT32_MAX ? fmt::format("{:#x}", bits) : std::to_string(bits);
}

std::string partlyWrittenText(const debug::Cell& cell) {
  std::string text = "0x";
  for (unsigned byte = cell.size; byte-- > 0;) {
    text += (cell.written >> byte & 1) != 0 ? fmt::format("{:02x}", cell.bits >> 8 * byte & 0xff) : "??";
  }
  return text;
}

std::string cellText(const debug::Debugger& debugger, const debug::SlotState& state, const debug::Cell& cell,
                     bool hexadecimal) {
  if (cell.written == 0) return "never written";
  if (!cell.isWritten()) return partlyWrittenText(cell);
  if (state.slot->role == SlotRole::ReturnAddress && !hexadecimal) {
    if (std::string place = debugger.describeCodeAddress(cell.bits); !place.empty()) return place;
  }
  if (state.owner) return debug::valueText(cell.bits, state.owner->type, hexadecimal);
  if (state.slot->role == SlotRole::Spill) return debug::valueText(cell.bits, state.type, hexadecimal);
  return plainText(cell.bits, hexadecimal);
}

// Padding means nothing, but an earlier, deeper call may have left something there.
Reading readPadding(const debug::Debugger& debugger, const debug::SlotState& state) {
  bool isWritten = false;
  for (uint32_t index = 0; index < state.cellCount; ++index) isWritten |= debugger.cellOf(state, index).written != 0;
  return {"", fmt::format("padding, {} B", state.slot->size), isWritten ? "leftovers" : "never written", false};
}

// The type of the call's result, if it has returned and this register has it.
Type resultTypeIn(const debug::Debugger& debugger, Reg reg) {
  const std::optional<Outcome>& outcome = debugger.timeline().now().outcome();
  const Type type = debugger.compilation().program().functions[debugger.call().function].resultType;
  if (!outcome || outcome->status != Status::Returned || type == Type::None) return Type::None;
  return amd64::resultRegister(kindOf(type)) == reg ? type : Type::None;
}

// A run starts with a mark in each callee-saved register, which stands for a value of the caller outside.
const char* roleOfUnowned(const debug::Debugger& debugger, const debug::RegisterState& state) {
  if (state.reg == Reg::Rsp) return "stack";
  if (state.reg == kThreadRegister) return "runtime";
  const guest::Launch launch = launchOf(debugger.compilation(), debugger.call());
  return launch.preserved.contains(state.reg) && launch.registers[state.reg] == state.bits ? "caller's" : "";
}

}  // namespace

Reading readRegister(const debug::Debugger& debugger, const debug::RegisterState& state, bool hexadecimal) {
  if (state.owner) {
    const bool isCallers = state.owner->depth + 1 < debugger.frameCount();
    return {state.owner->name, isCallers ? "caller's" : std::string(nameOf(state.owner->type)),
            debug::valueText(state.bits, state.owner->type, hexadecimal)};
  }
  if (const Type type = resultTypeIn(debugger, state.reg); type != Type::None) {
    return {"result", std::string(nameOf(type)), debug::valueText(state.bits, type, hexadecimal)};
  }
  const bool mayBeFloat = classOf(state.reg) == RegisterClass::Vector && state.bits != 0;
  return {"", roleOfUnowned(debugger, state), plainText(state.bits, hexadecimal || mayBeFloat)};
}

Reading readCell(const debug::Debugger& debugger, const debug::SlotState& state, uint32_t index, bool hexadecimal) {
  const SlotReport& slot = *state.slot;
  if (slot.role == SlotRole::Padding) return readPadding(debugger, state);
  const debug::Cell cell = debugger.cellOf(state, index);
  Reading reading{state.owner ? state.owner->name : "", roleOf(slot), cellText(debugger, state, cell, hexadecimal),
                  cell.written != 0};
  if (slot.role == SlotRole::StackArray) reading.name += fmt::format("[{}]", index);
  if (slot.role == SlotRole::SavedRegister) {
    reading.role = fmt::format("{} {}", state.owner ? "caller's" : "saved", slot.values.front());
  }
  if (slot.role == SlotRole::Spill && !state.owner && !slot.values.empty()) {
    reading.role = fmt::format("spill, for {}", fmt::join(slot.values, ", "));
  }
  if (slot.role == SlotRole::ReturnAddress) reading.role = "return to";
  return reading;
}

std::string roleOf(const SlotReport& slot) {
  std::string words(nameOf(slot.role));
  std::replace(words.begin(), words.end(), '_', ' ');
  return words;
}

}  // namespace spillway::web
