#include "core/render/gas.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/compile/listing.h"
#include "core/engines/run.h"
#include "core/inspect/code/report.h"
#include "core/meta/runtime_entry.h"
#include "core/program/options.h"
#include "core/program/reach.h"
#include "core/render/gas_data.h"
#include "core/render/listing.h"

namespace spillway::render {
namespace {

constexpr std::string_view kIntelDirective = ".intel_syntax noprefix";

std::string_view managedDeedAt(SafepointKind kind) {
  if (kind == SafepointKind::Allocation) return "allocates";
  if (kind == SafepointKind::Collect) return "collects";
  return kind == SafepointKind::Throw ? "throws" : "may deoptimise";
}

std::optional<Failure> whyManaged(const Compilation& compilation, FunctionId id,
                                  const inspect::FunctionReport& report) {
  const program::Program& program = compilation.program();
  const auto refusal = [&](std::string_view deed) {
    return Failure{
        fmt::format("{} {}, so it needs the managed runtime, which assembly cannot have", inQuotes(report.name), deed)};
  };
  for (const inspect::SafepointReport& safepoint : report.safepoints) {
    const Line line = compilation.function(id).lines[safepoint.instruction];
    if (safepoint.kind != SafepointKind::Call)
      return refusal(fmt::format("{} on line {}", managedDeedAt(safepoint.kind), program.nameOf(line)));
  }
  const Prototype prototype = program.functions[id].prototype();
  const auto isOfClass = [](const PassedType& passed) { return isClass(innermostOf(passed.type)); };
  if (isOfClass(prototype.result) || std::any_of(prototype.parameters.begin(), prototype.parameters.end(), isOfClass))
    return refusal("takes or gives an object");
  return std::nullopt;
}

/// Writes one function. Every label must be made before any function is written, since they may name each other's.
class GasFunction {
 public:
  GasFunction(const Compilation& compilation, FunctionId id, GasNames& names)
      : compilation_(compilation),
        id_(id),
        code_(compilation.function(id)),
        report_(inspect::reportOn(compilation, id)),
        names_(names) {}

  std::optional<Failure> whyNot() const { return whyManaged(compilation_, id_, report_); }

  void makeLabels() {
    for (const inspect::InstructionReport& instruction : report_.instructions) {
      if (!instruction.label.empty()) names_.label(id_, instruction.offset, instruction.label);
    }
    for (const inspect::InstructionReport& instruction : report_.instructions) {
      if (instruction.target && *instruction.target > 0)
        names_.label(id_, code_.instructionOffsets[*instruction.target]);
    }
    for (const inspect::ConstantReport& constant : report_.contents.constants) {
      const bool isText = constant.laneType == Type::None;
      Constant& kept = constants_[constant.bytes.first - (isText ? uint32_t{sizeof(uint32_t)} : 0)];
      kept.lanes = constant.laneType;
    }
    for (const object::JumpTable& table : report_.contents.jumpTables) {
      constants_[table.dataOffset].table = &table;
      for (const object::Label& entry : table.entries)
        names_.label(id_, code_.instructionOffsets[entry.instruction], entry.name);
    }
    for (const auto& [offset, constant] : constants_)
      names_.label(id_, code_.dataOffset + offset, constant.table != nullptr ? "table" : "constant");
  }

  std::string write(decode::Syntax syntax) const {
    const std::string name = names_.of(id_);
    std::string text = '\n' + header();
    if (!source().isLocal) text += gasLine(".globl " + name);
    if (!isPart()) text += gasLine(fmt::format(".type {}, @function", name));
    if (!code_.followsPrevious) text += gasAlignment(code_.alignment);
    text += name + ":\n";
    for (uint32_t number = 0; number < report_.instructions.size(); ++number) {
      if (const std::string* label = names_.labelAt(id_, code_.instructionOffsets[number])) text += *label + ":\n";
      text += rowOf(number, syntax);
    }
    return text + constants();
  }

 private:
  struct Constant {
    Type lanes = Type::None;  // none for a text, which has its length before it
    const object::JumpTable* table = nullptr;
  };

  const program::Function& source() const { return compilation_.program().functions[id_]; }
  bool isPart() const {
    return source().isAssembly() && source().machineCode->role == program::MachineCode::Role::Part;
  }

  // A struct has no literal, so no claim calls such a function, and its callers know its types.
  std::string header() const {
    const program::Program& program = compilation_.program();
    if (source().isUntyped() || whyNotCallable(source())) return "";
    std::vector<std::string> parameters;
    for (const inspect::ParameterReport& parameter : report_.signature.parameters) {
      const Type type = parameter.passage.type.type;
      parameters.push_back(fmt::format("{}: {}", parameter.name, program.nameOf(type)));
    }
    if (source().isVariadic) parameters.emplace_back("...");
    const Type result = source().resultType;
    return fmt::format("#: func {}({}){}\n", names_.of(id_), fmt::join(parameters, ", "),
                       result == Type::None ? "" : " -> " + program.nameOf(result));
  }

  bool isPadding(uint32_t number) const {
    const auto& instructions = compilation_.describe(id_).locations.instructions;
    return number < instructions.size() && instructions[number].purpose == object::Purpose::AlignLoop;
  }

  std::string rowOf(uint32_t number, decode::Syntax syntax) const {
    const inspect::InstructionReport& instruction = report_.instructions[number];
    if (instruction.isData) return dataRow(number);
    if (isPadding(number)) return isPadding(number + 1) ? "" : paddingUpTo(instruction.offset + instruction.length);
    std::vector<decode::FieldName> fields;
    for (const Relocation& relocation : relocationsOf(code_, number))
      fields.push_back({relocation.offset, names_.of(relocation.target, relocation.addend)});
    const decode::Instruction plain = *decode::instructionAt(code_.code, instruction.offset, syntax);
    if (const std::optional<int64_t> target = plain.target ? plain.target : plain.ripTarget; target && fields.empty())
      fields.push_back({plain.distanceOffset, names_.of(id_, *target)});
    return gasLine(decode::instructionAt(code_.code, instruction.offset, syntax, fields)->text,
                   textOf(instruction.note));
  }

  // An address may lie across two rows, so all data up to the next label is written with its first row.
  std::string dataRow(uint32_t number) const {
    const auto goesOn = [&](size_t row) {
      return row > 0 && row < report_.instructions.size() && report_.instructions[row].isData &&
             report_.instructions[row - 1].isData && names_.labelAt(id_, code_.instructionOffsets[row]) == nullptr;
    };
    if (goesOn(number)) return "";
    Slice run = {code_.instructionOffsets[number], report_.instructions[number].length};
    for (size_t row = number + 1; goesOn(row); ++row) run.count += report_.instructions[row].length;
    return gasBytes(code_.code, run, code_.relocations, Type::I8, names_.of(id_), names_);
  }

  std::string paddingUpTo(uint32_t end) const {
    constexpr uint32_t kCacheLine = 64;
    const uint64_t bits = (compilation_.addressOf(id_) + end) | (source().isAssembly() ? kCacheLine : code_.alignment);
    return gasAlignment(static_cast<uint32_t>(bits & (0 - bits)));
  }

  std::string constants() const {
    if (constants_.empty()) return "";
    const uint32_t bits = (code_.dataOffset + constants_.begin()->first) | code_.alignment;
    std::string text = gasLine(".section .rodata") + gasAlignment(bits & (0 - bits));
    for (auto each = constants_.begin(); each != constants_.end(); ++each) {
      const size_t end = std::next(each) == constants_.end() ? code_.data.size() : std::next(each)->first;
      const std::string& label = *names_.labelAt(id_, code_.dataOffset + each->first);
      text +=
          label + ":\n" + rowsOf(each->second, label, std::span(code_.data).subspan(each->first, end - each->first));
    }
    return text + gasLine(".text");
  }

  std::string rowsOf(const Constant& constant, const std::string& label, std::span<const uint8_t> bytes) const {
    if (constant.lanes != Type::None) return gasBytes(bytes, constant.lanes);
    if (constant.table == nullptr)
      return gasBytes(bytes.first(sizeof(uint32_t)), Type::I32) + gasBytes(bytes.subspan(sizeof(uint32_t)));
    std::string text;
    for (const object::Label& entry : constant.table->entries)
      text += gasLine(fmt::format(".long {} - {}", names_.of(id_, code_.instructionOffsets[entry.instruction]), label));
    return text + gasBytes(bytes.subspan(constant.table->entries.size() * inspect::kJumpTableEntrySize));
  }

  const Compilation& compilation_;
  FunctionId id_;
  const object::Function& code_;
  inspect::FunctionReport report_;
  GasNames& names_;
  std::map<uint32_t, Constant> constants_;  // by their offsets in the data
};

/// Those that bear on a run of assembly.
std::string optionsLineOf(const Options& options) {
  std::string settings;
  for (const program::OptionInfo& option : program::optionTable()) {
    const bool bearsOnRun = option.name == "abi" || option.name == "cpu" || option.name == "heap";
    if (bearsOnRun && option.get(options) != option.get(Options()))
      settings += fmt::format(" {}={}", option.name, option.textIn(options));
  }
  return settings.empty() ? "" : fmt::format("#: options{}\n", settings);
}

std::string declarationsOfRuntime(const Compilation& compilation, std::span<const FunctionId> functions) {
  std::set<uint32_t> entries;
  for (const FunctionId id : functions) {
    for (const Relocation& relocation : compilation.function(id).relocations) {
      if (relocation.target.is() == Symbol::Is::Runtime) entries.insert(relocation.target.index());
    }
  }
  std::string text =
      entries.empty() ? "" : "\n# Spillway's runtime has these. With another linker, a trap jumps to null.\n";
  for (const uint32_t index : entries) {
    const Symbol stub = {Symbol::Is::Runtime, index};
    const bool isDispensable = stub == kAllStubs || neverReturns(static_cast<RuntimeEntry>(index));
    text += gasLine(fmt::format("{} {}", isDispensable ? ".weak" : ".extern", compilation.nameOf(stub)));
  }
  return text;
}

std::map<uint64_t, std::span<const uint8_t>> rowsOfPasted(const decode::PastedBytes& pasted) {
  std::map<uint64_t, std::span<const uint8_t>> rows;
  uint64_t address = 0;
  for (const decode::ByteRun& run : pasted.runs) {
    address = std::max(address, run.address.value_or(0));
    for (std::span<const uint8_t> rest = run.bytes; !rest.empty();) {
      const std::optional<decode::Instruction> instruction = decode::instructionAt(rest, 0, decode::Syntax::Intel);
      const size_t length = instruction ? instruction->length : rest.size();
      rows[std::exchange(address, address + length)] = rest.first(length);
      rest = rest.subspan(length);
    }
  }
  return rows;
}

}  // namespace

Result<std::string> gasSourceOf(const Compilation& compilation, decode::Syntax syntax,
                                std::span<const std::string> claims, std::optional<FunctionId> only) {
  const program::Program& program = compilation.program();
  const program::Reach wanted = only ? reachFrom(program, *only)
                                     : program::Reach{IdMap<FunctionId, bool>(program.functions.size(), true),
                                                      IdMap<DataId, bool>(program.data.size(), true)};
  const std::vector<FunctionId> ids = wanted.listOfFunctions();
  GasNames names(compilation);
  std::vector<GasFunction> functions;
  functions.reserve(ids.size());
  for (const FunctionId id : ids) {
    if (std::optional<Failure> failure = functions.emplace_back(compilation, id, names).whyNot())
      return std::move(*failure);
    functions.back().makeLabels();
  }
  if (names.hasReservedWord()) syntax = decode::Syntax::Att;

  std::string text = optionsLineOf(compilation.options());
  if (syntax == decode::Syntax::Intel) text += gasLine(kIntelDirective);
  text += gasLine(".text");
  for (const GasFunction& function : functions) text += function.write(syntax);
  text += gasItems(compilation, wanted.data, names) + declarationsOfRuntime(compilation, ids);
  text += '\n' + gasLine(R"(.section .note.GNU-stack, "", @progbits)");
  if (!claims.empty()) text += fmt::format("\n#: {}\n", fmt::join(claims, "\n#: "));
  return text;
}

std::string gasSourceOf(const decode::PastedBytes& pasted, decode::Syntax syntax) {
  const std::map<uint64_t, std::span<const uint8_t>> rows = rowsOfPasted(pasted);
  std::map<uint64_t, std::string> statements;
  std::set<uint64_t> labels;
  for (const auto& [address, bytes] : rows) {
    const std::optional<decode::Instruction> plain = decode::instructionAt(bytes, 0, syntax);
    if (!plain) {
      statements[address] = gasBytes(bytes);
      continue;
    }
    std::vector<decode::FieldName> fields;
    if (const std::optional<int64_t> distance = plain->target ? plain->target : plain->ripTarget) {
      const uint64_t target = address + static_cast<uint64_t>(*distance);
      if (rows.contains(target))
        fields.push_back({plain->distanceOffset, fmt::format(".L{:x}", *labels.insert(target).first)});
      if (fields.empty() && plain->target) fields.push_back({plain->distanceOffset, fmt::format(".{:+#x}", *distance)});
    }
    statements[address] =
        gasLine(decode::instructionAt(bytes, 0, syntax, fields)->text, fmt::format("{:02x}", fmt::join(bytes, " ")));
  }
  std::string text = syntax == decode::Syntax::Intel ? gasLine(kIntelDirective) : "";
  text += gasLine(".text") + gasLine(".globl pasted") + "pasted:\n";
  for (const auto& [address, statement] : statements)
    text += (labels.contains(address) ? fmt::format(".L{:x}:\n", address) : "") + statement;
  return text;
}

}  // namespace spillway::render
