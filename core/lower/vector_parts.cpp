// What gives a result of another size than its vector: a half, two vectors joined, and the lanes' signs.

#include "core/amd64/transfer.h"
#include "core/lower/vector_builder.h"

namespace spillway::lower {
namespace {

using namespace lir;
using M = Mnemonic;

// `pmovmskb` and its kin have no EVEX form, and so cannot reach all registers.
void gatherSignsThroughMask(const VectorBuilder& v, VReg out, VReg vector) {
  const uint8_t size = laneCountOf(v.type) > 32 ? 8 : 4;
  const VReg mask = v.s.temporary(Kind::Mask64);
  v.s.add(v.byLane({M::Vpmovb2m, M::Vpmovw2m, M::Vpmovd2m, M::Vpmovq2m}), {def(mask, 8), v.in(vector)});
  v.s.add(amd64::maskMove(size), {def(out, size), use(mask, size)});
}

// Words have no instruction. Packed into bytes, they keep their signs.
void gatherSignsDirectly(const VectorBuilder& v, VReg out, VReg vector) {
  const VectorBuilder xmm = v.partOfSize(16);
  Spec source = v.in(vector);
  if (v.lane == Type::I16) {
    const VReg high = v.size == 32 ? highHalfOf(v, vector) : xmm.zero();
    source = xmm.in(xmm.binary(M::Vpacksswb, vector, high));
  }
  v.s.add(v.spelled(v.byLane({M::Vpmovmskb, M::Vpmovmskb, M::Vmovmskps, M::Vmovmskpd})), {def(out, 4), source});
}

}  // namespace

VReg highHalfOf(const VectorBuilder& v, VReg vector) {
  if (v.size == 16) return v.binary(M::Vpsrldq, vector, immediate(sizeOf(v.type) / 2));
  return v.partOfSize(v.size / 2).unary(v.size == 32 ? M::Vextracti128 : M::Vextracti64x4, v.in(vector), 1);
}

VReg concatenate(const VectorBuilder& v, VReg low, VReg high) {
  if (v.size == 16) return v.binary(sizeOf(v.type) == 16 ? M::Vpunpcklqdq : M::Vpunpckldq, low, high);
  return v.binary(v.size == 32 ? M::Vinserti128 : M::Vinserti64x4, low, v.partOfSize(v.size / 2).any(high), 1);
}

VReg gatherSigns(const VectorBuilder& v, VReg vector) {
  const VReg signs = v.s.temporary(kindOf(resultOfVectorOp(Op::Signs, v.type)));
  (v.hasEvex() ? gatherSignsThroughMask : gatherSignsDirectly)(v, signs, vector);
  if (sizeOf(v.type) == v.size) return signs;
  const VReg withoutJunk = v.s.temporary(Kind::Dword);
  v.s.add(M::And, {defReusing(withoutJunk, signs, 4), immediate(static_cast<int64_t>(lowMask(laneCountOf(v.type))))});
  return withoutJunk;
}

}  // namespace spillway::lower
