#include "core/inspect/code/annotator.h"

#include <algorithm>

namespace spillway::inspect {

Note Annotator::noteOn(uint32_t instruction) {
  Note note = {dutyOf(instruction)};
  if (const std::optional<Transfer::Is> is = transferBy(instruction))
    note.transfer = {*is, cargo_[instruction].value, namer_.holdersOfCargo(instruction)};
  return note;
}

Duty Annotator::dutyOf(uint32_t number) {
  using enum object::Purpose;
  const object::Instruction& instruction = table_.instructions[number];
  switch (instruction.purpose) {
    case Plain:
    case TakeAddress:
      return instruction.slot == kNo<object::SlotId> ? Duty() : dutyToSlot(number, table_.slots[instruction.slot]);
    case Call:
    case Return:
    case LoadConstant:
    case Spill:
    case Reload:
    case Move:
    case Park:
      return {};
    case CallRuntime:
    case Check:
    case Trap:
      return *instruction.entry;
    case SaveRegister:
    case RestoreRegister:
      return Saving{table_.slots[instruction.slot].saved, instruction.purpose == RestoreRegister};
    case AlignStack:
      return Realigning{code_.frame.stackAlignment};
    case CountSequential:
      return Counter::TlabSeqInit;
    case CountLoop:
      return Counter::TlabLoopInit;
    case CountBulk:
      return Counter::TlabBulkInit;
    default:
      return instruction.purpose;
  }
}

Duty Annotator::dutyToSlot(uint32_t instruction, const object::Slot& slot) {
  const bool takesAddress = table_.instructions[instruction].purpose == object::Purpose::TakeAddress;
  if (slot.passed == Passed::Copy) return takesAddress ? Passing::AddressCopy : Passing::CopyArgument;
  if (slot.passed == Passed::Result) return takesAddress ? Passing::AddressResult : Passing::FetchResult;
  const bool isOwn = slot.role == SlotRole::Home || slot.role == SlotRole::Received;
  if (isOwn && slot.passed == Passed::Address) return Passing::KeepResultsAddress;
  if (isOwn || slot.passed == Passed::Bytes) return slot.local == kNo<LocalId> ? Passing::FindExtras : Passing::Receive;
  if (slot.role != SlotRole::Outgoing) return {};
  const auto isStoredEarlier = [&](const object::OutgoingArgument& argument) { return argument.store < instruction; };
  const auto argument = std::partition_point(table_.arguments.begin(), table_.arguments.end(), isStoredEarlier);
  if (argument == table_.arguments.end() || argument->store != instruction) return {};
  return argument->callee == kNo<FunctionId> ? Duty(StoringArgument{argument->parameter}) : parameterOf(*argument);
}

const CalleesParameter& Annotator::parameterOf(const object::OutgoingArgument& argument) {
  const auto [entry, isNew] = stackParameters_.try_emplace(argument.callee);
  if (isNew) entry->second = stackParametersOf(compilation_, argument.callee);
  return *std::partition_point(entry->second.begin(), entry->second.end(),
                               [&](const CalleesParameter& parameter) { return parameter.index < argument.parameter; });
}

std::optional<Transfer::Is> Annotator::transferBy(uint32_t number) const {
  using enum object::Purpose;
  const object::Instruction& instruction = table_.instructions[number];
  if (cargo_[number].value == kNo<VRegId>) return std::nullopt;
  if (instruction.purpose == Move) return Transfer::Is::Move;
  if (instruction.purpose == Park) return Transfer::Is::Park;
  if (instruction.slot == kNo<object::SlotId>) return std::nullopt;
  if (instruction.purpose == Spill || instruction.purpose == LoadConstant) return Transfer::Is::Spill;
  const SlotRole role = table_.slots[instruction.slot].role;
  if (role == SlotRole::Outgoing) return std::nullopt;
  return role == SlotRole::Argument ? Transfer::Is::Load : Transfer::Is::Reload;
}

}  // namespace spillway::inspect
