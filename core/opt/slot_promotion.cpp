#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "core/opt/cell_values.h"
#include "core/opt/known_bytes.h"
#include "core/opt/passes.h"
#include "core/opt/slot_uses.h"
#include "core/ssa/editor.h"
#include "core/ssa/replacements.h"
#include "core/ssa/vectors.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

/// Turns the parts of slots into SSA values.
class SlotPromoter {
 public:
  SlotPromoter(ssa::Function& function, const SlotUses& uses)
      : function_(function), uses_(uses), replacements_(function), cells_(function) {
    for (const auto& [variable, slot] : uses.slots()) {
      if (!slot.obstacle.empty()) continue;
      for (const auto& [offset, type] : slot.parts) cellsAt_.emplace(std::pair(variable, offset), cells_.add(type));
    }
  }

  /// It does nothing, and says so, if far too much would be live.
  bool run() {
    const bool fits = cells_.findLive([&](ValueId value, auto read, auto write) {
      forEachCell(readBy(value), [&](CellId cell, uint64_t) { read(cell); });
      forEachCell(writtenBy(value), [&](CellId cell, uint64_t) { write(cell); });
      return true;
    });
    if (!fits) return false;
    cells_.addPhis();
    for (const BlockId block : function_.blocks.ids()) rewrite(block);
    replacements_.apply();
    forgetSlots();
    return true;
  }

 private:
  /// Some bytes of a promoted slot.
  struct Extent {
    SlotUses::Pointer start;
    uint64_t size;
  };

  std::optional<Extent> extentAt(ValueId access, size_t operand) const {
    const std::optional<SlotUses::Pointer> start = uses_.promotedTargetOf(function_.operand(access, operand));
    if (!start) return std::nullopt;
    const bool isBlock = function_.opOf(access) == Op::CopyBytes || function_.opOf(access) == Op::Fill;
    return Extent{*start,
                  isBlock ? function_.bitsOf(function_.operand(access, 2)) : sizeOf(function_.typeMovedBy(access))};
  }

  std::optional<Extent> readBy(ValueId value) const {
    const Op op = function_.opOf(value);
    return op == Op::Read || op == Op::CopyBytes ? extentAt(value, op == Op::Read ? 0 : 1) : std::nullopt;
  }

  std::optional<Extent> writtenBy(ValueId value) const {
    const Op op = function_.opOf(value);
    if (op == Op::Write || op == Op::CopyBytes || op == Op::Fill) return extentAt(value, 0);
    const std::optional<SlotUses::Pointer> start = op == Op::Slot ? uses_.promotedTargetOf(value) : std::nullopt;
    return start ? std::optional(Extent{*start, UINT32_MAX}) : std::nullopt;
  }

  /// With each one's distance from the start.
  template <class Visit>
  void forEachCell(const std::optional<Extent>& extent, Visit visit) const {
    if (!extent) return;
    const auto [slot, start] = extent->start;
    const auto end = cellsAt_.lower_bound({slot, start + extent->size});
    for (auto cell = cellsAt_.lower_bound({slot, start}); cell != end; ++cell)
      visit(cell->second, cell->first.second - start);
  }

  void rewrite(BlockId id) {
    cells_.enter(id);
    code_.clear();
    for (const ValueId value : function_.blocks[id].code) {
      origin_ = function_.origins[value].unnamed();
      if (!absorb(value)) code_.push_back(value);
    }
    function_.blocks[id].code = code_;
    cells_.leave(id);
  }

  /// Says whether the instruction is no longer needed.
  bool absorb(ValueId value) {
    const ssa::Instruction instruction = function_.values[value];
    if (instruction.op == Op::Release) return uses_.isPromoted(instruction.frameVariable());
    if (instruction.op == Op::Offset) return uses_.promotedTargetOf(value).has_value();
    const std::optional<Extent> from = readBy(value);
    const std::optional<Extent> to = writtenBy(value);
    if (instruction.op == Op::CopyBytes) {
      if (from || to) splitCopy(value, to, from);
    } else {
      forEachCell(from, [&](CellId cell, uint64_t) {
        replacements_.replace(value, cast(cells_.current[cell], instruction.type));
      });
      forEachCell(to,
                  [&](CellId cell, uint64_t) { cells_.current[cell] = valueWrittenBy(value, cells_.typeOf(cell)); });
    }
    return from || to;
  }

  ValueId valueWrittenBy(ValueId writer, Type type) {
    const ssa::Instruction instruction = function_.values[writer];
    if (instruction.op == Op::Write) return cast(function_.operand(writer, 1), type);
    if (instruction.op == Op::Fill)
      return literalOf(static_cast<uint8_t>(function_.bitsOf(function_.operand(writer, 1))), type);
    const bool startsUnset = function_.variables[instruction.frameVariable()].slot.startsUnset;
    return startsUnset ? out().add(Op::LeaveUnset, type, {}) : literalOf(0, type);
  }

  // The two ends are the same or apart, so a part can be written as soon as it has been read.
  void splitCopy(ValueId copy, const std::optional<Extent>& to, const std::optional<Extent>& from) {
    const auto addressOf = [&](size_t end, uint64_t distance) {
      return out().add(Op::Offset, Type::Ptr, {function_.operand(copy, end), function_.constant(Type::I64, distance)});
    };
    forEachCell(from ? from : to, [&](CellId cell, uint64_t distance) {
      const ValueId part =
          from ? cells_.current[cell] : out().add(Op::Read, cells_.typeOf(cell), {addressOf(1, distance)});
      if (!to) {
        out().add(Op::Write, Type::None, {addressOf(0, distance), part});
        return;
      }
      const CellId target = cellsAt_.at({to->start.slot, to->start.offset + distance});
      cells_.current[target] = cast(part, cells_.typeOf(target));
    });
  }

  ssa::CodeWriter out() { return {function_, code_, origin_}; }

  ValueId cast(ValueId value, Type type) {
    return function_.typeOf(value) == type ? value : out().add(Op::Bitcast, type, {value});
  }

  ValueId literalOf(uint8_t byte, Type type) {
    const WideBits bits = repeatedByte(byte, type);
    if (!isVectorOrMask(type)) return function_.constant(type, bits[0]);
    code_.push_back(function_.add(Op::Pack, type, ssa::constantWordsOf(function_, bits, type), origin_));
    return code_.back();
  }

  // No function that has a slot is inlined, so these are of the function's own frame.
  void forgetSlots() {
    for (const auto& [variable, slot] : uses_.slots()) {
      if (slot.obstacle.empty()) function_.variables[variable].arrayLength.reset();
    }
    for (ssa::Binding& binding : function_.trails.bindings) {
      if (binding.local != kNo<LocalId> &&
          uses_.isPromoted(function_.trails.frames[kOwnFrame].variableOf(binding.local)))
        binding.value = kNo<ValueId>;
    }
  }

  ssa::Function& function_;
  const SlotUses& uses_;
  ssa::Replacements replacements_;
  CellValues cells_;
  std::map<std::pair<VariableId, uint64_t>, CellId> cellsAt_;  // by slot and offset
  ssa::ValueList code_;
  Origin origin_;
};

void remarkOnSlots(const ssa::Function& function, const SlotUses& uses, bool hasPromoted, bool isLast,
                   Context& context) {
  for (const auto& [variable, slot] : uses.slots()) {
    const Line line = function.origins[slot.address].line;
    if (!slot.obstacle.empty()) {
      if (isLast) context.remark(line, "slot kept: {}, on line {}", slot.obstacle, slot.obstacleLine.number());
    } else if (hasPromoted) {
      context.remark(line, "slot removed: its address does not escape");
    } else {
      context.remark(line, "slot kept: too many parts would be live, summed over blocks");
    }
  }
}

}  // namespace

// A slot whose address was stored in another may be free once that other has gone.
void promoteSlots(ssa::Function& function, Context& context) {
  constexpr int kMostPromotionRounds = 4;
  if (context.options().locals == Locals::Stack) return;
  for (int round = 1; round <= kMostPromotionRounds && SlotUses::areAny(function); ++round) {
    const SlotUses uses(function);
    const auto isFree = [](const auto& entry) { return entry.second.obstacle.empty(); };
    const bool hasPromoted =
        std::any_of(uses.slots().begin(), uses.slots().end(), isFree) && SlotPromoter(function, uses).run();
    remarkOnSlots(function, uses, hasPromoted, !hasPromoted || round == kMostPromotionRounds, context);
    if (!hasPromoted) return;
    removeRedundantPhis(function);
    tidy(function);
  }
}

}  // namespace spillway::opt
