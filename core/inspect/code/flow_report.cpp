#include "core/inspect/code/flow_report.h"

#include <algorithm>
#include <set>
#include <span>

#include "core/decode/decoded.h"
#include "core/inspect/code/table_jumps.h"

namespace spillway::inspect {
namespace {

/// Where control can go from one instruction.
struct Ways {
  bool goesOn = true;
  bool isPadding = false;
  bool isData = false;
  std::set<uint32_t> targets;
};

std::vector<Ways> waysIn(const FunctionReport& report, const object::Locations& table) {
  std::vector<Ways> all;
  for (const InstructionReport& instruction : report.instructions) {
    const object::Instruction& described = table.instructions[all.size()];
    Ways& ways = all.emplace_back();
    ways.goesOn =
        !instruction.isData && !described.neverReturns && decode::decodeFirst(report.bytesOf(instruction))->mayGoOn();
    ways.isPadding = described.purpose == object::Purpose::AlignLoop;
    ways.isData = instruction.isData;
    if (instruction.target) ways.targets.insert(*instruction.target);
  }
  for (const object::JumpTable& jumpTable : table.jumpTables) {
    for (const object::Label& entry : jumpTable.entries) all[jumpTable.jump].targets.insert(entry.instruction);
  }
  return all;
}

std::vector<BlockReport> cutIntoBlocks(std::span<const Ways> ways) {
  std::vector<bool> startsBlock(ways.size() + 1);
  std::vector<bool> isTarget(ways.size());
  startsBlock[0] = true;
  for (size_t number = 0; number < ways.size(); ++number) {
    for (const uint32_t target : ways[number].targets) startsBlock[target] = isTarget[target] = true;
    if (!ways[number].goesOn || !ways[number].targets.empty()) startsBlock[number + 1] = true;
  }
  std::vector<BlockReport> blocks;
  bool isReached = true;
  for (uint32_t number = 0; number < ways.size(); ++number) {
    // Padding before a loop that is only jumped to never runs, and is in no block.
    if (ways[number].isPadding && !isReached && !isTarget[number]) continue;
    isReached = ways[number].goesOn;
    if (ways[number].isData) continue;
    if (startsBlock[number] || blocks.empty() || blocks.back().instructions.end() != number)
      blocks.push_back({{number, 0}});
    ++blocks.back().instructions.count;
  }
  return blocks;
}

/// The innermost that has, or has called, all of some code. A caller has a lower id than its callees.
FrameId commonFrameOf(std::span<const object::Instruction> instructions, const object::Locations& table) {
  FrameId common = instructions[0].site.frame;
  for (const object::Instruction& instruction : instructions) {
    for (FrameId other = instruction.site.frame; other != common;) {
      FrameId& deeper = other > common ? other : common;
      deeper = table.frames[deeper].call.frame;
    }
  }
  return common;
}

LineRange rangeOfLines(Slice block, const object::Locations& table, const program::Program& program) {
  const FrameId frame = commonFrameOf(block.of(table.instructions), table);
  LineRange lines = {UINT32_MAX, 0};
  for (const object::Instruction& instruction : block.of(table.instructions)) {
    Site site = instruction.site;
    while (site.frame != frame) site = table.frames[site.frame].call;
    lines.first = std::min(lines.first, program.lineOf(site.position).number());
    lines.last = std::max(lines.last, program.lineOf(site.position).number());
  }
  if (frame != kOwnFrame) lines.inlinedFrom = program.functions[table.frames[frame].function].name;
  return lines;
}

}  // namespace

std::vector<BlockReport> reportOnFlow(const Compilation& compilation, FunctionId function,
                                      const FunctionReport& report) {
  const object::Locations& table = compilation.describe(function).locations;
  std::vector<Ways> ways = waysIn(report, table);
  for (const auto& [jump, target] : findTableJumps(compilation, function)) ways[jump].targets.insert(target);
  std::vector<BlockReport> blocks = cutIntoBlocks(ways);
  for (uint32_t index = 0; index < blocks.size(); ++index) {
    BlockReport& block = blocks[index];
    const Ways& last = ways[block.instructions.end() - 1];
    block.lines = rangeOfLines(block.instructions, table, compilation.program());
    const bool hasNeighbour =
        index + 1 < blocks.size() && blocks[index + 1].instructions.first == block.instructions.end();
    if (last.goesOn && hasNeighbour) block.fallsInto = index + 1;
    for (const uint32_t target : last.targets) block.jumpsTo.push_back(blockOf(blocks, target));
  }
  return blocks;
}

uint32_t blockOf(const std::vector<BlockReport>& blocks, uint32_t instruction) {
  const auto isBefore = [&](const BlockReport& block) { return block.instructions.end() <= instruction; };
  return static_cast<uint32_t>(std::partition_point(blocks.begin(), blocks.end(), isBefore) - blocks.begin());
}

}  // namespace spillway::inspect
