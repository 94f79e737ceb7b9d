#include "core/inspect/code/machine_flow.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/decode/decoded.h"
#include "core/inspect/code/table_jumps.h"

namespace spillway::inspect {
namespace {

/// Where control can go from one instruction.
struct Ways {
  bool goesOn = false;
  bool isPadding = false;
  bool jumpsAnywhere = false;
  std::set<uint32_t> targets;
};

std::vector<Ways> waysIn(const FunctionReport& report, const Compilation& compilation, FunctionId function) {
  const object::Locations& table = compilation.describe(function).locations;
  std::vector<Ways> all;
  for (const InstructionReport& instruction : report.instructions) {
    const object::Instruction& described = table.instructions[all.size()];
    Ways& ways = all.emplace_back();
    if (instruction.isData) continue;
    const decode::Decoded decoded = *decode::decodeFirst(report.bytesOf(instruction));
    ways.goesOn = decoded.mayGoOn() && !described.neverReturns;
    ways.isPadding = described.purpose == object::Purpose::AlignLoop;
    // A compiled one is a tail call, unless it has a table.
    ways.jumpsAnywhere =
        report.isAssembly && decoded.info.mnemonic == ZYDIS_MNEMONIC_JMP && decoded.info.raw.imm[0].size == 0;
    if (instruction.target && decoded.info.mnemonic != ZYDIS_MNEMONIC_CALL) ways.targets.insert(*instruction.target);
  }
  for (const object::JumpTable& jumpTable : table.jumpTables) {
    for (const object::Label& entry : jumpTable.entries) all[jumpTable.jump].targets.insert(entry.instruction);
  }
  for (const auto& [jump, target] : findTableJumps(compilation, function)) {
    all[jump].targets.insert(target);
    all[jump].jumpsAnywhere = false;
  }
  return all;
}

void cutIntoBlocks(std::span<const Ways> ways, const FunctionReport& report, analysis::Flow& flow) {
  // Such a jump may go to any label.
  const bool cutsAtLabels = std::any_of(ways.begin(), ways.end(), [](const Ways& each) { return each.jumpsAnywhere; });
  std::vector<bool> startsBlock(ways.size() + 1);
  std::vector<bool> isTarget(ways.size());
  startsBlock[0] = true;
  for (size_t number = 0; number < ways.size(); ++number) {
    for (const uint32_t target : ways[number].targets) startsBlock[target] = isTarget[target] = true;
    if (!ways[number].goesOn || !ways[number].targets.empty()) startsBlock[number + 1] = true;
    if (cutsAtLabels && !report.instructions[number].label.empty()) startsBlock[number] = true;
  }
  bool isReached = true;
  for (uint32_t number = 0; number < ways.size(); ++number) {
    // Padding before a loop that is only jumped to never runs, and is in no block. Nor is data.
    if (ways[number].isPadding && !isReached && !isTarget[number]) continue;
    isReached = ways[number].goesOn;
    if (report.instructions[number].isData) continue;
    if (startsBlock[number] || flow.blocks.empty() || flow.blocks.back().code.end() != number)
      flow.blocks.emplace_back().code.first = number;
    ++flow.blocks.back().code.count;
    flow.blocks.back().instructions.push_back(
        {report.instructions[number].text, report.instructions[number].line.number()});
  }
}

std::vector<analysis::Flow::Edge> edgesOutOf(uint32_t block, const Ways& last, const analysis::Flow& flow) {
  using Way = analysis::Flow::Way;
  std::vector<analysis::Flow::Edge> edges;
  const auto add = [&](uint32_t instruction, Way way) {
    const uint32_t to = blockOf(flow, instruction);
    if (to < flow.blocks.size() && flow.blocks[to].code.first == instruction) edges.push_back({to, way});
  };
  if (last.goesOn) add(flow.blocks[block].code.end(), Way::FallThrough);
  for (const uint32_t target : last.targets) add(target, last.goesOn ? Way::Taken : Way::Jump);
  return edges;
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

}  // namespace

analysis::Flow flowOfMachineCode(const Compilation& compilation, FunctionId function, const FunctionReport& report) {
  const std::vector<Ways> ways = waysIn(report, compilation, function);
  analysis::Flow flow;
  cutIntoBlocks(ways, report, flow);
  std::vector<bool> isLabelled;
  for (uint32_t index = 0; index < flow.blocks.size(); ++index) {
    analysis::Flow::Block& block = flow.blocks[index];
    const InstructionReport& first = report.instructions[block.code.first];
    isLabelled.push_back(!first.label.empty());
    block.name = isLabelled.back() ? first.label : index == 0 ? "entry" : fmt::format("{:#x}", first.offset);
    block.line = first.line.number();
    block.jumpsAnywhere = ways[block.code.end() - 1].jumpsAnywhere;
    addEdges(block, edgesOutOf(index, ways[block.code.end() - 1], flow));
  }
  makeNamesDistinct(flow, isLabelled);
  return flow;
}

uint32_t blockOf(const analysis::Flow& flow, uint32_t instruction) {
  const auto isBefore = [&](const analysis::Flow::Block& block) { return block.code.end() <= instruction; };
  return static_cast<uint32_t>(std::partition_point(flow.blocks.begin(), flow.blocks.end(), isBefore) -
                               flow.blocks.begin());
}

LineRange rangeOfLines(Slice instructions, const Compilation& compilation, FunctionId function) {
  const object::Locations& table = compilation.describe(function).locations;
  const program::Program& program = compilation.program();
  const FrameId frame = commonFrameOf(instructions.of(table.instructions), table);
  LineRange lines = {UINT32_MAX, 0};
  for (const object::Instruction& instruction : instructions.of(table.instructions)) {
    Site site = instruction.site;
    while (site.frame != frame) site = table.frames[site.frame].call;
    lines.first = std::min(lines.first, program.lineOf(site.position).number());
    lines.last = std::max(lines.last, program.lineOf(site.position).number());
  }
  if (frame != kOwnFrame) lines.inlinedFrom = program.functions[table.frames[frame].function].name;
  return lines;
}

}  // namespace spillway::inspect
