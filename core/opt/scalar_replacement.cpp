#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "core/meta/object_layout.h"
#include "core/opt/cell_trails.h"
#include "core/opt/cell_values.h"
#include "core/opt/escape_analysis.h"
#include "core/opt/object_phis.h"
#include "core/opt/passes.h"
#include "core/ssa/editor.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

// Each safepoint describes every object that it leads to, so a growing list with a guard at each link is quadratic.
constexpr size_t kMostDescribedPerValue = 16;
constexpr size_t kMostDescribedAnyway = 10'000;

/// Turns fields into SSA values. The count of an object's monitor is one more cell.
class ScalarReplacer {
 public:
  ScalarReplacer(ssa::Function& function, const EscapeAnalysis& analysis)
      : function_(function),
        analysis_(analysis),
        replacements_(function),
        trails_(function),
        cellsOf_(analysis.objects().size()),
        cells_(function) {
    for (const ObjectId id : analysis.objects().ids()) {
      const EscapeAnalysis::Object& object = analysis.objects()[id];
      if (!object.escape.empty()) continue;
      cellsOf_[id].emplace(kMarkOffset, cells_.add(Type::I32));
      for (const auto& [offset, field] : object.fields)
        cellsOf_[id].emplace(offset, cells_.add(field.type, holdsObjects(field)));
    }
  }

  /// It does nothing, and says so, if far too much would be live or have to be described.
  bool run() {
    if (!findLiveCells()) return false;
    trails_.addCells(cells_.size());
    for (const CellValues::Phi& phi : cells_.addPhis())
      trails_.noteOnEntry(function_.blocks[phi.block], phi.cell, phi.value);
    for (const BlockId block : function_.blocks.ids()) rewrite(block);
    replacements_.apply();
    return true;
  }

 private:
  ObjectId holderOf(ValueId value) const {
    const Op op = function_.opOf(value);
    const bool hasHolder =
        (isLoad(op) || isStore(op) || op == Op::Lock || op == Op::Unlock) && !function_.operandsOf(value).empty();
    return hasHolder ? analysis_.localObjectOf(function_.operand(value, 0)) : kNo<ObjectId>;
  }

  ObjectId allocatedBy(ValueId value) const {
    return isSafepoint(function_.opOf(value)) ? analysis_.localObjectOf(value) : kNo<ObjectId>;
  }

  /// None for a field that is never stored to, and for a length.
  CellId cellOf(ValueId access, ObjectId holder) const {
    const Op op = function_.opOf(access);
    if (op == Op::Len) return kNo<CellId>;
    const auto found = cellsOf_[holder].find(
        op == Op::Lock || op == Op::Unlock || op == Op::Locked ? kMarkOffset : analysis_.offsetOf(access));
    return found == cellsOf_[holder].end() ? kNo<CellId> : found->second;
  }

  std::vector<ValueId> chainOf(ValueId safepoint) const {
    std::vector<ValueId> chain;
    for (ValueId state = function_.stateOf(safepoint); state != kNo<ValueId>; state = function_.viewOf(state).caller)
      chain.push_back(state);
    return chain;
  }

  /// Every local object that a safepoint's state may lead to. It adds the search to the cost of describing them.
  std::vector<ObjectId> objectsSeenBy(ValueId safepoint) {
    std::vector<ObjectId> seen;
    std::set<ObjectId> isSeen;
    const auto see = [&](ObjectId object) {
      if (object != kNo<ObjectId> && analysis_.objects()[object].escape.empty() && isSeen.insert(object).second)
        seen.push_back(object);
    };
    for (const ValueId state : chainOf(safepoint)) {
      for (const ValueId operand : function_.operandsOf(state)) see(analysis_.localObjectOf(operand));
    }
    for (size_t next = 0; next < seen.size(); ++next) {
      described_ += cellsOf_[seen[next]].size();
      for (const auto& [offset, field] : analysis_.objects()[seen[next]].fields) {
        described_ += field.objects.size();
        std::for_each(field.objects.begin(), field.objects.end(), see);
      }
    }
    return seen;
  }

  bool findLiveCells() {
    return cells_.findLive([&](ValueId value, auto read, auto write) {
      visitCells(value, read, write);
      return described_ <= kMostDescribedAnyway + kMostDescribedPerValue * function_.values.size();
    });
  }

  template <class Read, class Write>
  void visitCells(ValueId value, Read read, Write write) {
    const Op op = function_.opOf(value);
    if (const ObjectId made = allocatedBy(value); made != kNo<ObjectId>) {
      for (const auto& [offset, cell] : cellsOf_[made]) write(cell);
    } else if (isSafepoint(op)) {
      for (const ObjectId object : objectsSeenBy(value)) {
        for (const auto& [offset, cell] : cellsOf_[object]) read(cell);
      }
    } else if (const ObjectId holder = holderOf(value);
               holder != kNo<ObjectId> && cellOf(value, holder) != kNo<CellId>) {
      if (!isStore(op)) read(cellOf(value, holder));
      if (!isLoad(op)) write(cellOf(value, holder));
    }
  }

  // A field that holds local objects is settled within its holder's block.
  static bool holdsObjects(const EscapeAnalysis::Field& field) {
    return !field.objects.empty() && !field.isSetElsewhere;
  }

  void rewrite(BlockId id) {
    cells_.enter(id);
    code_.clear();
    for (const ValueId value : function_.blocks[id].code) {
      if (!absorb(value)) code_.push_back(value);
    }
    function_.blocks[id].code = code_;
    cells_.leave(id);
  }

  /// Says whether the instruction is no longer needed.
  bool absorb(ValueId value) {
    const Op op = function_.opOf(value);
    if (const ObjectId made = allocatedBy(value); made != kNo<ObjectId>) {
      for (const auto& [offset, cell] : cellsOf_[made]) cells_.current[cell] = cells_.zeroOf(cell);
      trails_.noteAllocation(value, cellsOf_[made], cells_.current);
      dropChainOf(value);
      return true;
    }
    if (isSafepoint(op)) describeObjectsAt(value);
    if (op == Op::Eq || op == Op::Ne) return decideComparison(value);
    const ObjectId holder = holderOf(value);
    if (holder != kNo<ObjectId>) access(value, holder);
    return holder != kNo<ObjectId>;
  }

  void dropChainOf(ValueId safepoint) {
    for (const ValueId state : chainOf(safepoint))
      code_.erase(std::find(code_.rbegin(), code_.rend(), state).base() - 1);
  }

  bool decideComparison(ValueId comparison) {
    const ObjectId a = analysis_.localObjectOf(function_.operand(comparison, 0));
    const ObjectId b = analysis_.localObjectOf(function_.operand(comparison, 1));
    if (a == kNo<ObjectId> && b == kNo<ObjectId>) return false;
    replacements_.replace(comparison,
                          function_.constant(Type::I32, (a == b) == (function_.opOf(comparison) == Op::Eq) ? 1 : 0));
    return true;
  }

  void access(ValueId value, ObjectId holder) {
    const Op op = function_.opOf(value);
    const CellId cell = cellOf(value, holder);
    if (op == Op::Len)
      return replacements_.replace(value, function_.operand(analysis_.objects()[holder].allocation, 0));
    if (isLoad(op))
      return replacements_.replace(
          value, cell == kNo<CellId> ? function_.constant(function_.typeOf(value), 0) : cells_.current[cell]);
    if (isStore(op)) {
      cells_.current[cell] = function_.operandsOf(value).back();
      trails_.noteStore(value, cell, cells_.current[cell]);
    } else {
      cells_.current[cell] = ssa::CodeWriter(function_, code_, function_.origins[value].unnamed())
                                 .binary(Op::Add, cells_.current[cell], op == Op::Lock ? 1 : -1);
    }
  }

  // The descriptions go before the chain of states, which has just been added.
  void describeObjectsAt(ValueId safepoint) {
    const std::vector<ValueId> chain = chainOf(safepoint);
    const Origin origin = function_.origins[safepoint].unnamed();
    std::vector<std::pair<ObjectId, ValueId>> virtuals;
    std::map<ObjectId, ValueId> virtualOf;
    std::vector<ValueId> descriptions;
    const auto described = [&](ValueId value) {
      const ObjectId object = analysis_.localObjectOf(value);
      if (object == kNo<ObjectId>) return value;
      const auto [entry, isNew] = virtualOf.try_emplace(object);
      if (!isNew) return entry->second;
      const ValueId allocation = analysis_.objects()[object].allocation;
      const uint64_t length =
          function_.opOf(allocation) == Op::New ? 0 : function_.bitsOf(function_.operand(allocation, 0));
      entry->second =
          function_.add(Op::Virtual, function_.typeOf(allocation), {}, origin, static_cast<uint32_t>(length));
      virtuals.emplace_back(object, entry->second);
      descriptions.push_back(entry->second);
      return entry->second;
    };

    for (const ValueId state : chain) {
      for (size_t i = 0; i < function_.operandsOf(state).size(); ++i) {
        const ValueId operand = described(function_.operand(state, i));
        function_.operandsOf(state)[i] = operand;
      }
    }
    for (size_t next = 0; next < virtuals.size(); ++next) {
      const auto [object, identity] = virtuals[next];
      descriptions.push_back(snapshotOf(object, identity, described));
      function_.appendOperand(chain[0], descriptions.back());
    }
    code_.insert(std::find(code_.rbegin(), code_.rend(), chain.back()).base() - 1, descriptions);
  }

  template <class Described>
  ValueId snapshotOf(ObjectId object, ValueId identity, Described described) {
    std::vector<ValueId> operands = {identity};
    std::vector<uint32_t> offsets;
    for (const auto& [offset, cell] : cellsOf_[object]) {
      if (offset == kMarkOffset || function_.isConstant(cells_.current[cell], 0)) continue;
      offsets.push_back(offset);
      operands.push_back(described(cells_.current[cell]));
    }
    function_.snapshots.push_back(std::move(offsets));
    return function_.add(Op::Snapshot, Type::None, operands, function_.origins[identity],
                         static_cast<uint32_t>(function_.snapshots.size() - 1));
  }

  ssa::Function& function_;
  const EscapeAnalysis& analysis_;
  ssa::Replacements replacements_;
  CellTrails trails_;
  IdMap<ObjectId, std::map<uint32_t, CellId>> cellsOf_;  // by offset
  CellValues cells_;
  size_t described_ = 0;
  ssa::ValueList code_;
};

void remarkOn(const ssa::Function& function, const EscapeAnalysis& analysis, bool hasReplaced, Context& context) {
  for (const EscapeAnalysis::Object& object : analysis.objects()) {
    const Line line = function.origins[object.allocation].line;
    if (!object.escape.empty()) {
      context.remark(line, "allocation kept: {}, on line {}", object.escape, object.escapeLine.number());
    } else if (hasReplaced) {
      context.remark(line, "allocation removed: the object does not escape");
    } else {
      context.remark(line, "allocation kept: too many fields would be live, summed over blocks and safepoints");
    }
  }
}

}  // namespace

void replaceScalars(ssa::Function& function, Context& context) {
  bool allocates = false;
  function.forEachInstruction([&](BlockId, ValueId value) {
    allocates = allocates || function.opOf(value) == Op::New || function.opOf(value) == Op::NewArray;
  });
  if (!allocates) return;

  dissolveObjectPhis(function);
  const EscapeAnalysis analysis(function);
  const auto isLocal = [](const EscapeAnalysis::Object& object) { return object.escape.empty(); };
  const bool hasReplaced = std::any_of(analysis.objects().begin(), analysis.objects().end(), isLocal) &&
                           ScalarReplacer(function, analysis).run();
  remarkOn(function, analysis, hasReplaced, context);
  if (!hasReplaced) return;
  removeRedundantPhis(function);
  tidy(function);
}

}  // namespace spillway::opt
