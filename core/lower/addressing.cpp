// How the computation of a ptr goes into the address of the instruction that uses it.

#include <algorithm>
#include <optional>

#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

// It leaves room for a slot's place in the largest frame, and for a symbol's distance from the code.
constexpr int64_t kLargestDisplacement = 1 << 28;

// A longer chain is left where folding has been skipped, and every link of it would walk the rest.
constexpr int kMostFolded = 8;

/// Adds `count * scale` to a displacement, if it is a constant and the sum is not too large.
bool displace(PointerParts& parts, std::optional<int32_t> count, uint8_t scale) {
  const int64_t sum = parts.displacement + int64_t{count.value_or(0)} * scale;
  if (!count || sum < -kLargestDisplacement || sum > kLargestDisplacement) return false;
  parts.displacement = static_cast<int32_t>(sum);
  return true;
}

/// What a multiplication or a shift multiplies by, if an address can do that.
std::optional<uint8_t> scaleOf(const ssa::Function& function, ValueId value) {
  const Op op = function.opOf(value);
  if ((op != Op::Mul && op != Op::Shl) || !function.isConstant(function.operand(value, 1))) return std::nullopt;
  const uint64_t bits = function.bitsOf(function.operand(value, 1));
  const uint64_t factor = op == Op::Shl ? uint64_t{1} << std::min<uint64_t>(bits, 4) : bits;
  if (factor != 1 && factor != 2 && factor != 4 && factor != 8) return std::nullopt;
  return static_cast<uint8_t>(factor);
}

bool addsConstant(const ssa::Function& function, ValueId value) {
  const Op op = function.opOf(value);
  return (op == Op::Add || op == Op::Offset) && function.isConstant(function.operand(value, 1));
}

/// How many of an instruction's first operands it makes addresses of.
size_t addressCountOf(Op op) {
  if (op == Op::CopyBytes) return 2;
  return op == Op::Read || op == Op::ReadVolatile || op == Op::Write || op == Op::Fill ? 1 : 0;
}

}  // namespace

// Folding a value that some user needs whole would keep it alive beside its operands, and save nothing.
void Selector::findPartsOfAddresses() {
  for (Facts& facts : facts_) facts.onlyAddresses = !facts.isWanted;
  for (uint32_t block = ssa.blocks.size(); block-- > 0;) {
    const ssa::ValueList& code = ssa.blocks[ssa::BlockId{block}].code;
    for (auto user = code.rbegin(); user != code.rend(); ++user) {
      const std::span<const ValueId> operands = ssa.operandsOf(*user);
      const bool isPart = ssa.opOf(*user) == Op::Offset || addsConstant(ssa, *user) || scaleOf(ssa, *user) ||
                          ssa.opOf(*user) == Op::Zext;
      if (isPart && facts_[*user].onlyAddresses) continue;
      for (const ValueId operand : operands.subspan(addressCountOf(ssa.opOf(*user))))
        facts_[operand].onlyAddresses = false;
    }
  }
}

// Without optimisation, a line that assigns a variable keeps its own instruction. What has been hoisted out of a loop
// stays out, unless all that it adds is a constant.
bool Selector::canFold(ValueId part, ValueId user) const {
  const bool isNear = facts_[part].block == facts_[user].block;
  if (options.opt == 0) return isNear && facts_[part].useCount == 1 && ssa.origins[part].variable == kNo<VariableId>;
  if (isNear && facts_[part].useCount == 1) return true;
  return (facts_[part].onlyAddresses && (isNear || addsConstant(ssa, part))) || asFixedAddress(part);
}

PointerParts Selector::partsOf(ValueId pointer, ValueId user) const {
  PointerParts parts = {pointer};
  for (int folded = 0; folded < kMostFolded && ssa.opOf(parts.base) == Op::Offset; ++folded) {
    if (parts.base != user && !canFold(parts.base, user)) break;
    const ValueId distance = ssa.operand(parts.base, 1);
    if (!displace(parts, immediateOf(distance), 1)) {
      if (parts.index != kNo<ValueId>) break;
      takeIndex(distance, user, parts);
    }
    parts.base = ssa.operand(parts.base, 0);
  }
  return parts;
}

// All of this is arithmetic on 64 bits, which wraps as an address does.
void Selector::takeIndex(ValueId distance, ValueId user, PointerParts& parts) const {
  parts.index = distance;
  for (int folded = 0; folded < kMostFolded && canFold(parts.index, user); ++folded) {
    if (ssa.opOf(parts.index) == Op::Zext) {
      const ValueId narrow = ssa.operand(parts.index, 0);
      const bool isWholeAlready = ssa.typeOf(narrow) == Type::I32 && facts_[narrow].hasZeroUpperHalf;
      if (isWholeAlready) parts.index = narrow;
      return;
    }
    const std::optional<uint8_t> scale = scaleOf(ssa, parts.index);
    if (scale && parts.scale * *scale <= 8) {
      parts.scale *= *scale;
    } else if (!addsConstant(ssa, parts.index) ||
               !displace(parts, immediateOf(ssa.operand(parts.index, 1)), parts.scale)) {
      return;
    }
    parts.index = ssa.operand(parts.index, 0);
  }
}

bool Selector::isInFrame(ValueId pointer) const {
  if (ssa.opOf(pointer) != Op::Slot) return false;
  const program::SlotOptions& slot = ssa.variables[ssa.values[pointer].frameVariable()].slot;
  return !slot.hasRunTimeLength && slot.alignment <= kStackAlignment;
}

// Folding has joined any chain of constants.
std::optional<PointerParts> Selector::asFixedAddress(ValueId pointer) const {
  PointerParts parts = {pointer};
  if (ssa.opOf(pointer) == Op::Offset && displace(parts, immediateOf(ssa.operand(pointer, 1)), 1))
    parts.base = ssa.operand(pointer, 0);
  return ssa.opOf(parts.base) == Op::Addr || isInFrame(parts.base) ? std::optional(parts) : std::nullopt;
}

// One `lea` costs less than a register that has to last from a slot's start, or to outlive a call.
bool Selector::isCheaperAnew(ValueId pointer) const {
  if (!isPointer(ssa.typeOf(pointer))) return false;
  if (isInFrame(pointer)) return true;
  if (options.opt == 0 || !asFixedAddress(pointer)) return false;
  return isCall(ssa.opOf(root_)) || facts_[pointer].callsBefore != facts_[root_].callsBefore;
}

// An address based on rip can have no index.
Spec Selector::memoryAt(const PointerParts& parts, uint8_t size) {
  const bool isSymbol = ssa.opOf(parts.base) == Op::Addr && parts.index == kNo<ValueId>;
  if (isSymbol && (parts.base == root_ || canFold(parts.base, root_)))
    return atSymbol(ssa.values[parts.base].symbol(), size, parts.displacement);
  Spec memory = isInFrame(parts.base)
                    ? lir::inSlot(slotOf(ssa.values[parts.base].frameVariable()), size, parts.displacement)
                    : lir::inObject(inRegister(parts.base), size, parts.displacement);
  if (parts.index != kNo<ValueId>) memory.index = inRegister(parts.index);
  memory.memory.scale = parts.scale;
  return memory;
}

Spec Selector::pointedAtBy(ValueId pointer, uint8_t size) { return memoryAt(partsOf(pointer, root_), size); }

void lowerAddress(Selector& s, ValueId value) {
  const Spec out = lir::def(Selector::resultOf(value), 8);
  const Spec sum = s.pointedAtBy(value, 8);
  const bool hasIndex = sum.index != kNo<VReg>;
  if (sum.base != kNo<VReg> && !hasIndex) {
    s.add(Opcode::Add, {out, lir::useAny(sum.base, 8), lir::immediate(sum.memory.displacement)});
  } else if (sum.base != kNo<VReg> && sum.memory.scale == 1 && sum.memory.displacement == 0) {
    s.add(Opcode::Add, {out, lir::useAny(sum.base, 8), lir::useAny(sum.index, 8)});
  } else {
    s.add(Mnemonic::Lea, {out, sum});
  }
}

}  // namespace spillway::lower
