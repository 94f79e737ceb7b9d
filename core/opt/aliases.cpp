#include "core/opt/aliases.h"

#include <algorithm>
#include <utility>

namespace spillway::opt {
namespace {

using ssa::ValueId;

constexpr ValueId kUnknownRoot = kNo<ValueId>;
// That of a value which only comes round a loop, while the sweep has yet to reach it.
constexpr ValueId kUnseenRoot = ValueId{UINT32_MAX - 1};

// Without a bound, each access would walk a chain of offsets that has not been folded.
constexpr int kMostTerms = 8;

bool hasConstantSecond(ValueId value, const ssa::Function& function) {
  return function.operandsOf(value).size() == 2 && function.isConstant(function.operand(value, 1));
}

void takeIndexApart(RawRange& range, const ssa::Function& function) {
  for (int term = 0; term < kMostTerms && hasConstantSecond(range.index, function); ++term) {
    const Op op = function.opOf(range.index);
    const uint64_t bits = function.bitsOf(function.operand(range.index, 1));
    if (op != Op::Add && op != Op::Mul && op != Op::Shl) return;
    if (op == Op::Add) range.offset += bits * range.scale;
    if (op == Op::Mul) range.scale *= bits;
    if (op == Op::Shl) range.scale <<= bits % 64;
    range.index = function.operand(range.index, 0);
  }
}

bool passesPointerOn(Op op) { return op == Op::Offset || op == Op::Copy || op == Op::Phi || op == Op::Select; }

// Compiled code never goes on once the interpreter has taken a state over.
bool onlyLooksAt(Op user, size_t operand) {
  if (user == Op::Write) return operand == 0;
  return user == Op::Read || user == Op::ReadVolatile || user == Op::CopyBytes || user == Op::Fill ||
         user == Op::Parameter || user == Op::Ret || isComparison(user) || isDescription(user);
}

}  // namespace

RawRange RawRange::at(ValueId pointer, uint64_t size, const ssa::Function& function) {
  RawRange range = {.base = pointer, .size = size};
  for (int term = 0; term < kMostTerms && function.opOf(range.base) == Op::Offset; ++term) {
    const ValueId distance = function.operand(range.base, 1);
    if (function.isConstant(distance)) {
      range.offset += function.bitsOf(distance);
    } else if (range.index == kNo<ValueId>) {
      range.index = distance;
      takeIndexApart(range, function);
    } else {
      break;
    }
    range.base = function.operand(range.base, 0);
  }
  return range;
}

RawRange RawRange::reachedBy(ValueId access, const ssa::Function& function) {
  const Op op = function.opOf(access);
  const ValueId pointer = function.operand(access, 0);
  if (op != Op::CopyBytes && op != Op::Fill) return at(pointer, sizeOf(function.typeMovedBy(access)), function);
  const ValueId size = function.operand(access, 2);
  return at(pointer, function.isConstant(size) ? function.bitsOf(size) : kUnknownSize, function);
}

uint64_t sizeOfSlot(ValueId slot, const ssa::Function& function) {
  return uint64_t{function.arrayLengthOf(slot)} *
         sizeOf(function.variables[function.values[slot].frameVariable()].type);
}

// What is read after a `release` is undefined, so that need not count.
bool writesRawMemory(ValueId value, const ssa::Function& function, Context& context) {
  const Op op = function.opOf(value);
  if (isCall(op)) return context.effects().of(value, function).raw.any();
  return op == Op::Slot ? isPointer(function.typeOf(value)) : usesRawMemory(op) && writesMemory(op);
}

Aliases::Aliases(const ssa::Function& function, Context& context)
    : function_(function), context_(context), escapes_(function.values.size()) {
  findRoots();
  findEscapes();
}

// It assumes the best of loops and corrects itself, or after a few sweeps assumes the worst.
void Aliases::findRoots() {
  constexpr int kMaxSweeps = 6;
  roots_.resize(function_.values.size(), kUnseenRoot);
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    if (!sweepForRoots(true)) return;
  }
  sweepForRoots(false);
}

/// Says whether it has changed any.
bool Aliases::sweepForRoots(bool trustsLoops) {
  bool hasChanged = false;
  function_.forEachInstruction([&](ssa::BlockId, ValueId value) {
    if (!isPointer(function_.typeOf(value))) return;
    const ValueId root = rootFromOperands(value, trustsLoops);
    hasChanged = std::exchange(roots_[value], root) != root || hasChanged;
  });
  return hasChanged;
}

ValueId Aliases::rootFromOperands(ValueId value, bool trustsLoops) {
  const Op op = function_.opOf(value);
  if (op == Op::Addr) return firstAddresses_.try_emplace(function_.values[value].symbol().bits(), value).first->second;
  if (op == Op::Slot || op == Op::Parameter) return value;
  if (!passesPointerOn(op) || (op == Op::Phi && !trustsLoops)) return kUnknownRoot;
  ValueId common = kUnseenRoot;
  for (const ValueId operand : function_.operandsOf(value)) {
    if (!isPointer(function_.typeOf(operand))) continue;
    const ValueId root = function_.isConstant(operand) ? kUnknownRoot : roots_[operand];
    if (root == kUnseenRoot) continue;
    common = common == kUnseenRoot || common == root ? root : kUnknownRoot;
  }
  return common;
}

ValueId Aliases::rootOf(ValueId pointer) const {
  return indexOf(pointer) < roots_.size() && roots_[pointer] != kUnseenRoot ? roots_[pointer] : kUnknownRoot;
}

void Aliases::findEscapes() {
  function_.forEachInstruction([&](ssa::BlockId, ValueId user) {
    const Op op = function_.opOf(user);
    const std::span<const ValueId> operands = function_.operandsOf(user);
    for (size_t i = 0; i < operands.size(); ++i) {
      const ValueId root = rootOf(operands[i]);
      if (root != kUnknownRoot && !onlyLooksAt(op, i) && (!passesPointerOn(op) || rootOf(user) != root))
        escapes_[root] = true;
    }
  });
}

RawRange Aliases::rangeOf(ValueId access) const {
  RawRange range = RawRange::reachedBy(access, function_);
  if (function_.opOf(range.base) == Op::Addr && rootOf(range.base) != kUnknownRoot) range.base = rootOf(range.base);
  return range;
}

bool Aliases::isConstant(const RawRange& range) const {
  const ValueId root = rootOf(range.base);
  if (opOfRoot(root) != Op::Addr) return false;
  const Symbol symbol = function_.values[root].symbol();
  return symbol.is() == Symbol::Is::Data && context_.program().data[symbol.data()].isConstant;
}

bool Aliases::isAlwaysMapped(const RawRange& range) const {
  const ssa::Instruction& base = function_.values[range.base];
  if (base.op == Op::Slot) return base.operands.count == 0 && range.liesWithin(sizeOfSlot(range.base, function_));
  return base.op == Op::Addr && base.symbol().is() == Symbol::Is::Data &&
         range.liesWithin(context_.program().data[base.symbol().data()].size);
}

std::optional<ValueId> Aliases::findWriter(std::span<const ValueId> writers, const RawRange& range) const {
  if (isConstant(range)) return std::nullopt;
  const auto found = std::find_if(writers.begin(), writers.end(), [&](ValueId each) { return mayWrite(each, range); });
  return found == writers.end() ? std::nullopt : std::optional(*found);
}

bool Aliases::mayWrite(ValueId writer, const RawRange& range) const {
  const Op op = function_.opOf(writer);
  if (isCall(op)) return mayBeAmong(rootOf(range.base), context_.effects().of(writer, function_).raw);
  if (op == Op::VaStart || op == Op::VaArg) return mayBeAmong(rootOf(range.base), {.anywhere = true});
  return mayOverlap(range, op == Op::Slot ? RawRange{writer} : rangeOf(writer));
}

bool Aliases::mayBeAmong(ValueId root, const RawWrites& writes) const {
  if (opOfRoot(root) == Op::Slot) return writes.anywhere && escapes_[root];
  if (opOfRoot(root) != Op::Addr) return writes.any();
  return writes.anywhere || (writes.symbols & RawWrites::bitFor(function_.values[root].symbol())) != 0;
}

bool Aliases::mayOverlap(const RawRange& a, const RawRange& b) const {
  if (a.movesWith(b)) return b.offset - a.offset < a.size || a.offset - b.offset < b.size;
  const ValueId first = rootOf(a.base);
  const ValueId second = rootOf(b.base);
  if (first == second) return true;
  if (isPrivateSlot(first) || isPrivateSlot(second)) return false;
  if (first == kUnknownRoot || second == kUnknownRoot) return true;
  // An argument is older than any slot, but may point at data, or where another does.
  const auto has = [&](Op op) { return opOfRoot(first) == op || opOfRoot(second) == op; };
  return has(Op::Parameter) && !has(Op::Slot);
}

}  // namespace spillway::opt
