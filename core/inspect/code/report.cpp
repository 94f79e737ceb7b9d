#include "core/inspect/code/report.h"

#include <algorithm>
#include <utility>

#include "core/compile/listing.h"
#include "core/compile/stages.h"
#include "core/decode/decoded.h"
#include "core/inspect/code/annotator.h"

namespace spillway::inspect {
namespace {

class FunctionReporter {
 public:
  FunctionReporter(const Compilation& compilation, FunctionId id)
      : compilation_(compilation),
        id_(id),
        code_(compilation.function(id)),
        compiled_(compilation.stagesOf(id)),
        lir_(compiled_.stages->lir),
        tenures_(compilation, id),
        annotator_(compilation, id, tenures_) {}

  FunctionReport run(decode::Syntax syntax) {
    const program::Program& program = compilation_.program();
    const program::Function& source = program.functions[id_];
    report_ = {.name = code_.name,
               .firstLine = program.lineOf(source.position),
               .lastLine = program.lineOf(source.statements.back().position),
               .variables = tenures_.variables(),
               .signature = signatureOf(compilation_, id_),
               .nodeSize = compilation_.nodeSizeOf(id_),
               .code = code_.code,
               .data = code_.data,
               .dataOffset = code_.dataOffset,
               .contents = reportOnData(compilation_, id_),
               .spills = reportOnSpills(compilation_, id_, tenures_),
               .safepoints = reportOnSafepoints(compilation_, id_),
               .remarks = compilation_.describe(id_).remarks};
    report_.frame = reportOnFrame(compilation_, id_, tenures_, report_.spills);
    report_.instructions.reserve(code_.instructionOffsets.size());
    for (decode::Instruction& decoded : decodeFunction(compilation_, id_, syntax)) addInstruction(std::move(decoded));
    addLabels();
    markSafepoints();
    explainJumpsToRareCases();
    return std::move(report_);
  }

 private:
  void addInstruction(decode::Instruction decoded) {
    const auto number = static_cast<uint32_t>(report_.instructions.size());
    const emit::Provenance& provenance = compiled_.code.provenance[number];
    const lir::Opcode opcode = lir_.instructions[provenance.instruction].opcode;
    InstructionReport& instruction = report_.instructions.emplace_back();
    instruction.offset = code_.instructionOffsets[number];
    instruction.length = decoded.length;
    instruction.text = std::move(decoded.text);
    instruction.line = code_.lines[number];
    instruction.function = id_;
    instruction.note = annotator_.noteOn(number);
    instruction.variables = variablesOf(provenance);
    if (const Counter* counter = std::get_if<Counter>(&instruction.note.duty)) instruction.raises = *counter;
    if (decoded.target && opcode != lir::Opcode::Call)
      instruction.target = code_.instructionAt(static_cast<uint32_t>(*decoded.target));
    if (provenance.slot != kNo<lir::SlotId> && lir_.slots[provenance.slot].size() > 0) {
      instruction.slot = findSlot(report_.frame.slots, compiled_.frame.offsets[provenance.slot]);
      instruction.incoming = findSlot(report_.frame.incoming, compiled_.frame.offsets[provenance.slot]);
    } else if (opcode == lir::Opcode::Return && provenance.purpose == emit::Purpose::Plain &&
               provenance.part == emit::Part::Body) {
      instruction.slot = static_cast<uint32_t>(report_.frame.slots.size() - 1);
    }
  }

  // Blocks that have no code share a place, and it takes the name of the last.
  void addLabels() {
    for (const lir::BlockId block : lir_.blocks.ids()) {
      const std::string_view label = lir_.blocks[block].label;
      if (!label.empty()) report_.instructions[compiled_.code.blockStarts[block]].label = label;
    }
  }

  // The runtime raises these two counters itself.
  void markSafepoints() {
    for (uint32_t i = 0; i < report_.safepoints.size(); ++i) {
      const SafepointKind kind = report_.safepoints[i].kind;
      InstructionReport& call = report_.instructions[report_.safepoints[i].instruction];
      call.safepoint = i;
      if (kind == SafepointKind::Allocation) call.raises = Counter::Stub;
      if (kind == SafepointKind::Guard || kind == SafepointKind::Deopt) call.raises = Counter::Deopts;
      if (kind == SafepointKind::Throw) call.note.duty = Chore::Throw;
    }
  }

  void explainJumpsToRareCases() {
    for (InstructionReport& jump : report_.instructions) {
      if (!jump.target || !jump.note.empty()) continue;
      if (const RareCase* rare = std::get_if<RareCase>(&report_.instructions[*jump.target].note.duty))
        jump.note.duty = RareCase{rare->is, true};
    }
  }

  std::vector<VariableId> variablesOf(const emit::Provenance& provenance) const {
    std::vector<VariableId> variables;
    const auto add = [&](VariableId variable) {
      if (variable != kNo<VariableId> && std::find(variables.begin(), variables.end(), variable) == variables.end())
        variables.push_back(variable);
    };
    const lir::Instruction& instruction = lir_.instructions[provenance.instruction];
    if (provenance.moved != kNo<lir::VReg>) add(lir_.vregs[provenance.moved].variable);
    if (provenance.slot != kNo<lir::SlotId>) add(lir_.slots[provenance.slot].variable);
    const bool isOwnWork = provenance.part == emit::Part::Body && (provenance.purpose == emit::Purpose::Plain ||
                                                                   provenance.purpose >= emit::Purpose::RareCase);
    for (const lir::Operand& operand : lir_.operandsOf(instruction)) {
      if (isOwnWork && operand.constraint != lir::Constraint::Kept) add(lir_.vregs[operand.vreg].variable);
    }
    return variables;
  }

  const Compilation& compilation_;
  FunctionId id_;
  const object::Function& code_;
  const CompiledFunction& compiled_;
  const lir::Function& lir_;
  Tenures tenures_;
  Annotator annotator_;
  FunctionReport report_;
};

}  // namespace

std::string_view FunctionReport::mnemonicOf(const InstructionReport& instruction) const {
  return decode::decodeFirst(bytesOf(instruction))->mnemonic();
}

FunctionReport reportOn(const Compilation& compilation, FunctionId function, decode::Syntax syntax) {
  return FunctionReporter(compilation, function).run(syntax);
}

}  // namespace spillway::inspect
