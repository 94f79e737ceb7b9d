#include "web/model/readings.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/inspect/code/frame_report.h"
#include "core/render/slots.h"

namespace spillway::web {
namespace {

// Bits of no known type. Addresses and the like mean nothing in decimal.
std::string plainText(uint64_t bits, bool hexadecimal) {
  return hexadecimal || bits > INT32_MAX ? fmt::format("{:#x}", bits) : std::to_string(bits);
}

std::string partlyWrittenText(const inspect::Cell& cell) {
  std::string text = "0x";
  for (unsigned byte = cell.size; byte-- > 0;) {
    text += (cell.written >> byte & 1) != 0 ? fmt::format("{:02x}", cell.bits >> 8 * byte & 0xff) : "??";
  }
  return text;
}

std::string cellText(const inspect::Debugger& debugger, const inspect::SlotState& state, const inspect::Cell& cell,
                     bool hexadecimal) {
  if (cell.written == 0) return "never written";
  if (!cell.isWritten()) return partlyWrittenText(cell);
  if (state.slot->role == SlotRole::ReturnAddress && !hexadecimal) {
    if (std::string place = debugger.describeCodeAddress(cell.bits); !place.empty()) return place;
  }
  if (state.owner && state.owner->isAddress) return plainText(cell.bits, true);
  if (state.owner) return debugger.reader().textOf({cell.bits}, laneTypeOf(state.owner->type), hexadecimal);
  if (state.slot->role == SlotRole::Spill || isPointedAt(state.slot->passed))
    return debugger.reader().textOf({cell.bits}, state.type, hexadecimal);
  return plainText(cell.bits, hexadecimal);
}

// Padding means nothing, but an earlier, deeper call may have left something there.
Reading readPadding(const inspect::Debugger& debugger, const inspect::SlotState& state) {
  bool isWritten = false;
  for (uint32_t index = 0; index < state.cellCount; ++index) isWritten |= debugger.cellOf(state, index).written != 0;
  return {"", fmt::format("padding, {} B", state.slot->size), isWritten ? "leftovers" : "never written", false};
}

// The type of the call's result, if it has returned and this register has it.
Type resultTypeIn(const inspect::Debugger& debugger, Reg reg) {
  const std::optional<Outcome>& outcome = debugger.timeline().now().outcome();
  const ValuePlace& result = debugger.compilation().recordOf(debugger.call().function).call.result;
  if (!outcome || outcome->status != Status::Returned || result.isByAddress) return Type::None;
  return result.reg == reg ? result.type : Type::None;
}

// For a register in which no value is live, the smallest shape that shows all of its bits that are set.
Type typeToShow(const inspect::RegisterState& state) {
  if (classOf(state.reg) == RegisterClass::Mask)
    return state.bits == 0 ? Type::None : state.bits >> 16 == 0 ? Type::M16 : Type::M64;
  for (const Type type : {Type::I64, Type::I32x4, Type::I32x8}) {
    if (cutTo(type, state.whole) == state.whole) return type;
  }
  return Type::I32x16;
}

// A run starts with a mark in each callee-saved register, which stands for a value of the caller outside.
std::string roleOfUnowned(const inspect::Debugger& debugger, const inspect::RegisterState& state) {
  if (state.reg == Reg::Rsp) return "stack";
  if (state.reg == kThreadRegister) return "runtime";
  const guest::Launch launch = launchOf(debugger.compilation(), debugger.call());
  return launch.preserved.contains(state.reg) && launch.registers[state.reg] == state.bits ? "caller's" : "";
}

}  // namespace

Reading readRegister(const inspect::Debugger& debugger, const inspect::RegisterState& state, bool hexadecimal) {
  const auto textAs = [&](Type type) { return debugger.reader().textOf(cutTo(type, state.whole), type, hexadecimal); };
  if (state.owner && state.owner->isAddress) return {state.owner->name, "address", plainText(state.bits, true)};
  if (state.owner) {
    const bool isCallers = state.owner->depth + 1 < debugger.frameCount();
    const std::string_view type = isReference(state.type) ? "" : nameOf(state.type);
    return {state.owner->name, std::string(isCallers ? "caller's" : type), textAs(state.type)};
  }
  if (const Type type = resultTypeIn(debugger, state.reg); type != Type::None) {
    return {"result", debugger.compilation().program().nameOf(type), textAs(type)};
  }
  if (isReference(state.type) || isVectorOrMask(state.type))
    return {"", isReference(state.type) ? "" : std::string(nameOf(state.type)), textAs(state.type)};
  const bool mayBeFloat = classOf(state.reg) == RegisterClass::Vector && state.bits != 0;
  return {"", roleOfUnowned(debugger, state), plainText(state.bits, hexadecimal || mayBeFloat)};
}

Reading readCell(const inspect::Debugger& debugger, const inspect::SlotState& state, uint32_t index, bool hexadecimal) {
  const inspect::SlotReport& slot = *state.slot;
  if (slot.role == SlotRole::Padding) return readPadding(debugger, state);
  const inspect::Cell cell = debugger.cellOf(state, index);
  Reading reading{state.owner ? state.owner->name : "", render::roleOf(slot),
                  cellText(debugger, state, cell, hexadecimal), cell.written != 0};
  const bool isLane = state.owner && isVector(state.owner->type);
  if (slot.role == SlotRole::StackArray || isLane) reading.name += fmt::format("[{}]", index);
  if (slot.role == SlotRole::SavedRegister) {
    reading.role = fmt::format("{} {}", state.owner ? "caller's" : "saved", nameOf(slot.saved));
  }
  if (slot.role == SlotRole::Spill && !state.owner && !slot.variables().empty()) {
    reading.role = fmt::format("spill, for {}", render::ownersOf(slot));
  }
  if (slot.role == SlotRole::ReturnAddress) reading.role = "return to";
  return reading;
}

Reading readValue(const inspect::Debugger& debugger, const inspect::InterpretedValue& value, bool hexadecimal) {
  const bool namesType = value.part != inspect::FramePart::Array && !isReference(value.type);
  return {value.owner ? value.owner->name : "", namesType ? std::string(nameOf(value.type)) : "",
          debugger.textOf(value, hexadecimal)};
}

std::optional<LaneReading> readLanes(const inspect::Debugger& debugger, const inspect::RegisterState& state,
                                     bool hexadecimal) {
  const Type known = state.type != Type::None ? state.type : resultTypeIn(debugger, state.reg);
  if (known == Type::None && !roleOfUnowned(debugger, state).empty()) return std::nullopt;
  const Type type = known != Type::None ? known : typeToShow(state);
  if (!isVectorOrMask(type)) return std::nullopt;
  const Reading reading = readRegister(debugger, state, hexadecimal);
  return LaneReading{std::string(nameOf(state.reg, sizeOf(type))), reading.name,
                     known == Type::None ? "raw" : reading.role,
                     inspect::laneTexts(state.whole, type, hexadecimal || known == Type::None)};
}

}  // namespace spillway::web
