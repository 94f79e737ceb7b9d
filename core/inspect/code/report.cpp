#include "core/inspect/code/report.h"

#include <algorithm>
#include <utility>

#include "core/compile/listing.h"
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
        table_(compilation.describe(id).locations),
        namer_(compilation, id),
        annotator_(compilation, id, namer_) {}

  FunctionReport run(decode::Syntax syntax) {
    const program::Program& program = compilation_.program();
    const program::Function& source = program.functions[id_];
    report_ = {.name = code_.name,
               .file = program.fileOf(source.position),
               .firstLine = program.lineOf(source.position),
               .lastLine = program.lineOf(source.lastPosition()),
               .variables = namer_.variables(),
               .signature = signatureOf(compilation_, id_),
               .nodeSize = compilation_.nodeSizeOf(id_),
               .isAssembly = source.isAssembly(),
               .code = code_.code,
               .data = code_.data,
               .dataOffset = code_.dataOffset,
               .contents = reportOnData(compilation_, id_),
               .spills = reportOnSpills(compilation_, id_, namer_),
               .safepoints = reportOnSafepoints(compilation_, id_),
               .remarks = compilation_.describe(id_).remarks};
    report_.frame = reportOnFrame(compilation_, id_, namer_, report_.spills);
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
    const object::Instruction& described = table_.instructions[number];
    InstructionReport& instruction = report_.instructions.emplace_back();
    instruction.offset = code_.instructionOffsets[number];
    instruction.length = decoded.length;
    instruction.text = std::move(decoded.text);
    instruction.line = code_.lines[number];
    if (const program::Upstream* origin = compilation_.program().upstreamOf(instruction.line))
      instruction.upstream = *origin;
    instruction.function = table_.frames[described.site.frame].function;
    if (!report_.isAssembly) instruction.note = annotator_.noteOn(number);
    instruction.variables = variablesOf(described, instruction.note);
    if (const Counter* counter = std::get_if<Counter>(&instruction.note.duty)) instruction.raises = *counter;
    instruction.isData = isData(compilation_, id_, number);
    if (decoded.target && staysInFunction(number, *decoded.target))
      instruction.target = code_.instructionAt(static_cast<uint32_t>(*decoded.target));
    if (described.slot != kNo<object::SlotId> && table_.slots[described.slot].size() > 0) {
      instruction.slot = findSlot(report_.frame.slots, table_.slots[described.slot].offset);
      instruction.incoming = findSlot(report_.frame.incoming, table_.slots[described.slot].offset);
    } else if (described.purpose == object::Purpose::Return && !report_.isAssembly) {
      instruction.slot = static_cast<uint32_t>(report_.frame.slots.size() - 1);
    }
  }

  // Assembly may also jump into the middle of an instruction, or of its data, where the listing has no row.
  bool staysInFunction(uint32_t number, int64_t target) const {
    if (!report_.isAssembly) return relocationsOf(code_, number).empty();
    if (table_.instructions[number].purpose == object::Purpose::Call || target < 0) return false;
    const std::vector<uint32_t>& offsets = code_.instructionOffsets;
    return std::binary_search(offsets.begin(), offsets.end(), target) &&
           !isData(compilation_, id_, code_.instructionAt(static_cast<uint32_t>(target)));
  }

  // Blocks that have no code share a place, and it takes the name of the last.
  void addLabels() {
    for (const object::Label& label : table_.labels) report_.instructions[label.instruction].label = label.name;
  }

  // The runtime raises these two counters itself.
  void markSafepoints() {
    for (uint32_t i = 0; i < report_.safepoints.size(); ++i) {
      const SafepointKind kind = report_.safepoints[i].kind;
      InstructionReport& call = report_.instructions[report_.safepoints[i].instruction];
      call.safepoint = i;
      if (kind == SafepointKind::Allocation) call.raises = Counter::Stub;
      if (kind == SafepointKind::Guard || kind == SafepointKind::Deopt) call.raises = Counter::Deopts;
      if (kind == SafepointKind::Throw) call.note.duty = Throwing();
    }
  }

  void explainJumpsToRareCases() {
    for (InstructionReport& jump : report_.instructions) {
      if (!jump.target || !jump.note.empty()) continue;
      const object::Purpose there = table_.instructions[*jump.target].purpose;
      if (isRareCase(there)) jump.note.duty = TestFor{there};
    }
  }

  // A move also concerns the variable that is yet to be given its value.
  std::vector<LocalId> variablesOf(const object::Instruction& instruction, const Note& note) const {
    std::vector<LocalId> variables(table_.localsOf(instruction).begin(), table_.localsOf(instruction).end());
    if (!note.transfer) return variables;
    for (const VariableName& holder : note.transfer->holders.variables) {
      if (std::find(variables.begin(), variables.end(), holder.id) == variables.end()) variables.push_back(holder.id);
    }
    return variables;
  }

  const Compilation& compilation_;
  FunctionId id_;
  const object::Function& code_;
  const object::Locations& table_;
  ValueNamer namer_;
  Annotator annotator_;
  FunctionReport report_;
};

}  // namespace

std::string_view FunctionReport::mnemonicOf(const InstructionReport& instruction) const {
  return instruction.isData ? ".byte" : decode::decodeFirst(bytesOf(instruction))->mnemonic();
}

FunctionReport reportOn(const Compilation& compilation, FunctionId function, decode::Syntax syntax) {
  return FunctionReporter(compilation, function).run(syntax);
}

}  // namespace spillway::inspect
