#include "core/compile/packaging.h"

#include <algorithm>

#include "core/program/declarations.h"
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
          .accessesCallerFrame = frame.accessesCallerFrame,
          .growsStack = frame.growsStack};
}

object::Item itemOf(DataId id, const program::Program& program) {
  const program::Data& data = program.data[id];
  object::Item item = {nameOf(Symbol(id), program), data.isConstant, data.size, data.alignment, data.bytes};
  for (const program::Data::Address& address : data.addresses)
    item.relocations.push_back({address.offset, address.symbol, address.addend, 0, Relocation::kAddress64});
  item.relocations.insert(item.relocations.end(), data.relocations.begin(), data.relocations.end());
  item.followsPrevious = data.followsPrevious;
  return item;
}

bool isOfLibrary(Symbol symbol) { return symbol.is() == Symbol::Is::Library; }

// Relocations would not tell, since some statements are left to the interpreter.
bool usesLibrary(const program::Program& program) {
  for (const program::Function& function : program.functions) {
    for (const program::Operand& operand : function.operandPool) {
      if (operand.isSymbol() && isOfLibrary(operand.symbol())) return true;
    }
  }
  for (const program::Data& data : program.data) {
    for (const program::Data::Address& address : data.addresses) {
      if (isOfLibrary(address.symbol)) return true;
    }
  }
  return false;
}

bool mayMisbehave(const program::Program& program) {
  const auto isUnchecked = [](const program::Statement& each) {
    return usesRawMemory(each.op) || each.op == Op::Addr || each.op == Op::Release || each.op == Op::LeaveUnset ||
           each.op == Op::CallAt || each.op == Op::Tail;
  };
  const auto hasUncheckedSlot = [](const program::Function& function) {
    return std::any_of(function.variables.begin(), function.variables.end(), [](const program::Variable& variable) {
      return variable.slot.startsUnset || variable.slot.hasRunTimeLength;
    });
  };
  return anyStatement(program, isUnchecked) ||
         std::any_of(program.functions.begin(), program.functions.end(), hasUncheckedSlot);
}

bool anyParameter(const program::Program& program, bool (*holds)(Type)) {
  for (const program::Function& function : program.functions) {
    for (const program::Assignee& parameter : function.ownParameters()) {
      if (holds(function.typeOf(parameter))) return true;
    }
  }
  return false;
}

}  // namespace

void addWholeProgram(object::Object& object, const program::Program& program, const Options& options) {
  Metadata& metadata = object.metadata;
  metadata.options = options;
  metadata.usesHeap = anyStatement(program, [](const program::Statement& each) { return each.op == Op::New; }) ||
                      anyParameter(program, isArrayOfScalars);
  metadata.takesPointers = anyParameter(program, isPointer);
  metadata.hasAssembly = program.hasAssembly();
  metadata.mayMisbehave = metadata.hasAssembly || mayMisbehave(program);
  metadata.usesLibrary = metadata.hasAssembly || usesLibrary(program);
  for (const FunctionId id : program.functions.ids()) metadata.functions[id].file = indexOf(program.fileOf(id));
  for (const program::Class& declared : program.classes) metadata.classes.add(layoutOf(declared));
  for (const DataId id : program.data.ids()) object.items.add(itemOf(id, program));
}

bool needsInterpreter(const program::Program& program) {
  return anyStatement(program,
                      [](const program::Statement& each) { return mayResumeAt(each) || each.op == Op::Throw; });
}

CodeRecord takeRecord(Job& job) {
  const emit::FrameLayout& frame = *job.frame;
  CodeRecord record = {.frameSize = frame.frameSize,
                       .realignsStack = frame.movesRsp(),
                       .call = job.lir.call,
                       .table = std::move(job.safepoints)};
  for (const auto* slots : {&frame.pushed, &frame.savedVectors}) {
    for (const lir::SlotId slot : *slots)
      record.saved.push_back({job.lir.slots[slot].saved, static_cast<uint32_t>(frame.offsets[slot])});
  }
  const auto offsetOf = [&](lir::SlotId slot) {
    return slot == kNo<lir::SlotId> ? 0 : static_cast<uint32_t>(frame.offsets[slot]);
  };
  record.resultAddressOffset = offsetOf(job.lir.keptResultAddress);
  record.saveAreaOffset = offsetOf(job.lir.saveArea);
  return record;
}

object::Function takeFunction(Job& job) {
  amd64::MachineCode& machine = job.code.machine;
  return {.name = std::string(job.source().name),
          .alignment = machine.alignment,
          .code = std::move(machine.code),
          .data = std::move(machine.data),
          .dataOffset = machine.dataOffset,
          .relocations = std::move(machine.relocations),
          .frame = measuresOf(*job.frame, job.lir),
          .instructionOffsets = std::move(machine.instructionOffsets),
          .lines = std::move(job.code.lines)};
}

}  // namespace spillway::pipeline
