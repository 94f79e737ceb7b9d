// `fma`, of scalars and of lanes. It must round just once, so where there is no such instruction the runtime does it.

#include <utility>

#include "core/lower/vector_builder.h"

namespace spillway::lower {
namespace {

using namespace lir;
using M = Mnemonic;

/// The instruction overwrites one of its sources, and only its last can be memory. Its digits say which is which.
struct FmaOrder {
  bool overwritesAddend;  // 231, or else 213
  ValueId overwritten;
  ValueId second;
  ValueId last;
};

// A running total is best overwritten, since nothing else wants its old value.
template <class PrefersMemory>
FmaOrder orderOf(const Selector& s, ValueId value, PrefersMemory prefersMemory) {
  ValueId a = s.ssa.operand(value, 0);
  ValueId b = s.ssa.operand(value, 1);
  const ValueId addend = s.ssa.operand(value, 2);
  if (prefersMemory(a)) std::swap(a, b);
  const Op maker = s.ssa.opOf(addend);
  const bool isTotal = maker == Op::Phi || maker == Op::Fma || ssa::isLanewise(s.ssa, addend, Op::Fma);
  if (isTotal || (prefersMemory(b) && !prefersMemory(addend))) return {true, addend, a, b};
  return {false, a, b, addend};
}

void callFma(Selector& s, Type type, VReg out, const std::array<VReg, 3>& in) {
  Instruction& call = s.add(Opcode::CallRuntime, {defFixed(out, Reg::Xmm0), useFixed(in[0], Reg::Xmm0),
                                                  useFixed(in[1], Reg::Xmm1), useFixed(in[2], Reg::Xmm2)});
  call.target = static_cast<uint32_t>(type == Type::F32 ? RuntimeEntry::FmaSingle : RuntimeEntry::FmaDouble);
  call.clobbers = {Reg::Xmm0};
  s.lir.makesCalls = true;
}

}  // namespace

void lowerFma(Selector& s, ValueId value) {
  const Type type = s.ssa.typeOf(value);
  const VReg out = Selector::resultOf(value);
  const auto operand = [&](size_t index) { return s.movable(s.ssa.operand(value, index)); };
  if (!s.hasAvx()) return callFma(s, type, out, {operand(0), operand(1), operand(2)});
  const FmaOrder order =
      orderOf(s, value, [&](ValueId each) { return s.ssa.isConstant(each) || s.canAbsorbLoad(each); });
  const M single = order.overwritesAddend ? M::Vfmadd231ss : M::Vfmadd213ss;
  const M twice = order.overwritesAddend ? M::Vfmadd231sd : M::Vfmadd213sd;
  const uint8_t size = sizeOf(type);
  s.add(type == Type::F32 ? single : twice,
        {defReusing(out, s.movable(order.overwritten), size), use(s.inRegister(order.second), size),
         s.registerOrMemory(order.last, size)});
}

VReg multiplyAndAddLanes(const VectorBuilder& v, ValueId value) {
  Selector& s = v.s;
  if (!s.hasAvx()) {
    return buildFromLanes(v, [&](unsigned index) {
      const auto lane = [&](size_t operand) { return extractLane(v, s.movable(s.ssa.operand(value, operand)), index); };
      const VReg out = s.temporary(kindOf(v.lane));
      callFma(s, v.lane, out, {lane(0), lane(1), lane(2)});
      return out;
    });
  }
  const FmaOrder order = orderOf(s, value, [&](ValueId each) { return v.prefersMemory(each); });
  const M mnemonic =
      order.overwritesAddend ? v.byFloat(M::Vfmadd231ps, M::Vfmadd231pd) : v.byFloat(M::Vfmadd213ps, M::Vfmadd213pd);
  const VReg out = v.fresh();
  s.add(mnemonic, {defReusing(out, s.movable(order.overwritten), v.size), v.in(s.movable(order.second)),
                   v.absorbing(order.last)});
  return out;
}

}  // namespace spillway::lower
