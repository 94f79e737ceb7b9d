#include <algorithm>

#include "core/lower/selector.h"
#include "core/meta/object_layout.h"

namespace spillway::lower {
namespace {

using namespace lir;

std::optional<Mnemonic> readModifyWriteOf(Op op) {
  switch (op) {
    case Op::Add:
      return Mnemonic::Add;
    case Op::Sub:
      return Mnemonic::Sub;
    case Op::And:
      return Mnemonic::And;
    case Op::Or:
      return Mnemonic::Or;
    case Op::Xor:
      return Mnemonic::Xor;
    default:
      return std::nullopt;
  }
}

bool loadsWhatIsStored(const Selector& s, ValueId load, ValueId store) {
  static constexpr std::pair<Op, Op> kPairs[] = {{Op::LoadLocal, Op::StoreLocal},
                                                 {Op::Load, Op::Store},
                                                 {Op::Get, Op::Set},
                                                 {Op::LoadElement, Op::StoreElement},
                                                 {Op::Read, Op::Write}};
  const bool isPair =
      std::count(std::begin(kPairs), std::end(kPairs), std::pair(s.ssa.opOf(load), s.ssa.opOf(store))) > 0;
  if (!isPair || !s.canAbsorbLoad(load) || s.ssa.values[load].detail != s.ssa.values[store].detail) return false;
  const std::span<const ValueId> address = s.ssa.operandsOf(load);
  return std::equal(address.begin(), address.end(), s.ssa.operandsOf(store).begin());
}

Spec registerOrImmediate(Selector& s, ValueId value) {
  const std::optional<int32_t> number = s.immediateOf(value);
  return number ? immediate(*number) : use(s.inRegister(value), sizeOf(s.ssa.typeOf(value)));
}

// The end of a vector is worked out in 64 bits, where it cannot wrap. An array's length fills a whole word.
void checkVectorBounds(Selector& s, ValueId access) {
  const VReg index = s.extended(s.ssa.operand(access, 1), 8, Extension::Zero);
  const VReg end = s.temporary(Kind::Qword);
  s.add(Mnemonic::Lea, {def(end, 8), sumOf(index, kNo<VReg>, 1, static_cast<int32_t>(s.ssa.elementCountOf(access)))});
  s.add(Mnemonic::Cmp, {use(end, 8), inObject(s.inRegister(s.ssa.operand(access, 0)), 8, kLengthOffset)});
  s.trapIf(Condition::A, RuntimeEntry::TrapBounds);
}

// Read as unsigned, a negative index is too large, so one comparison does for both ends.
void checkBounds(Selector& s, ValueId access) {
  if (s.ssa.opOf(access) == Op::Load || s.ssa.opOf(access) == Op::Store) {
    const int64_t places =
        std::max<int64_t>(int64_t{s.ssa.arrayLengthOf(access)} - s.ssa.elementCountOf(access) + 1, 0);
    s.add(Mnemonic::Cmp, {useAny(s.inRegister(s.ssa.operand(access, 0)), 4), immediate(places)});
    return s.trapIf(Condition::Ae, RuntimeEntry::TrapBounds);
  }
  if (s.ssa.elementCountOf(access) > 1) return checkVectorBounds(s, access);
  const Spec length = inObject(s.inRegister(s.ssa.operand(access, 0)), 4, kLengthOffset);
  s.add(Mnemonic::Cmp, {length, registerOrImmediate(s, s.ssa.operand(access, 1))});
  s.trapIf(Condition::Be, RuntimeEntry::TrapBounds);
}

/// `add [slot], x`, for a store of something computed from what was there.
bool updateInPlace(Selector& s, ValueId store, ValueId stored) {
  const Op op = s.ssa.opOf(stored);
  const std::optional<Mnemonic> mnemonic = readModifyWriteOf(op);
  if (!mnemonic || !isInteger(s.ssa.typeOf(stored)) || !s.canAbsorb(stored, op)) return false;
  ValueId old = s.ssa.operand(stored, 0);
  ValueId change = s.ssa.operand(stored, 1);
  if (isCommutative(op) && loadsWhatIsStored(s, change, store)) std::swap(old, change);
  if (!loadsWhatIsStored(s, old, store)) return false;
  s.add(*mnemonic, {s.addressOf(store), registerOrImmediate(s, change)});
  return true;
}

}  // namespace

void lowerChecks(Selector& s, ValueId access) {
  if (!s.ssa.mayTrap(access)) return;
  if (s.ssa.values[access].checksNull) {
    s.add(Mnemonic::Cmp, {use(s.inRegister(s.ssa.operand(access, 0)), 8), immediate(0)});
    s.trapIf(Condition::E, RuntimeEntry::TrapNull);
  }
  if (s.ssa.values[access].checksBounds) checkBounds(s, access);
}

void lowerLoad(Selector& s, ValueId value) {
  const Type type = s.ssa.typeOf(value);
  const Mnemonic mnemonic = s.vectorOrMaskMove(type).value_or(sizeOf(type) < 4 ? Mnemonic::Movzx : Mnemonic::Mov);
  s.add(mnemonic, {def(Selector::resultOf(value), workingSize(type)), s.addressOf(value)});
}

void lowerStore(Selector& s, ValueId value) {
  const ValueId stored = s.ssa.operandsOf(value).back();
  // An unset variable has whatever its slot had.
  if (s.ssa.opOf(value) == Op::StoreLocal && s.ssa.opOf(stored) == Op::LeaveUnset) return;
  if (!updateInPlace(s, value, stored)) s.store(s.addressOf(value), stored);
}

}  // namespace spillway::lower
