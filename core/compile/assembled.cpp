#include "core/compile/assembled.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/decode/decoded.h"
#include "core/decode/level.h"
#include "core/program/reach.h"

namespace spillway::pipeline {
namespace {

using program::MachineCode;
using PieceIs = MachineCode::Piece::Is;

object::Purpose purposeOfPiece(const MachineCode& code, uint32_t piece) {
  if (code.pieces[piece].is == PieceIs::Padding) return object::Purpose::AlignLoop;
  if (code.pieces[piece].is == PieceIs::Data) return object::Purpose::Plain;
  const ZydisMnemonic mnemonic = decode::decodeFirst(code.bytesOf(piece))->info.mnemonic;
  if (mnemonic == ZYDIS_MNEMONIC_CALL) return object::Purpose::Call;
  return mnemonic == ZYDIS_MNEMONIC_RET ? object::Purpose::Return : object::Purpose::Plain;
}

// A line that repeats an instruction, or has several, stops only at its first.
std::vector<object::Stop> stopsIn(const MachineCode& code, const program::Program& program) {
  std::vector<object::Stop> stops;
  for (uint32_t number = 0; number < code.pieces.size(); ++number) {
    const MachineCode::Piece& piece = code.pieces[number];
    if (piece.is != PieceIs::Instruction) continue;
    const bool goesOnWithLine = !stops.empty() && code.labelAt(piece.offset) == nullptr &&
                                program.lineOf(stops.back().site.position) == program.lineOf(piece.position);
    if (!goesOnWithLine) stops.push_back({number, {.position = piece.position}, object::Moment{number}});
  }
  return stops;
}

object::Chronicle emptyChronicle(uint32_t localCount, uint32_t instructionCount) {
  constexpr size_t kNamedValues = 3;
  object::Chronicle chronicle;
  for (uint32_t number = 0; number < instructionCount; ++number) chronicle.instructions.add(number);
  chronicle.values.resize(kNamedValues);
  chronicle.bindings = {localCount, kNamedValues, {}};
  chronicle.holdings = {kRegisterCount, kNamedValues, {}};
  return chronicle;
}

/// The first instruction that calls or jumps to an address in a register or in memory.
std::optional<PositionId> findIndirectBranch(const MachineCode& code) {
  for (uint32_t piece = 0; piece < code.pieces.size(); ++piece) {
    if (code.pieces[piece].is != PieceIs::Instruction) continue;
    const decode::Decoded decoded = *decode::decodeFirst(code.bytesOf(piece));
    const bool isBranch = decoded.info.mnemonic == ZYDIS_MNEMONIC_CALL || decoded.info.mnemonic == ZYDIS_MNEMONIC_JMP;
    if (isBranch && !decoded.info.raw.imm[0].is_relative) return code.pieces[piece].position;
  }
  return std::nullopt;
}

std::vector<FunctionId> functionsWithAddressTaken(const program::Program& program) {
  std::vector<FunctionId> taken;
  const auto note = [&](Symbol symbol) {
    if (symbol.is() == Symbol::Is::Function) taken.push_back(symbol.function());
  };
  for (const program::Function& function : program.functions) {
    for (const program::Statement& statement : function.statements) {
      const program::Operand* named = statement.op == Op::Addr ? function.operandsOf(statement).data() : nullptr;
      if (named != nullptr && named->isSymbol()) note(named->symbol());
    }
  }
  for (const program::Data& item : program.data) {
    for (const program::Data::Address& address : item.addresses) note(address.symbol);
  }
  return taken;
}

/// What a function does that has the runtime walk the stack, or nothing.
std::string_view managedWorkOf(const program::Function& function) {
  for (const program::Statement& statement : function.statements) {
    if (statement.op == Op::New) return "allocates";
    if (statement.op == Op::Collect) return "collects";
    if (statement.op == Op::Throw) return "throws";
  }
  return "";
}

void refuseManagedWork(const program::Program& program, std::span<const FunctionId> roots, PositionId position,
                       program::Problems& problems) {
  for (const FunctionId id : reachFrom(program, roots).listOfFunctions()) {
    const std::string_view work = managedWorkOf(program.functions[id]);
    if (work.empty()) continue;
    return problems.error(
        {position}, fmt::format("this can lead to {}, which {}", inQuotes(program.functions[id].name), work),
        "the managed runtime needs r15 and a map of every frame, so it cannot work beneath a function in assembly");
  }
}

/// An error is where assembly first names the compiled function that leads there.
void refuseNamedWork(const program::Program& program, const MachineCode& code, IdMap<FunctionId, bool>& isChecked,
                     program::Problems& problems) {
  for (const Relocation& relocation : code.relocations) {
    if (relocation.target.is() != Symbol::Is::Function) continue;
    const FunctionId callee = relocation.target.function();
    if (program.functions[callee].isAssembly() || isChecked[callee]) continue;
    isChecked[callee] = true;
    refuseManagedWork(program, {&callee, 1}, code.pieces[code.pieceAt(relocation.offset)].position, problems);
  }
}

}  // namespace

void addAssembled(object::Object& object, const program::Program& program, FunctionId id, const Options& options) {
  const program::Function& source = program.functions[id];
  const MachineCode& code = *source.machineCode;
  object::Function function = {.name = source.name,
                               .alignment = code.alignment,
                               .code = code.bytes,
                               .relocations = code.relocations,
                               .frame = {.totalSize = sizeof(uint64_t)},
                               .followsPrevious = code.followsPrevious};
  for (const MachineCode::Piece& piece : code.pieces) {
    function.instructionOffsets.push_back(piece.offset);
    function.lines.push_back(program.lineOf(piece.position));
  }
  object.functions.add(std::move(function));
  object.metadata.functions.add(
      {.call = amd64::layOutCall(amd64::conventionOf(options.abi), source.prototype(), program.aggregates),
       .isAssembly = true,
       .isUntyped = source.isUntyped(),
       .isStart = code.role == MachineCode::Role::Start});
}

Description describeAssembled(const program::Program& program, FunctionId id) {
  const program::Function& source = program.functions[id];
  const MachineCode& code = *source.machineCode;
  const auto count = static_cast<uint32_t>(code.pieces.size());
  Description description;
  object::Locations& table = description.locations;
  table.frames.add({.function = id, .locals = {0, source.variables.size()}});
  for (uint32_t number = 0; number < count; ++number) {
    table.instructions.push_back({.site = {.position = code.pieces[number].position},
                                  .purpose = purposeOfPiece(code, number),
                                  .before = object::Moment{number},
                                  .during = object::Moment{number}});
    table.makesCalls = table.makesCalls || table.instructions.back().purpose == object::Purpose::Call;
  }
  table.stops = stopsIn(code, program);
  for (const MachineCode::Label& label : code.labels) {
    if (label.offset < code.bytes.size() && code.labelAt(label.offset) == &label)
      table.labels.push_back({code.pieceAt(label.offset), label.name});
  }
  table.chronicle = emptyChronicle(source.variables.size(), count);
  description.allocation.cargo.resize(count);
  return description;
}

Cpu levelWithAssembly(const program::Program& program, Cpu compiled) {
  Cpu level = compiled;
  for (const program::Function& function : program.functions) {
    if (!function.isAssembly()) continue;
    const MachineCode& code = *function.machineCode;
    for (uint32_t piece = 0; piece < code.pieces.size(); ++piece) {
      if (code.pieces[piece].is != PieceIs::Instruction) continue;
      const unsigned needed = decode::levelOf(*decode::decodeFirst(code.bytesOf(piece)));
      level = std::max(level, static_cast<Cpu>(needed - 2));
    }
  }
  return level;
}

void checkCallsFromAssembly(const program::Program& program, program::Problems& problems) {
  const auto worksManaged = [](const program::Function& function) { return !managedWorkOf(function).empty(); };
  if (std::none_of(program.functions.begin(), program.functions.end(), worksManaged)) return;
  IdMap<FunctionId, bool> isChecked(program.functions.size());
  std::optional<PositionId> indirect;
  for (const program::Function& function : program.functions) {
    if (!function.isAssembly()) continue;
    refuseNamedWork(program, *function.machineCode, isChecked, problems);
    if (!indirect) indirect = findIndirectBranch(*function.machineCode);
  }
  if (indirect && !problems.hasErrors())
    refuseManagedWork(program, functionsWithAddressTaken(program), *indirect, problems);
}

}  // namespace spillway::pipeline
