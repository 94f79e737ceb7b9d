#include "core/inspect/code/flow_report.h"

#include <algorithm>

#include "core/compile/stages.h"
#include "core/decode/decoded.h"

namespace spillway {
namespace {

/// Where control can go from one instruction.
struct Ways {
  bool goesOn = true;
  std::vector<uint32_t> targets;
};

bool endsTheFunction(uint32_t index, const lir::Function& function) {
  const auto block = std::partition_point(function.blocks.begin(), function.blocks.end(),
                                          [&](const lir::Block& each) { return each.instructions.end() <= index; });
  return block->instructions.end() == index + 1 &&
         function.successors[idAt<lir::BlockId>(block - function.blocks.begin())].empty();
}

Ways waysFrom(uint32_t number, const CompiledFunction& compiled, const FunctionReport& report) {
  const InstructionReport& instruction = report.instructions[number];
  const emit::Provenance& origin = compiled.code.provenance[number];
  const lir::Function& function = compiled.stages->lir;
  const ZydisMnemonic mnemonic = decode::decodeFirst(report.bytesOf(instruction))->info.mnemonic;
  if (instruction.target) return {mnemonic != ZYDIS_MNEMONIC_JMP, {*instruction.target}};
  if (mnemonic == ZYDIS_MNEMONIC_CALL) {
    const bool isStub = origin.purpose == emit::Purpose::Trap || origin.purpose == emit::Purpose::Deoptimise;
    return {!isStub && !endsTheFunction(origin.instruction, function)};
  }
  if (mnemonic != ZYDIS_MNEMONIC_JMP) return {mnemonic != ZYDIS_MNEMONIC_RET};
  Ways ways{false};
  for (const lir::BlockId block : function.jumpTables[function.instructions[origin.instruction].target])
    ways.targets.push_back(compiled.code.blockStarts[block]);
  std::sort(ways.targets.begin(), ways.targets.end());
  ways.targets.erase(std::unique(ways.targets.begin(), ways.targets.end()), ways.targets.end());
  return ways;
}

}  // namespace

std::vector<BlockReport> reportOnFlow(const Compilation& compilation, FunctionId function,
                                      const FunctionReport& report) {
  const auto count = static_cast<uint32_t>(report.instructions.size());
  std::vector<Ways> ways;
  std::vector<bool> startsBlock(count + 1);
  startsBlock[0] = true;
  for (uint32_t number = 0; number < count; ++number) {
    const Ways& own = ways.emplace_back(waysFrom(number, compilation.stagesOf(function), report));
    for (const uint32_t target : own.targets) startsBlock[target] = true;
    if (!own.goesOn || !own.targets.empty()) startsBlock[number + 1] = true;
  }

  std::vector<BlockReport> blocks;
  for (uint32_t number = 0; number < count; ++number) {
    if (startsBlock[number]) blocks.push_back({{number, 0}});
    ++blocks.back().instructions.count;
  }
  for (uint32_t index = 0; index < blocks.size(); ++index) {
    const Ways& last = ways[blocks[index].instructions.end() - 1];
    if (last.goesOn && index + 1 < blocks.size()) blocks[index].fallsInto = index + 1;
    for (const uint32_t target : last.targets) blocks[index].jumpsTo.push_back(blockOf(blocks, target));
  }
  return blocks;
}

uint32_t blockOf(const std::vector<BlockReport>& blocks, uint32_t instruction) {
  const auto isBefore = [&](const BlockReport& block) { return block.instructions.end() <= instruction; };
  return static_cast<uint32_t>(std::partition_point(blocks.begin(), blocks.end(), isBefore) - blocks.begin());
}

}  // namespace spillway
