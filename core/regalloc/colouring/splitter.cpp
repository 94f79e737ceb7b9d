#include "core/regalloc/colouring/splitter.h"

#include <algorithm>
#include <optional>

namespace spillway::regalloc {

using lir::VReg;

Splitter::Splitter(const lir::Function& function, const Lifetimes& lifetimes, const Loops& loops)
    : function_(function), lifetimes_(lifetimes), loops_(loops) {
  findTouches();
  findCalls();
}

void Splitter::findTouches() {
  Grouped<VReg, Touch>::Entries touches;
  const auto addOperand = [&](const lir::Operand& operand, uint32_t index) {
    const bool isFixed = operand.constraint == lir::Constraint::Fixed;
    if (operand.access != lir::Access::Use) {
      const Position start = lifetimes_.ranges[operand.vreg].front().from;
      touches.push_back({operand.vreg, {start, isFixed ? Touch::Is::Arrival : Touch::Is::Result}});
    } else if (isFixed || operand.constraint == lir::Constraint::Tied) {
      touches.push_back({operand.vreg, {earlyOf(index) - 1, Touch::Is::Read}});
    } else if (operand.constraint != lir::Constraint::Kept) {
      const bool needsRegister = operand.constraint == lir::Constraint::Register;
      touches.push_back({operand.vreg, {earlyOf(index), needsRegister ? Touch::Is::Operand : Touch::Is::Read}});
    }
  };
  for (uint32_t index = 0; index < function_.instructions.size(); ++index) {
    for (const lir::Operand& operand : function_.operandsOf(function_.instructions[index])) addOperand(operand, index);
  }
  for (const lir::BlockId block : function_.blocks.ids()) {
    for (const lir::Phi& phi : function_.phisOf(block)) {
      touches.push_back({phi.result, {rangeOf(function_.blocks[block]).from, Touch::Is::Arrival}});
      for (const lir::BlockId from : function_.predecessors[block])
        touches.push_back({function_.inputFrom(from, phi), {rangeOf(function_.blocks[from]).to - 1, Touch::Is::Read}});
    }
  }
  touches_ = {function_.vregs.size(), touches};
  for (const VReg vreg : function_.vregs.ids()) {
    std::sort(touches_[vreg].begin(), touches_[vreg].end(),
              [](Touch a, Touch b) { return a.at != b.at ? a.at < b.at : a.is < b.is; });
  }
}

void Splitter::findCalls() {
  uint32_t stretch = 0;
  for (uint32_t index = 0; index < function_.instructions.size(); ++index) {
    const lir::Instruction& instruction = function_.instructions[index];
    const bool isCall = instruction.callsFunction() ||
                        (instruction.opcode == lir::Opcode::CallRuntime && instruction.clobbers.size() > 1);
    if (isCall) calls_.push_back(earlyOf(index));
    if (isCall || instruction.opcode == lir::Opcode::Label) ++stretch;
    stretches_.push_back(stretch);
  }
}

std::span<const Range> Splitter::rangesEndingAfter(VReg vreg, Position position) const {
  const std::span<const Range> all = lifetimes_.ranges[vreg];
  const auto first = std::partition_point(all.begin(), all.end(), [&](Range range) { return range.to <= position; });
  return all.subspan(first - all.begin());
}

Position Splitter::nextLive(VReg vreg, Position position) const {
  const std::span<const Range> rest = rangesEndingAfter(vreg, position);
  return rest.empty() ? kNever : std::max(position, rest.front().from);
}

Position Splitter::firstCallAcross(const Node& node) const {
  Position first = kNever;
  forEachRange(node.vreg, node.life, [&](Range range) {
    const auto call = std::lower_bound(calls_.begin(), calls_.end(), range.from);
    if (call != calls_.end() && *call < range.to) first = std::min(first, *call);
  });
  return first;
}

Splitter::Touches Splitter::touchesWithin(VReg vreg, Range window) const {
  const Touches all = touches_[vreg];
  const auto first = std::partition_point(all.begin(), all.end(), [&](Touch touch) { return touch.at < window.from; });
  const auto end = std::partition_point(first, all.end(), [&](Touch touch) { return touch.at < window.to; });
  return all.subspan(first - all.begin(), end - first);
}

Node Splitter::nodeOver(VReg vreg, Range window, Node::Grain grain) const {
  Node node = {.vreg = vreg, .life = {nextLive(vreg, window.from), 0}, .grain = grain};
  forEachRange(vreg, window, [&](Range range) { node.life.to = range.to; });
  for (const Touch touch : touchesWithin(vreg, window)) node.cost += loops_.weightAt(touch.at);
  return node;
}

Node Splitter::wholeOf(VReg vreg) const { return nodeOver(vreg, {0, kNever}, Node::Grain::Whole); }

size_t Splitter::lengthOfRun(Touches touches, bool mayHaveGaps) const {
  // A register is filled just before an instruction, which is too late for a copy that is made there.
  if (touches[0].is == Touch::Is::Read && touches[0].at != earlyOf(instructionAt(touches[0].at))) return 1;
  size_t length = 1;
  for (; length < touches.size(); ++length) {
    const uint32_t previous = instructionAt(touches[length - 1].at);
    const uint32_t next = instructionAt(touches[length].at);
    if (stretches_[next] != stretches_[previous] || (!mayHaveGaps && next > previous + 1)) break;
  }
  return length;
}

void Splitter::addSingle(VReg vreg, Touch touch, std::vector<Node>& parts) const {
  if (touch.is != Touch::Is::Result && touch.is != Touch::Is::Operand) return;
  // An instruction may read a value twice.
  if (!parts.empty() && parts.back().vreg == vreg && parts.back().life.to > touch.at) return;
  // A result is stored only after the instruction's fixed results have been copied out.
  const Position end = touch.is == Touch::Is::Result ? afterOf(instructionAt(touch.at)) + 1 : touch.at + 1;
  parts.push_back(nodeOver(vreg, {touch.at, end}, Node::Grain::Single));
}

void Splitter::split(const Node& spilled, bool isFinal, std::vector<Node>& parts) const {
  const VReg vreg = spilled.vreg;
  Touches touches = touchesWithin(vreg, spilled.life);
  const bool arrivesInSlot = spilled.grain == Node::Grain::Whole && lifetimes_.hints[vreg].arrivesIn.isSlot();
  if (arrivesInSlot) touches = touches.subspan(1);
  if (isFinal || spilled.grain == Node::Grain::Run) {
    for (const Touch touch : touches) addSingle(vreg, touch, parts);
    return;
  }

  // Where a call or the convention is what stood in its way, there may well be room from one call to the next.
  const bool mayHaveGaps = arrivesInSlot || firstCallAcross(spilled) != kNever;
  Position free = spilled.life.from;
  while (!touches.empty()) {
    if (const std::optional<Range> loop = loops_.outermostPartOf(spilled.life, touches[0].at)) {
      const Range window = {std::max(loop->from, free), std::min(loop->to, spilled.life.to)};
      parts.push_back(nodeOver(vreg, window, Node::Grain::Loop));
      free = window.to;
      while (!touches.empty() && touches[0].at < free) touches = touches.subspan(1);
      continue;
    }
    const Touches run = touches.first(lengthOfRun(touches, mayHaveGaps));
    const Range window = {run.front().at, run.back().at + 1};
    const bool isAllOfIt = window.from == spilled.life.from && window.to >= spilled.life.to;
    if (run.front().at != run.back().at && !isAllOfIt) {
      parts.push_back(nodeOver(vreg, window, Node::Grain::Run));
    } else {
      for (const Touch touch : run) addSingle(vreg, touch, parts);
    }
    touches = touches.subspan(run.size());
  }
}

}  // namespace spillway::regalloc
