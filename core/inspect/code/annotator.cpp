#include "core/inspect/code/annotator.h"

#include <algorithm>

namespace spillway::inspect {
namespace {

RareCase::Is rareCaseOf(lir::Opcode opcode) {
  switch (opcode) {
    case lir::Opcode::GuardedDivide:
      return RareCase::Is::DividingByMinusOne;
    case lir::Opcode::FloatMinMax:
      return RareCase::Is::EqualOrNan;
    case lir::Opcode::TruncateFloat:
      return RareCase::Is::OutOfRange;
    default:
      return RareCase::Is::HugeUnsigned;
  }
}

}  // namespace

Note Annotator::noteOn(uint32_t instruction) {
  Note note = {dutyOf(instruction)};
  if (const std::optional<Transfer::Is> is = transferBy(instruction))
    note.transfer = {*is, cargo_[instruction].value, tenures_.holdersOfCargo(instruction)};
  return note;
}

Duty Annotator::dutyOf(uint32_t number) {
  using emit::Purpose;
  const emit::Provenance& origin = compiled_.code.provenance[number];
  const lir::Function& lir = compiled_.stages->lir;
  const lir::Instruction& instruction = lir.instructions[origin.instruction];
  // clang-format off
  switch (origin.purpose) {
    case Purpose::SaveRegister:    return Saving{lir.slots[origin.slot].saved};
    case Purpose::RestoreRegister: return Saving{lir.slots[origin.slot].saved, true};
    case Purpose::SetFramePointer: return Chore::SetFramePointer;
    case Purpose::Probe:           return Chore::Probe;
    case Purpose::AllocateFrame:   return Chore::MakeFrame;
    case Purpose::AlignStack:      return Realigning{code_.frame.stackAlignment};
    case Purpose::FreeFrame:       return Chore::DropFrame;
    case Purpose::RareCase:        return RareCase{rareCaseOf(instruction.opcode)};
    case Purpose::BumpPointer:     return Chore::BumpPointer;
    case Purpose::WriteHeader:     return Chore::WriteHeader;
    case Purpose::ZeroBody:        return Chore::ZeroBody;
    case Purpose::CountSequential: return Counter::TlabSeqInit;
    case Purpose::CountLoop:       return Counter::TlabLoopInit;
    case Purpose::CountBulk:       return Counter::TlabBulkInit;
    case Purpose::AllocationStub:  return Chore::RefillTlab;
    case Purpose::Deoptimise:      return RuntimeEntry::Deoptimise;
    case Purpose::AlignLoop:       return Chore::AlignLoop;
    case Purpose::Park:            return origin.moved == kNo<lir::VReg> ? Chore::BorrowRegister : Duty();
    default:                       break;
  }
  // clang-format on
  if (origin.part != emit::Part::Body) return {};
  if (instruction.opcode == lir::Opcode::Guard) return Chore::Guard;
  if (instruction.opcode == lir::Opcode::CallRuntime || instruction.opcode == lir::Opcode::TrapIf)
    return instruction.runtimeEntry();
  return origin.slot == kNo<lir::SlotId> ? Duty() : dutyToSlot(number, lir.slots[origin.slot]);
}

Duty Annotator::dutyToSlot(uint32_t instruction, const lir::Slot& slot) {
  const bool takesAddress =
      compiled_.stages->lir.instructions[compiled_.code.provenance[instruction].instruction].mnemonic ==
      amd64::Mnemonic::Lea;
  if (slot.passed == Passed::Copy) return takesAddress ? Chore::AddressCopy : Chore::CopyArgument;
  if (slot.passed == Passed::Result) return takesAddress ? Chore::AddressResult : Chore::FetchResult;
  if (slot.role == SlotRole::Home) return Chore::KeepResultsAddress;
  return slot.role == SlotRole::Outgoing ? parameterAt(slot.stackOffset, instruction) : Duty();
}

// The outgoing area is every callee's to change, so what is stored there is for the very next call.
const CalleesParameter& Annotator::parameterAt(uint32_t offset, uint32_t store) {
  const auto isEarlier = [&](const object::Relocation& call) { return call.offset < code_.instructionOffsets[store]; };
  const FunctionId callee = std::partition_point(code_.relocations.begin(), code_.relocations.end(), isEarlier)->target;
  const auto [entry, isNew] = stackParameters_.try_emplace(callee);
  if (isNew) entry->second = stackParametersOf(compilation_, callee);
  return *std::partition_point(entry->second.begin(), entry->second.end(),
                               [&](const CalleesParameter& parameter) { return parameter.bytes.end() <= offset; });
}

std::optional<Transfer::Is> Annotator::transferBy(uint32_t instruction) const {
  const emit::Provenance& origin = compiled_.code.provenance[instruction];
  if (origin.purpose == emit::Purpose::Move) return Transfer::Is::Move;
  if (origin.purpose == emit::Purpose::Park)
    return origin.moved == kNo<lir::VReg> ? std::nullopt : std::optional(Transfer::Is::Park);
  if (origin.slot == kNo<lir::SlotId>) return std::nullopt;
  if (origin.to.isSlot()) return Transfer::Is::Spill;
  const SlotRole role = compiled_.stages->lir.slots[origin.slot].role;
  if (role == SlotRole::Spill) return Transfer::Is::Reload;
  const bool isAllocators = role == SlotRole::Argument && cargo_[instruction].value != kNo<ValueId>;
  return isAllocators ? std::optional(Transfer::Is::Load) : std::nullopt;
}

}  // namespace spillway::inspect
