#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

amd64::ArgumentLayout layOut(const Selector& s, std::span<const ValueId> values) {
  std::vector<Kind> kinds;
  for (const ValueId value : values) kinds.push_back(kindOf(s.ssa.typeOf(value)));
  return amd64::layOutArguments(amd64::conventionOf(s.options.abi), kinds);
}

void callRuntime(Selector& s, RuntimeEntry entry, const Spec& argument) {
  s.add(Opcode::CallRuntime, {argument}).target = static_cast<uint32_t>(entry);
  s.lir.makesCalls = true;
}

void printText(Selector& s, std::string_view text) {
  if (text.empty()) return;
  Data data = Data::ofBits(text.size(), sizeof(uint32_t));
  data.bytes += text;
  const VReg address = s.temporary(Kind::Qword);
  s.add(Mnemonic::Lea, {def(address, 8), inData(s.lir.data.add(std::move(data)), 8)});
  callRuntime(s, RuntimeEntry::PrintText, useFixed(address, kRuntimeArgument));
}

void printNumber(Selector& s, ValueId value) {
  const Type type = s.ssa.typeOf(value);
  if (isInteger(type))
    return callRuntime(s, RuntimeEntry::PrintInteger,
                       useFixed(s.extended(value, 8, Extension::Sign), kRuntimeArgument));
  callRuntime(s, type == Type::F32 ? RuntimeEntry::PrintSingle : RuntimeEntry::PrintDouble,
              useFixed(s.movable(value), kRuntimeFloatArgument));
}

}  // namespace

void lowerEntry(Selector& s) {
  const amd64::ArgumentLayout layout = layOut(s, s.ssa.parameters);
  std::vector<Spec> definitions;
  for (size_t i = 0; i < layout.places.size(); ++i) {
    const ValueId parameter = s.ssa.parameters[i];
    Location location = layout.places[i].reg;
    if (layout.places[i].onStack()) {
      location = s.lir.slots.add({.role = SlotRole::Argument,
                                  .kind = kindOf(s.ssa.typeOf(parameter)),
                                  .stackOffset = layout.places[i].stackOffset,
                                  .variable = s.ssa.origins[parameter].variable});
    }
    s.lir.parameters.push_back(location);
    if (s.isWanted(parameter)) definitions.push_back(defFixed(Selector::resultOf(parameter), location));
  }
  s.setLine(s.ssa.line);
  s.add(Opcode::Entry, definitions);
}

void lowerCall(Selector& s, ValueId value) {
  const std::span<const ValueId> arguments = s.ssa.inputsOf(value);
  const amd64::ArgumentLayout layout = layOut(s, arguments);
  std::vector<Spec> specs;
  if (s.isWanted(value))
    specs.push_back(defFixed(Selector::resultOf(value), amd64::resultRegister(kindOf(s.ssa.typeOf(value)))));
  for (size_t i = 0; i < arguments.size(); ++i) {
    const amd64::ArgumentPlace& place = layout.places[i];
    if (place.onStack()) {
      const uint8_t size = sizeOf(s.ssa.typeOf(arguments[i]));
      s.store(inSlot(s.outgoingSlot(place.stackOffset, size), size), arguments[i]);
    } else {
      specs.push_back(useFixed(s.movable(arguments[i]), place.reg));
    }
  }
  Instruction& call = s.add(Opcode::Call, specs);
  call.target = indexOf(s.ssa.values[value].callee());
  call.clobbers = amd64::conventionOf(s.options.abi).callerSaved(s.options.cpu, s.lir.usesUpperHalves());
  attachState(s, value);
  s.lir.makesCalls = true;
  s.lir.outgoingSize = std::max(s.lir.outgoingSize, layout.stackSize);
}

// Strings, the spaces between items and the newline are joined here, so that each run of text is one call.
void lowerPrint(Selector& s, ValueId value) {
  const ssa::PrintItems& items = s.ssa.prints[s.ssa.values[value].detail];
  std::string text;
  size_t nextOperand = 0;
  for (const std::optional<std::string>& item : items) {
    if (&item != items.data()) text += ' ';
    if (item) {
      text += *item;
      continue;
    }
    printText(s, std::exchange(text, {}));
    printNumber(s, s.ssa.operand(value, nextOperand++));
  }
  printText(s, text + '\n');
}

void lowerReturn(Selector& s, ValueId value) {
  if (s.ssa.resultType == Type::None) {
    s.add(Opcode::Return);
  } else {
    s.add(Opcode::Return,
          {useFixed(s.movable(s.ssa.operand(value, 0)), amd64::resultRegister(kindOf(s.ssa.resultType)))});
  }
}

}  // namespace spillway::lower
