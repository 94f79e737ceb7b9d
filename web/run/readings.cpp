#include "web/run/readings.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/render/slots.h"
#include "core/render/values.h"

namespace spillway::web {
namespace {

using inspect::RunState;

std::string typedText(const RunState& state, const WideBits& bits, Type type, bool hexadecimal) {
  return render::textOf(state, inspect::Value{type, cutTo(type, bits)}, hexadecimal);
}

// A reference's text has its class already.
std::string typeWord(Type type) { return isReference(type) ? "" : std::string(nameOf(type)); }

bool holdsAddress(const inspect::Holding& holding) {
  return !holding.owners.empty() && holding.owners.back().isAddress;
}

std::string partlyWrittenText(const inspect::Cell& cell) {
  std::string text = "0x";
  for (unsigned byte = cell.size; byte-- > 0;) {
    text += (cell.written >> byte & 1) != 0 ? fmt::format("{:02x}", cell.bits >> 8 * byte & 0xff) : "??";
  }
  return text;
}

/// A slot for values that holds none: its bits are those of an earlier value, or of an earlier call.
bool isVacant(const inspect::SlotState& slot) {
  const SlotRole role = slot.slot->role;
  const bool isForValues = role == SlotRole::Spill || role == SlotRole::Local || role == SlotRole::Outgoing;
  return isForValues && slot.type == Type::None && slot.owners.empty() && !isPointedAt(slot.slot->passed);
}

/// Words in place of bits that would pass for a value, and are none.
std::optional<std::string> whyCellHasNoValue(const RunState& state, const inspect::SlotState& slot,
                                             const inspect::Cell& cell) {
  const inspect::Presence presence = slot.owners.empty() ? inspect::Presence::Held : slot.owners.front().presence;
  if (presence == inspect::Presence::Gone) {
    const bool isOldAddress =
        isReference(slot.owners.front().declared->type) && state.compilation().image()->heap().contains(cell.bits);
    return isOldAddress ? "stale " + render::heapAddressText(state, cell.bits) : "stale";
  }
  if (presence != inspect::Presence::Held) return std::string(render::wordsFor(presence));
  if (cell.written == 0) return "never written";
  return isVacant(slot) ? std::optional<std::string>("leftovers") : std::nullopt;
}

std::string cellText(const RunState& state, const inspect::SlotState& slot, const inspect::Cell& cell,
                     bool hexadecimal) {
  if (!cell.isWritten()) return partlyWrittenText(cell);
  if (slot.slot->role == SlotRole::ReturnAddress && !hexadecimal) {
    if (std::string place = render::returnAddressText(state, cell.bits); !place.empty()) return place;
  }
  if (holdsAddress(slot)) return plainText(cell.bits, true);
  if (slot.type != Type::None && sizeOf(laneTypeOf(slot.type)) <= cell.size)
    return typedText(state, {cell.bits}, laneTypeOf(slot.type), hexadecimal);
  if (isPointedAt(slot.slot->passed)) return typedText(state, {cell.bits}, slot.cellType, hexadecimal);
  return plainText(cell.bits, hexadecimal);
}

std::string roleOfCell(const RunState& state, const inspect::SlotState& slot) {
  const inspect::SlotReport& report = *slot.slot;
  if (report.role == SlotRole::ReturnAddress) return "return to";
  if (report.role == SlotRole::SavedRegister)
    return fmt::format("{} {}", slot.owners.empty() ? "saved" : "caller's", nameOf(report.saved));
  if (!slot.owners.empty() && slot.owners.front().isArgument) {
    const inspect::Owner& parameter = slot.owners.front();
    return fmt::format("{}'s {}", state.program().functions[parameter.function].name,
                       state.program().typeNameOf(*parameter.declared));
  }
  const bool isNotTheArray = isForArray(report.role) && report.role != SlotRole::StackArray;
  const bool awaitsOwner = (isVacant(slot) || isNotTheArray) && !report.variables().empty();
  return render::roleOf(report) + (awaitsOwner ? ", for " + render::ownersOf(report) : "");
}

// Padding means nothing, but an earlier, deeper call may have left something there.
Reading readPadding(const RunState& state, const inspect::SlotState& slot) {
  bool isWritten = false;
  for (uint32_t index = 0; index < slot.cellCount; ++index)
    isWritten |= inspect::cellOf(state, slot, index).written != 0;
  return {{}, fmt::format("padding, {} B", slot.slot->size), isWritten ? "leftovers" : "never written", false};
}

// The type of the call's result, if it has returned and this register has it.
Type resultTypeIn(const inspect::Debugger& debugger, Reg reg) {
  const std::optional<Outcome>& outcome = debugger.timeline().now().outcome();
  const ValuePlace& result = debugger.compilation().recordOf(debugger.call().function).call.result;
  if (!outcome || outcome->status != Status::Returned || outcome->hasExited || result.isByAddress) return Type::None;
  return result.reg == reg ? result.type : Type::None;
}

// For a register that holds no known value, the smallest shape that shows all of its bits that are set.
Type typeToShow(const inspect::RegisterState& reg) {
  if (classOf(reg.reg) == RegisterClass::Mask)
    return reg.bits[0] == 0 ? Type::None : reg.bits[0] >> 16 == 0 ? Type::M16 : Type::M64;
  for (const Type type : {Type::I64, Type::I32x4, Type::I32x8}) {
    if (cutTo(type, reg.bits) == reg.bits) return type;
  }
  return Type::I32x16;
}

// A run starts with a mark in each callee-saved register, which stands for a value of the caller outside.
std::string roleOfUnowned(const inspect::Debugger& debugger, const inspect::RegisterState& reg) {
  if (reg.reg == Reg::Rsp) return "stack";
  if (reg.isLeftover) return "left by a call";
  if (reg.reg == kThreadRegister && !debugger.compilation().image()->metadata.hasAssembly) return "runtime";
  const guest::Launch launch = launchOf(debugger.compilation(), debugger.call());
  return launch.preserved.contains(reg.reg) && launch.registers[reg.reg] == reg.bits[0] ? "caller's" : "";
}

}  // namespace

std::string plainText(uint64_t bits, bool hexadecimal) {
  return hexadecimal || bits > INT32_MAX ? fmt::format("{:#x}", bits) : std::to_string(bits);
}

std::string Reading::name() const { return fmt::format("{}", fmt::join(names, ", ")); }

Reading readRegister(const inspect::Debugger& debugger, const inspect::RegisterState& reg, bool hexadecimal) {
  const RunState& state = debugger.state();
  if (holdsAddress(reg)) return {render::namesOf(reg.owners), "address", plainText(reg.bits[0], true)};
  if (reg.type != Type::None) {
    return {render::namesOf(reg.owners), reg.isCallers ? "caller's" : typeWord(reg.type),
            typedText(state, reg.bits, reg.type, hexadecimal)};
  }
  if (const Type type = resultTypeIn(debugger, reg.reg); type != Type::None)
    return {{"result"}, state.program().nameOf(type), typedText(state, reg.bits, type, hexadecimal)};
  const bool mayBeFloat = classOf(reg.reg) == RegisterClass::Vector && reg.bits[0] != 0;
  return {{},
          roleOfUnowned(debugger, reg),
          plainText(reg.bits[0], hexadecimal || mayBeFloat || state.isAddressInProgram(reg.bits[0]))};
}

Reading readCell(const RunState& state, const inspect::SlotState& slot, uint32_t index, bool hexadecimal) {
  if (slot.slot->role == SlotRole::Padding) return readPadding(state, slot);
  const inspect::Cell cell = inspect::cellOf(state, slot, index);
  const std::optional<std::string> why = whyCellHasNoValue(state, slot, cell);
  Reading reading = {render::namesOf(slot.owners), roleOfCell(state, slot),
                     why ? *why : cellText(state, slot, cell, hexadecimal), !why};
  if (slot.slot->role == SlotRole::StackArray || (slot.cellCount > 1 && !holdsAddress(slot)) || isVector(slot.type)) {
    for (std::string& name : reading.names) name += fmt::format("[{}]", index);
  }
  return reading;
}

Reading readValue(const RunState& state, size_t depth, const inspect::InterpretedValue& held, bool hexadecimal) {
  Reading reading = {{},
                     held.part == inspect::FramePart::Array ? "" : typeWord(held.value.type),
                     render::textOf(state, held.value, hexadecimal)};
  if (held.variable != kNo<VariableId>) reading.names = {state.functionOf(depth).variables[held.variable].name};
  return reading;
}

std::optional<LaneReading> readLanes(const inspect::Debugger& debugger, const inspect::RegisterState& reg,
                                     bool hexadecimal) {
  const Type known = reg.type != Type::None ? reg.type : resultTypeIn(debugger, reg.reg);
  if (known == Type::None && !roleOfUnowned(debugger, reg).empty()) return std::nullopt;
  const Type type = known != Type::None ? known : typeToShow(reg);
  if (!isVectorOrMask(type)) return std::nullopt;
  LaneReading lanes = {readRegister(debugger, reg, hexadecimal), std::string(nameOf(reg.reg, sizeOf(type))),
                       render::laneTexts(reg.bits, type, hexadecimal || known == Type::None)};
  if (known == Type::None) lanes.reading.role = "raw";
  return lanes;
}

}  // namespace spillway::web
