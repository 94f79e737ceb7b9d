#include "core/inspect/code/report.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/compile/listing.h"
#include "core/inspect/code/frame_report.h"
#include "core/meta/runtime_entry.h"

namespace spillway {
namespace {

using emit::Provenance;
using emit::Purpose;
using lir::Opcode;

IdMap<VariableId, VariableReport> reportOnVariables(const program::Function& function,
                                                    const program::Program& program) {
  IdMap<VariableId, VariableReport> variables;
  for (const program::Variable& variable : function.variables) {
    const std::string length = variable.isStackArray ? fmt::format("[{}]", variable.length) : "";
    variables.add({std::string(variable.name), program.nameOf(variable.type) + length});
  }
  for (const program::Assignee& parameter : function.parameterPool)
    variables[parameter.variable].mentions.push_back(parameter.span);
  for (const program::Statement& statement : function.statements) {
    if (statement.result.exists()) variables[statement.result.variable].mentions.push_back(statement.result.span);
  }
  for (const program::Operand& operand : function.operandPool) {
    if (operand.isVariable()) variables[operand.variable].mentions.push_back(operand.span);
  }
  for (VariableReport& variable : variables) {
    std::sort(variable.mentions.begin(), variable.mentions.end(), [](Span a, Span b) { return a.offset < b.offset; });
  }
  return variables;
}

std::string_view rareCaseOf(Opcode opcode) {
  switch (opcode) {
    case Opcode::GuardedDivide:
      return "dividing by -1";
    case Opcode::FloatMinMax:
      return "equal, or NaN";
    case Opcode::TruncateFloat:
      return "out of range";
    default:
      return "2^63 or more";
  }
}

/// What an instruction does with a slot, if that is there for a value that goes by address.
std::string_view noteOnPassing(const lir::Slot& slot, bool takesAddress) {
  if (slot.passed == Passed::Copy) return takesAddress ? "the copy's address" : "copy the argument";
  if (slot.passed == Passed::Result) return takesAddress ? "the result's address" : "fetch the result";
  return slot.role == SlotRole::Home ? "keep the result's address" : "";
}

std::optional<Counter> counterRaisedFor(Purpose purpose) {
  if (purpose == Purpose::CountSequential) return Counter::TlabSeqInit;
  if (purpose == Purpose::CountLoop) return Counter::TlabLoopInit;
  return purpose == Purpose::CountBulk ? std::optional(Counter::TlabBulkInit) : std::nullopt;
}

class Reporter {
 public:
  Reporter(const Compilation& compilation, FunctionId id)
      : compilation_(compilation),
        id_(id),
        source_(compilation.program().functions[id]),
        compiled_(compilation.stagesOf(id)),
        lir_(compiled_.stages->lir) {}

  FunctionReport run(decode::Syntax syntax) {
    const amd64::MachineCode& machine = compiled_.code.machine;
    report_.name = source_.name;
    report_.firstLine = source_.line;
    report_.lastLine = source_.statements.back().line;
    addVariables();
    report_.remarks = compilation_.describe(id_).remarks;
    report_.nodeSize = compilation_.nodeSizeOf(id_);
    report_.code = machine.code;
    report_.data = machine.data;
    report_.dataOffset = machine.dataOffset;
    report_.frame = reportOnFrame(compiled_, compilation_.options());
    addSignature();
    for (decode::Instruction& decoded : decodeFunction(compilation_, id_, syntax)) addInstruction(std::move(decoded));
    addLabels();
    addSafepoints();
    explainJumpsToRareCases();
    return std::move(report_);
  }

 private:
  void addVariables() {
    const program::Program& program = compilation_.program();
    std::map<FunctionId, IdMap<VariableId, VariableReport>> written;
    for (const ssa::Variable& variable : compiled_.stages->optimised.variables) {
      const auto [entry, isNew] = written.try_emplace(variable.function);
      if (isNew) entry->second = reportOnVariables(program.functions[variable.function], program);
      report_.variables.add(entry->second[variable.original]);
    }
  }

  void addSignature() {
    const std::span<const program::Assignee> parameters = source_.ownParameters();
    for (size_t i = 0; i < parameters.size(); ++i) {
      const lir::Location location = lir_.parameters[i];
      report_.parameters.push_back({report_.variables[parameters[i].variable].name, describeParameter(compiled_, i)});
      if (location.isSlot() && !lir_.call.arguments[i].isByAddress && !compiled_.frame.realignsStack())
        report_.parameters.back().offset = compiled_.frame.offsets[location.slot()];
    }
    report_.result = describeResult(compiled_);
  }

  void addInstruction(decode::Instruction decoded) {
    const size_t number = report_.instructions.size();
    const Provenance& provenance = compiled_.code.provenance[number];
    InstructionReport& instruction = report_.instructions.emplace_back();
    instruction.offset = compiled_.code.machine.instructionOffsets[number];
    instruction.length = decoded.length;
    instruction.text = std::move(decoded.text);
    instruction.line = compiled_.code.lines[number];
    instruction.note = noteOn(provenance);
    instruction.variables = variablesOf(provenance);
    instruction.raises = counterRaisedFor(provenance.purpose);
    if (decoded.target && opcodeOf(provenance) != Opcode::Call)
      instruction.target = compiled_.instructionAt(static_cast<uint32_t>(*decoded.target));
    if (provenance.slot != kNo<lir::SlotId> && lir_.slots[provenance.slot].size() > 0) {
      instruction.slot = findSlot(report_.frame.slots, compiled_.frame.offsets[provenance.slot]);
      instruction.incoming = findSlot(report_.frame.incoming, compiled_.frame.offsets[provenance.slot]);
    } else if (opcodeOf(provenance) == Opcode::Return && provenance.purpose == Purpose::Plain &&
               provenance.part == emit::Part::Body) {
      instruction.slot = static_cast<uint32_t>(report_.frame.slots.size() - 1);
    }
  }

  Opcode opcodeOf(const Provenance& provenance) const { return lir_.instructions[provenance.instruction].opcode; }

  // Blocks that have no code share a place, and it takes the name of the last.
  void addLabels() {
    for (const lir::BlockId block : lir_.blocks.ids()) {
      const std::string_view label = lir_.blocks[block].label;
      if (!label.empty()) report_.instructions[compiled_.code.blockStarts[block]].label = label;
    }
  }

  // The runtime raises these two counters itself.
  void addSafepoints() {
    report_.safepoints = reportOnSafepoints(compilation_, id_);
    for (uint32_t i = 0; i < report_.safepoints.size(); ++i) {
      const SafepointKind kind = report_.safepoints[i].kind;
      InstructionReport& call = report_.instructions[report_.safepoints[i].instruction];
      call.safepoint = i;
      if (kind == SafepointKind::Allocation) call.raises = Counter::Stub;
      if (kind == SafepointKind::Guard || kind == SafepointKind::Deopt) call.raises = Counter::Deopts;
      if (kind == SafepointKind::Throw) call.note = "throw";
    }
  }

  void explainJumpsToRareCases() {
    for (InstructionReport& jump : report_.instructions) {
      const bool leavesUsualPath =
          jump.target && jump.note.empty() && compiled_.code.provenance[*jump.target].purpose == Purpose::RareCase;
      if (leavesUsualPath) jump.note = report_.instructions[*jump.target].note + "?";
    }
  }

  std::string noteOn(const Provenance& provenance) const {
    const lir::Instruction& instruction = lir_.instructions[provenance.instruction];
    switch (provenance.purpose) {
      case Purpose::SaveRegister:
        return fmt::format("save {}", nameOf(lir_.slots[provenance.slot].saved));
      case Purpose::RestoreRegister:
        return fmt::format("restore {}", nameOf(lir_.slots[provenance.slot].saved));
      case Purpose::SetFramePointer:
        return "set frame pointer";
      case Purpose::Probe:
        return "probe the stack";
      case Purpose::AllocateFrame:
        return "make the frame";
      case Purpose::AlignStack:
        return fmt::format("align rsp to {}", compiled_.frame.stackAlignment);
      case Purpose::FreeFrame:
        return "drop the frame";
      case Purpose::Spill:
        return noteOnMove("spill", provenance);
      case Purpose::Reload:
        return noteOnMove(lir_.slots[provenance.slot].role == SlotRole::Argument ? "load" : "reload", provenance);
      case Purpose::Move:
        return noteOnMove("move", provenance);
      case Purpose::Park:
        return provenance.moved == kNo<lir::VReg> ? "borrow a register" : noteOnMove("park", provenance);
      case Purpose::RareCase:
        return std::string(rareCaseOf(instruction.opcode));
      case Purpose::BumpPointer:
        return "bump the TLAB's top";
      case Purpose::WriteHeader:
        return "write the header";
      case Purpose::ZeroBody:
        return "zero the body";
      case Purpose::CountSequential:
      case Purpose::CountLoop:
      case Purpose::CountBulk:
        return fmt::format("count {}", nameOf(*counterRaisedFor(provenance.purpose)));
      case Purpose::AllocationStub:
        return "the TLAB is full";
      case Purpose::Deoptimise:
        return "deoptimise";
      case Purpose::AlignLoop:
        return "align the loop";
      case Purpose::Trap:
      case Purpose::Plain:
        break;
    }
    if (instruction.opcode == Opcode::Guard && provenance.part == emit::Part::Body) return "guard";
    if (provenance.slot != kNo<lir::SlotId> && instruction.opcode == Opcode::Machine)
      return std::string(noteOnPassing(lir_.slots[provenance.slot], instruction.mnemonic == amd64::Mnemonic::Lea));
    const bool entersRuntime = instruction.opcode == Opcode::CallRuntime || instruction.opcode == Opcode::TrapIf;
    return entersRuntime && provenance.part == emit::Part::Body ? std::string(nameOf(instruction.runtimeEntry())) : "";
  }

  std::string noteOnMove(std::string_view verb, const Provenance& provenance) const {
    const VariableId variable = lir_.vregs[provenance.moved].variable;
    return variable == kNo<VariableId> ? std::string(verb)
                                       : fmt::format("{} {}", verb, report_.variables[variable].name);
  }

  std::vector<VariableId> variablesOf(const Provenance& provenance) const {
    std::vector<VariableId> variables;
    const auto add = [&](VariableId variable) {
      if (variable != kNo<VariableId> && std::find(variables.begin(), variables.end(), variable) == variables.end())
        variables.push_back(variable);
    };
    const lir::Instruction& instruction = lir_.instructions[provenance.instruction];
    if (provenance.moved != kNo<lir::VReg>) add(lir_.vregs[provenance.moved].variable);
    if (provenance.slot != kNo<lir::SlotId>) add(lir_.slots[provenance.slot].variable);
    const bool isOwnWork = provenance.part == emit::Part::Body &&
                           (provenance.purpose == Purpose::Plain || provenance.purpose >= Purpose::RareCase);
    for (const lir::Operand& operand : lir_.operandsOf(instruction)) {
      // The copy into a two-address instruction's register is also where its result starts.
      const bool startsHere = provenance.part == emit::Part::MovesBefore && provenance.to == tiedPlaceOf(instruction) &&
                              operand.access != lir::Access::Use;
      if ((isOwnWork && operand.constraint != lir::Constraint::Kept) || startsHere)
        add(lir_.vregs[operand.vreg].variable);
    }
    return variables;
  }

  lir::Location tiedPlaceOf(const lir::Instruction& instruction) const {
    const std::span<const lir::Operand> operands = lir_.operandsOf(instruction);
    const bool isTied = operands.size() > 1 && operands[1].constraint == lir::Constraint::Tied;
    return isTied ? compiled_.stages->allocation.operands[instruction.operands.first] : lir::Location();
  }

  const Compilation& compilation_;
  FunctionId id_;
  const program::Function& source_;
  const CompiledFunction& compiled_;
  const lir::Function& lir_;
  FunctionReport report_;
};

}  // namespace

FunctionReport reportOn(const Compilation& compilation, FunctionId function, decode::Syntax syntax) {
  return Reporter(compilation, function).run(syntax);
}

}  // namespace spillway
