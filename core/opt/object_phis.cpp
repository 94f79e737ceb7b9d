#include "core/opt/object_phis.h"

#include <map>
#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/ssa/editor.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

/// Sets of values that phis join, and whether each is still fit to be dissolved.
class Webs {
 public:
  explicit Webs(size_t count) : sets_(count), isSpoilt_(count) {}

  void join(ValueId a, ValueId b) { sets_.join(a, b); }
  void spoil(ValueId value) { isSpoilt_[sets_.rootOf(value)] = true; }
  bool isSpoilt(ValueId value) { return isSpoilt_[sets_.rootOf(value)]; }

 private:
  DisjointSets<ValueId> sets_;
  IdMap<ValueId, bool> isSpoilt_;
};

class Dissolver {
 public:
  explicit Dissolver(ssa::Function& function)
      : function_(function), homes_(findHomes(function)), webs_(function.values.size()), replacements_(function) {}

  void run() {
    function_.forEachInstruction([&](BlockId, ValueId value) {
      if (!isObjectPhi(value)) return;
      for (const ValueId operand : function_.operandsOf(value)) webs_.join(value, operand);
    });
    function_.forEachInstruction([&](BlockId block, ValueId value) { judgeUsesBy(value, block); });

    std::vector<ValueId> loads;
    function_.forEachInstruction([&](BlockId, ValueId value) {
      if (function_.opOf(value) == Op::Get && isDissolved(function_.operand(value, 0))) loads.push_back(value);
    });
    for (const ValueId load : loads) replacements_.replace(load, fieldOf(function_.operand(load, 0), load));
    while (!open_.empty()) completeLast();
    function_.removeIf([&](ValueId value) { return isDissolved(value); });
    replacements_.apply();
  }

 private:
  struct OpenPhi {
    ValueId ofField;
    ValueId ofObjects;
    ValueId load;
  };

  bool isObjectPhi(ValueId value) const { return function_.opOf(value) == Op::Phi && isClass(function_.typeOf(value)); }
  bool isDissolved(ValueId value) {
    return isObjectPhi(value) && indexOf(value) < homes_.size() && !webs_.isSpoilt(value);
  }

  // A state may have an object that has just been made, but not a phi: two of those might be one object.
  void judgeUsesBy(ValueId user, BlockId block) {
    const Op op = function_.opOf(user);
    const std::span<const ValueId> operands = function_.operandsOf(user);
    for (size_t i = 0; i < operands.size(); ++i) {
      const bool isNew = function_.opOf(operands[i]) == Op::New;
      const bool fillsIn = op == Op::Set && i == 0 && isNew && homes_[operands[i]] == block;
      const bool isHarmless = op == Op::Get || fillsIn || isObjectPhi(user) || (op == Op::State && isNew);
      if (!isHarmless || (!isNew && !isObjectPhi(operands[i]))) webs_.spoil(operands[i]);
    }
  }

  /// The field that `load` reads, of an object as it is once its block has filled it in.
  ValueId fieldOf(ValueId object, ValueId load) {
    const auto [entry, isNew] = fields_.try_emplace({object, uint32_t{function_.values[load].detail}});
    if (!isNew) return entry->second;
    if (function_.opOf(object) == Op::New) {
      entry->second = function_.duplicate(load);
      function_.origins[entry->second] = function_.origins[load].aside();
      function_.operandsOf(entry->second)[0] = object;
      insertBeforeTerminator(function_.blocks[homes_[object]], {&entry->second, 1});
    } else {
      entry->second = function_.add(Op::Phi, function_.typeOf(load), {}, function_.origins[object].unnamed());
      function_.blocks[homes_[object]].phis.push_back(entry->second);
      open_.push_back({entry->second, object, load});
    }
    return entry->second;
  }

  void completeLast() {
    const OpenPhi open = open_.back();
    open_.pop_back();
    for (size_t i = 0; i < function_.operandsOf(open.ofObjects).size(); ++i) {
      const ValueId field = fieldOf(function_.operand(open.ofObjects, i), open.load);
      function_.appendOperand(open.ofField, field);
    }
  }

  ssa::Function& function_;
  IdMap<ValueId, BlockId> homes_;
  Webs webs_;
  ssa::Replacements replacements_;
  std::map<std::pair<ValueId, uint32_t>, ValueId> fields_;
  std::vector<OpenPhi> open_;
};

}  // namespace

void dissolveObjectPhis(ssa::Function& function) { Dissolver(function).run(); }

}  // namespace spillway::opt
