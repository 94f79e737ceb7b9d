#include "core/inspect/run/whereabouts.h"

#include <algorithm>

namespace spillway::inspect {
namespace {

using emit::Part;
using regalloc::Move;

void vacate(std::vector<Holding>& holdings, lir::Location location) {
  std::erase_if(holdings, [&](const Holding& holding) { return holding.location == location; });
}

void makeMoves(std::vector<Holding>& holdings, std::span<const Move> moves) {
  for (const Move& move : moves) {
    if (move.is == Move::Is::Exchange) {
      vacate(holdings, move.from);
      for (Holding& holding : holdings) {
        if (holding.location == move.to) holding.location = move.from;
      }
    }
    vacate(holdings, move.to);
    if (move.vreg != kNo<lir::VReg>) holdings.push_back({move.to, move.vreg});
  }
}

}  // namespace

Whereabouts::Whereabouts(const CompiledFunction& compiled)
    : function_(compiled.stages->lir), allocation_(compiled.stages->allocation), provenance_(compiled.code.provenance) {
  for (const lir::VReg vreg : function_.vregs.ids()) {
    allocation_.forEachStay(vreg, [&](regalloc::Range range, lir::Location location) {
      stays_.push_back({range, {location, vreg}});
    });
  }
}

std::vector<Holding> Whereabouts::liveAt(regalloc::Position position) const {
  std::vector<Holding> holdings;
  for (const Stay& stay : stays_) {
    if (stay.range.from <= position && position < stay.range.to) holdings.push_back(stay.holding);
  }
  return holdings;
}

// The allocation says where values are between LIR instructions. From there, this replays the moves made so far.
std::vector<Holding> Whereabouts::before(uint32_t instruction) const {
  const emit::Provenance& origin = provenance_[instruction];
  const uint32_t index = origin.instruction;
  const lir::Opcode opcode = function_.instructions[index].opcode;
  const std::span<const Move> movesBefore = allocation_.moves[regalloc::gapBefore(index)];
  std::vector<Holding> holdings =
      opcode == lir::Opcode::Label ? onArrivalAt(index) : liveAt(regalloc::earlyOf(index) - 1);
  makeMoves(holdings, origin.part == Part::MovesBefore ? movesBefore.first(origin.movesMade) : movesBefore);
  if (origin.part == Part::MovesAfter || opcode == lir::Opcode::Entry) {
    overwriteResults(holdings, index, true);
    makeMoves(holdings, allocation_.moves[regalloc::gapAfter(index)].first(origin.movesMade));
  } else if (origin.part == Part::Body && instruction > 0) {
    const emit::Provenance& previous = provenance_[instruction - 1];
    const bool hasBegun =
        origin.purpose == emit::Purpose::RareCase || (previous.instruction == index && previous.part == Part::Body);
    if (hasBegun) overwriteResults(holdings, index, false);
    if (hasBegun && opcode == lir::Opcode::Return) keepOnlyResult(holdings, index);
  }
  return holdings;
}

// A branch's edge has its moves after the label, and a jump's has had them already.
std::vector<Holding> Whereabouts::onArrivalAt(uint32_t label) const {
  const auto block = std::partition_point(function_.blocks.begin(), function_.blocks.end(),
                                          [&](const lir::Block& each) { return each.instructions.first < label; });
  const std::span<const lir::BlockId> predecessors =
      function_.predecessors[idAt<lir::BlockId>(block - function_.blocks.begin())];
  const bool followsBranch = predecessors.size() == 1 && function_.successors[predecessors[0]].size() > 1;
  return liveAt(followsBranch ? regalloc::earlyOf(function_.blocks[predecessors[0]].instructions.end()) - 1
                              : regalloc::earlyOf(label));
}

void Whereabouts::overwriteResults(std::vector<Holding>& holdings, uint32_t index, bool areComplete) const {
  const lir::Instruction& instruction = function_.instructions[index];
  for (const Reg reg : instruction.clobbers) vacate(holdings, reg);
  for (uint32_t i = instruction.operands.first; i < instruction.operands.end(); ++i) {
    if (function_.operands[i].access == lir::Access::Use) continue;
    vacate(holdings, allocation_.operands[i]);
    if (areComplete) holdings.push_back({allocation_.operands[i], function_.operands[i].vreg});
  }
}

// An epilogue gives the saved registers back to the caller, one by one.
void Whereabouts::keepOnlyResult(std::vector<Holding>& holdings, uint32_t index) const {
  const std::span<const lir::Location> result = function_.instructions[index].operands.of(allocation_.operands);
  std::erase_if(holdings, [&](const Holding& holding) { return result.empty() || holding.location != result[0]; });
}

std::vector<Holding> Whereabouts::during(uint32_t call) const {
  return liveAt(regalloc::lateOf(provenance_[call].instruction));
}

}  // namespace spillway::inspect
