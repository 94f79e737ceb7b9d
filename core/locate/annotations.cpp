#include "core/locate/annotations.h"

#include <optional>
#include <span>
#include <string>

#include "core/locate/values.h"

namespace spillway::locate {
namespace {

using lir::Opcode;
using object::Purpose;

object::Slot describeSlot(lir::SlotId id, const Compiled& compiled) {
  const lir::Slot& slot = compiled.function.slots[id];
  return {slot.role,  slot.kind,   slot.count,         compiled.frame.offsets[id],
          slot.saved, slot.passed, lir::localIn(slot), slot.alignment};
}

// A case may go by way of a block that splits its edge.
object::Label entryFor(lir::BlockId block, const Compiled& compiled) {
  const lir::Function& function = compiled.function;
  const bool splitsEdge = function.trails.pointsOf[block].empty() && function.successors[block].size() == 1;
  const lir::BlockId named = splitsEdge ? function.successors[block][0] : block;
  return {compiled.code.blockStarts[block], std::string(function.blocks[named].label)};
}

object::JumpTable describeJumpTable(const emit::JumpTableSite& site, const Compiled& compiled) {
  object::JumpTable table = {site.dataOffset, site.lookUp, site.jump, site.keys.first};
  for (const lir::BlockId block : site.keys.targets) table.entries.push_back(entryFor(block, compiled));
  return table;
}

bool makesLiteral(const lir::Instruction& instruction, const lir::Function& function) {
  const std::span<const lir::Operand> operands = function.operandsOf(instruction);
  return !operands.empty() && operands[0].access != lir::Access::Use &&
         function.trails.meaningOf<TrailConstant>(operands[0].vreg) != nullptr;
}

// Emission notes a purpose only where the LIR instruction does not tell it.
Purpose purposeOf(const emit::Provenance& origin, const lir::Function& function) {
  const lir::Instruction& instruction = function.instructions[origin.instruction];
  if (origin.purpose != Purpose::Plain || origin.clearsUpperHalves) return origin.purpose;
  switch (instruction.opcode) {
    case Opcode::Call:
    case Opcode::CallAt:
      return Purpose::Call;
    case Opcode::CallRuntime:
      return Purpose::CallRuntime;
    case Opcode::Return:
      return Purpose::Return;
    case Opcode::TrapIf:
      return Purpose::Check;
    case Opcode::Guard:
      return Purpose::Guard;
    default:
      if (makesLiteral(instruction, function)) return Purpose::LoadConstant;
      const bool takesAddress = instruction.mnemonic == amd64::Mnemonic::Lea && origin.slot != kNo<lir::SlotId>;
      return takesAddress ? Purpose::TakeAddress : Purpose::Plain;
  }
}

std::optional<RuntimeEntry> entryOf(const emit::Provenance& origin, const lir::Instruction& instruction) {
  if (origin.part != emit::Part::Body) return std::nullopt;
  if (instruction.opcode == Opcode::CallRuntime || instruction.opcode == Opcode::TrapIf)
    return instruction.runtimeEntry();
  if (instruction.opcode == Opcode::Guard) return RuntimeEntry::Deoptimise;
  if (origin.isCall && !instruction.callsFunction()) return RuntimeEntry::Allocate;
  return std::nullopt;
}

/// Pairs the stores into outgoing slots with the calls that follow them.
void describeArguments(const Compiled& compiled, std::vector<object::OutgoingArgument>& arguments) {
  const lir::Function& function = compiled.function;
  size_t firstOfCall = 0;
  for (uint32_t number = 0; number < compiled.code.inlineCount; ++number) {
    const emit::Provenance& origin = compiled.code.provenance[number];
    const lir::Instruction& instruction = function.instructions[origin.instruction];
    const bool calls = origin.isCall || origin.purpose == Purpose::TailCall;
    for (; calls && firstOfCall < arguments.size(); ++firstOfCall) {
      arguments[firstOfCall].call = number;
      if (instruction.opcode == Opcode::Call) arguments[firstOfCall].callee = FunctionId{instruction.target};
    }
    const lir::SlotId slot = instruction.memory.slot;
    const bool storesInFrame =
        origin.part == emit::Part::Body && instruction.writesMemory() && slot != kNo<lir::SlotId>;
    if (!storesInFrame || function.slots[slot].role != SlotRole::Outgoing) continue;
    const bool followsCopy = firstOfCall < arguments.size() && arguments.back().parameter == instruction.target;
    arguments.push_back({.slot = publicIdOf(slot),
                         .store = number,
                         .parameter = instruction.target,
                         .passed = followsCopy ? Passed::Address : function.slots[slot].passed});
  }
}

}  // namespace

void describeFunction(const Compiled& compiled, object::Locations& table) {
  const lir::Function& function = compiled.function;
  table.frames = function.trails.frames;
  table.virtuals = function.trails.virtuals;
  table.leftToInterpreter = function.trails.leftToInterpreter;
  table.returnAddressOffset = static_cast<int32_t>(compiled.frame.frameSize);
  table.makesCalls = function.makesCalls;
  for (const lir::SlotId slot : function.slots.ids()) table.slots.add(describeSlot(slot, compiled));
  for (const lir::BlockId block : function.blocks.ids()) {
    const std::string_view label = function.blocks[block].label;
    if (!label.empty()) table.labels.push_back({compiled.code.blockStarts[block], std::string(label)});
  }
  for (const emit::JumpTableSite& site : compiled.code.jumpTables)
    table.jumpTables.push_back(describeJumpTable(site, compiled));
}

void describeInstructions(const Compiled& compiled, object::Locations& table) {
  table.instructions.reserve(compiled.code.provenance.size());
  for (const emit::Provenance& origin : compiled.code.provenance) {
    const lir::Instruction& instruction = compiled.function.instructions[origin.instruction];
    const std::optional<RuntimeEntry> entry = entryOf(origin, instruction);
    table.instructions.push_back({.site = compiled.function.trails.points[origin.cue.point].site,
                                  .block = publicIdOf(origin.block),
                                  .purpose = purposeOf(origin, compiled.function),
                                  .entry = entry,
                                  .neverReturns = origin.isCall && entry && neverReturns(*entry),
                                  .slot = publicIdOf(origin.slot),
                                  .unwinding = origin.unwinding});
  }
  describeArguments(compiled, table.arguments);
}

}  // namespace spillway::locate
