#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/opt/loop_nest.h"
#include "core/opt/passes.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

// Both sides then always run, and the result waits for the slower. That beats a branch only while they are tiny.
constexpr uint32_t kLargestSpeculated = 4;
constexpr size_t kMostSelects = 2;
constexpr int kDeepestNest = 2;

/// A branch whose two sides are single blocks that meet again.
struct Diamond {
  BlockId head;
  std::array<BlockId, 2> sides;
  BlockId meeting;
  std::array<size_t, 2> arrivals;  // the sides' places among the meeting's predecessors
};

std::optional<Diamond> diamondAt(const ssa::Function& function, BlockId head) {
  // A search among a great many predecessors, for each of them, would be quadratic.
  constexpr size_t kMostArrivals = 16;
  const ssa::Block& block = function.blocks[head];
  if (block.successors.size() != 2 || function.opOf(block.terminator()) != Op::Br) return std::nullopt;
  const ssa::BlockList& next = function.blocks[block.successors[0]].successors;
  if (next.size() != 1 || next != function.blocks[block.successors[1]].successors) return std::nullopt;
  const ssa::BlockList& arrivals = function.blocks[next[0]].predecessors;
  if (arrivals.size() > kMostArrivals) return std::nullopt;
  const auto placeOf = [&](BlockId side) {
    return static_cast<size_t>(std::find(arrivals.begin(), arrivals.end(), side) - arrivals.begin());
  };
  return Diamond{head,
                 {block.successors[0], block.successors[1]},
                 next[0],
                 {placeOf(block.successors[0]), placeOf(block.successors[1])}};
}

std::span<const ValueId> workIn(const ssa::Function& function, BlockId side) {
  return std::span<const ValueId>(function.blocks[side].code).first(function.blocks[side].code.size() - 1);
}

// A `select` of anything but a general register is a branch again.
bool isConvertible(const ssa::Function& function, const Diamond& diamond) {
  const auto isGeneral = [&](ValueId value) {
    return isInteger(function.typeOf(value)) || isPointer(function.typeOf(value)) ||
           (isReference(function.typeOf(value)) && function.typeOf(value) != Type::Object);
  };
  const auto isCheap = [&](ValueId value) {
    if (function.opOf(value) == Op::Addr) return true;
    return isArithmetic(function.opOf(value)) && !isDivision(function.opOf(value)) && isGeneral(value);
  };
  size_t selects = 0;
  for (const ValueId phi : function.blocks[diamond.meeting].phis) {
    if (function.operand(phi, diamond.arrivals[0]) == function.operand(phi, diamond.arrivals[1])) continue;
    if (!isGeneral(phi) || ++selects > kMostSelects) return false;
  }
  uint32_t size = 0;
  for (const BlockId side : diamond.sides) {
    const std::span<const ValueId> work = workIn(function, side);
    size += sizeOf(function, work);
    if (size > kLargestSpeculated || !std::all_of(work.begin(), work.end(), isCheap)) return false;
  }
  return true;
}

/// Has the head run a side's work whichever way the branch would go.
void speculate(ssa::Function& function, BlockId side, BlockId head) {
  for (const ValueId value : workIn(function, side)) function.origins[value] = function.origins[value].ahead();
  function.blocks[head].code.append(workIn(function, side));
  const ssa::Trail trail = std::exchange(function.blocks[side].trail, {});
  function.trails.forEachPoint(trail, [&](PointId point) { function.trails.points[point].isSpeculated = true; });
  function.trails.join(function.blocks[head].trail, trail);
}

void convert(ssa::Function& function, ssa::Editor& editor, const Diamond& diamond) {
  const ValueId branch = function.blocks[diamond.head].terminator();
  const ValueId condition = function.operand(branch, 0);
  editor.reopen(diamond.head);
  for (const BlockId side : diamond.sides) speculate(function, side, diamond.head);

  std::vector<ValueId> results;
  for (const ValueId phi : function.blocks[diamond.meeting].phis) {
    const ValueId ifSo = function.operand(phi, diamond.arrivals[0]);
    const ValueId ifNot = function.operand(phi, diamond.arrivals[1]);
    Origin origin = function.origins[branch];
    origin.variable = function.origins[phi].variable;
    ssa::CodeWriter out(function, function.blocks[diamond.head].code, origin);
    results.push_back(ifSo == ifNot ? ifSo : out.add(Op::Select, function.typeOf(phi), {condition, ifSo, ifNot}));
  }
  editor.jump(diamond.head, diamond.meeting, results);
}

bool convertInnermost(ssa::Function& function, Context& context) {
  std::optional<ssa::Editor> editor;
  for (const BlockId head : function.blocks.ids()) {
    const std::optional<Diamond> diamond = diamondAt(function, head);
    if (!diamond || !isConvertible(function, *diamond)) continue;
    context.remark(function.origins[function.blocks[head].terminator()].line, "branch replaced by a conditional move");
    if (!editor) editor.emplace(function);
    convert(function, *editor, *diamond);
  }
  if (!editor) return false;
  editor->finish();
  tidy(function, {fold});
  return true;
}

}  // namespace

void convertIfs(ssa::Function& function, Context& context) {
  int depth = 0;
  while (depth < kDeepestNest && convertInnermost(function, context)) ++depth;
  if (depth > 0) tidy(function, {removeDeadCode});
}

}  // namespace spillway::opt
