#include "core/compile/packaging.h"

#include <algorithm>

#include "core/program/live_variables.h"

namespace spillway::pipeline {
namespace {

template <class Condition>
bool anyStatement(const program::Program& program, Condition condition) {
  return std::any_of(program.functions.begin(), program.functions.end(), [&](const program::Function& function) {
    return std::any_of(function.statements.begin(), function.statements.end(), condition);
  });
}

ClassLayout layoutOf(const program::Class& declared) {
  ClassLayout layout = {declared.size};
  for (const program::Field& field : declared.fields) {
    if (isReference(field.type)) layout.referenceOffsets.push_back(field.offset);
  }
  return layout;
}

object::Frame measuresOf(const emit::FrameLayout& frame, const lir::Function& function) {
  const auto isSpill = [](const lir::Slot& slot) { return slot.role == SlotRole::Spill; };
  return {.size = frame.frameSize,
          .totalSize = frame.totalSize,
          .outgoingSize = frame.outgoingSize,
          .spillSlotCount = static_cast<uint32_t>(std::count_if(function.slots.begin(), function.slots.end(), isSpill)),
          .stackAlignment = frame.stackAlignment,
          .isAllocated = frame.isAllocated,
          .usesFramePointer = frame.usesFramePointer,
          .accessesCallerFrame = frame.accessesCallerFrame};
}

std::vector<object::Relocation> relocationsOf(const amd64::MachineCode& machine) {
  std::vector<object::Relocation> relocations;
  relocations.reserve(machine.calls.size());
  for (const amd64::CallSite& call : machine.calls) relocations.push_back({call.end - 4, FunctionId{call.callee}});
  return relocations;
}

}  // namespace

void addWholeProgram(Metadata& metadata, const program::Program& program, const Options& options) {
  metadata.options = options;
  metadata.usesHeap = anyStatement(program, [](const program::Statement& each) { return each.op == Op::New; });
  for (const program::Class& declared : program.classes) metadata.classes.add(layoutOf(declared));
}

bool needsInterpreter(const program::Program& program) {
  return anyStatement(program,
                      [](const program::Statement& each) { return mayResumeAt(each) || each.op == Op::Throw; });
}

CodeRecord takeRecord(Job& job) {
  const emit::FrameLayout& frame = *job.frame;
  CodeRecord record = {.frameSize = frame.frameSize,
                       .realignsStack = frame.realignsStack(),
                       .call = job.lir.call,
                       .table = std::move(job.safepoints)};
  for (const auto* slots : {&frame.pushed, &frame.savedVectors}) {
    for (const lir::SlotId slot : *slots)
      record.saved.push_back({job.lir.slots[slot].saved, static_cast<uint32_t>(frame.offsets[slot])});
  }
  for (const lir::SlotId slot : job.lir.slots.ids()) {
    if (job.lir.slots[slot].role == SlotRole::Home) record.resultAddressOffset = frame.offsets[slot];
  }
  return record;
}

object::Function takeFunction(Job& job) {
  amd64::MachineCode& machine = job.code.machine;
  return {.name = std::string(job.source().name),
          .alignment = machine.alignment,
          .code = std::move(machine.code),
          .data = std::move(machine.data),
          .dataOffset = machine.dataOffset,
          .relocations = relocationsOf(machine),
          .frame = measuresOf(*job.frame, job.lir),
          .instructionOffsets = std::move(machine.instructionOffsets),
          .lines = std::move(job.code.lines)};
}

}  // namespace spillway::pipeline
