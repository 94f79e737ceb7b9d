#include "core/inspect/code/flow_report.h"

#include <algorithm>
#include <set>
#include <span>

#include "core/compile/stages.h"
#include "core/decode/decoded.h"

namespace spillway::inspect {
namespace {

/// Where control can go from one instruction.
struct Ways {
  bool goesOn = true;
  std::set<uint32_t> targets;
};

bool endsTheFunction(uint32_t index, const lir::Function& function) {
  const auto block = std::partition_point(function.blocks.begin(), function.blocks.end(),
                                          [&](const lir::Block& each) { return each.instructions.end() <= index; });
  return block->instructions.end() == index + 1 &&
         function.successors[idAt<lir::BlockId>(block - function.blocks.begin())].empty();
}

std::vector<Ways> waysIn(const FunctionReport& report, const CompiledFunction& compiled) {
  std::vector<Ways> all;
  for (const InstructionReport& instruction : report.instructions) {
    const emit::Provenance& origin = compiled.code.provenance[all.size()];
    const ZydisMnemonic mnemonic = decode::decodeFirst(report.bytesOf(instruction))->info.mnemonic;
    const bool isStub = origin.purpose == emit::Purpose::Trap || origin.purpose == emit::Purpose::Deoptimise;
    const bool neverReturns =
        mnemonic == ZYDIS_MNEMONIC_CALL && (isStub || endsTheFunction(origin.instruction, compiled.stages->lir));
    Ways& ways = all.emplace_back();
    ways.goesOn = mnemonic != ZYDIS_MNEMONIC_JMP && mnemonic != ZYDIS_MNEMONIC_RET && !neverReturns;
    if (instruction.target) ways.targets.insert(*instruction.target);
  }
  for (const JumpTableReport& table : report.contents.jumpTables) {
    for (const JumpTableReport::Entry& entry : table.entries) all[table.jump].targets.insert(entry.target);
  }
  return all;
}

std::vector<BlockReport> cutIntoBlocks(std::span<const Ways> ways) {
  std::vector<bool> startsBlock(ways.size() + 1);
  startsBlock[0] = true;
  for (size_t number = 0; number < ways.size(); ++number) {
    for (const uint32_t target : ways[number].targets) startsBlock[target] = true;
    if (!ways[number].goesOn || !ways[number].targets.empty()) startsBlock[number + 1] = true;
  }
  std::vector<BlockReport> blocks;
  for (uint32_t number = 0; number < ways.size(); ++number) {
    if (startsBlock[number]) blocks.push_back({{number, 0}});
    ++blocks.back().instructions.count;
  }
  return blocks;
}

LineRange linesOf(Slice block, const FunctionReport& report) {
  LineRange lines = {UINT32_MAX, 0};
  for (const InstructionReport& instruction : block.of(report.instructions)) {
    lines.first = std::min(lines.first, instruction.line);
    lines.last = std::max(lines.last, instruction.line);
  }
  return lines;
}

}  // namespace

std::vector<BlockReport> reportOnFlow(const Compilation& compilation, FunctionId function,
                                      const FunctionReport& report) {
  const std::vector<Ways> ways = waysIn(report, compilation.stagesOf(function));
  std::vector<BlockReport> blocks = cutIntoBlocks(ways);
  for (uint32_t index = 0; index < blocks.size(); ++index) {
    BlockReport& block = blocks[index];
    const Ways& last = ways[block.instructions.end() - 1];
    block.lines = linesOf(block.instructions, report);
    if (last.goesOn && index + 1 < blocks.size()) block.fallsInto = index + 1;
    for (const uint32_t target : last.targets) block.jumpsTo.push_back(blockOf(blocks, target));
  }
  return blocks;
}

uint32_t blockOf(const std::vector<BlockReport>& blocks, uint32_t instruction) {
  const auto isBefore = [&](const BlockReport& block) { return block.instructions.end() <= instruction; };
  return static_cast<uint32_t>(std::partition_point(blocks.begin(), blocks.end(), isBefore) - blocks.begin());
}

}  // namespace spillway::inspect
