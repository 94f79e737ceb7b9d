#include <algorithm>
#include <bit>

#include "core/opt/passes.h"
#include "core/ssa/dominators.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

/// What a computation is, with its operands in a fixed order where theirs does not matter.
struct Expression {
  Op op = Op::Constant;
  Type type = Type::None;
  uint32_t detail = 0;
  std::array<ValueId, 3> operands{};
  std::span<const ValueId> further;  // the words of a wide literal may not fit

  bool operator==(const Expression& other) const {
    return op == other.op && type == other.type && detail == other.detail && operands == other.operands &&
           std::equal(further.begin(), further.end(), other.further.begin(), other.further.end());
  }

  uint32_t hash() const {
    constexpr uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
    uint64_t hash = static_cast<uint64_t>(op) << 8 | static_cast<uint64_t>(type);
    for (const ValueId operand : operands) hash = (std::rotl(hash, 27) ^ indexOf(operand)) * kGoldenRatio;
    for (const ValueId operand : further) hash = (std::rotl(hash, 27) ^ indexOf(operand)) * kGoldenRatio;
    return static_cast<uint32_t>(hash >> 32);
  }
};

Expression expressionOf(const ssa::Function& function, ValueId value) {
  Expression expression = {function.opOf(value), function.typeOf(value), function.values[value].detail};
  const std::span<const ValueId> operands = function.operandsOf(value);
  const size_t held = std::min(operands.size(), expression.operands.size());
  std::copy_n(operands.begin(), held, expression.operands.begin());
  expression.further = operands.subspan(held);
  if (operands.size() == 2 && operands[0] > operands[1] &&
      (isComparison(expression.op) || isCommutative(expression.op))) {
    std::swap(expression.operands[0], expression.operands[1]);
    if (isComparison(expression.op)) expression.op = mirrored(expression.op);
  }
  return expression;
}

bool isNumbered(Op op) { return isArithmetic(op) || op == Op::Len || op == Op::Addr || op == Op::CheckIndex; }

/// The latest value of each expression, by open addressing.
class ExpressionTable {
 public:
  struct Entry {
    ValueId value = kNo<ValueId>;
    BlockId block{};
    uint32_t hash = 0;  // which spares a probe the visit to the value, far away in memory
  };

  explicit ExpressionTable(const ssa::Function& function) : function_(function) {
    const auto count = std::count_if(function.values.begin(), function.values.end(),
                                     [](const ssa::Instruction& each) { return isNumbered(each.op); });
    entries_.resize(static_cast<size_t>(count + count / 2 + 1));
  }

  Entry& entryFor(ValueId value) {
    const Expression expression = expressionOf(function_, value);
    const uint32_t hash = expression.hash();
    auto entry = entries_.begin() + static_cast<ptrdiff_t>(uint64_t{hash} * entries_.size() >> 32);
    while (entry->value != kNo<ValueId> &&
           (entry->hash != hash || expressionOf(function_, entry->value) != expression)) {
      if (++entry == entries_.end()) entry = entries_.begin();
    }
    entry->hash = hash;
    return *entry;
  }

 private:
  const ssa::Function& function_;
  std::vector<Entry> entries_;
};

}  // namespace

// In the dominator tree's preorder, a value that does not dominate the present block will dominate no later one. So the
// table needs no scopes: such an entry is simply overwritten. A division, a `len` or a check can go too, since its twin
// has trapped first.
void numberValues(ssa::Function& function) {
  const ssa::Dominators dominators(function);
  ssa::Replacements replacements(function);
  ExpressionTable table(function);
  for (const BlockId block : dominators.preorder()) {
    for (const ValueId value : function.blocks[block].code) {
      if (!isNumbered(function.opOf(value))) continue;
      replacements.resolveOperandsOf(value);
      ExpressionTable::Entry& entry = table.entryFor(value);
      if (entry.value != kNo<ValueId> && dominators.dominates(entry.block, block)) {
        replacements.replace(value, entry.value);
      } else {
        entry.value = value;
        entry.block = block;
      }
    }
  }
  // What has become equal may now cancel, as in `sub x, x`.
  if (replacements.apply()) tidy(function, {fold});
}

}  // namespace spillway::opt
