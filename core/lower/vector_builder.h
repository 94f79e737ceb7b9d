#pragma once

#include <array>
#include <functional>
#include <optional>

#include "core/lower/selector.h"
#include "core/ssa/vectors.h"

namespace spillway::lower {

/// An instruction for each width of lane, from bytes up.
using ByLane = std::array<Mnemonic, 4>;

constexpr Mnemonic forSize(const ByLane& family, uint8_t size) { return family[std::countr_zero(size)]; }

constexpr ByLane kPackedAdd = {Mnemonic::Vpaddb, Mnemonic::Vpaddw, Mnemonic::Vpaddd, Mnemonic::Vpaddq};
constexpr ByLane kPackedSub = {Mnemonic::Vpsubb, Mnemonic::Vpsubw, Mnemonic::Vpsubd, Mnemonic::Vpsubq};
constexpr ByLane kPackedGreater = {Mnemonic::Vpcmpgtb, Mnemonic::Vpcmpgtw, Mnemonic::Vpcmpgtd, Mnemonic::Vpcmpgtq};

/// What a `select` on a mask asks of the instruction that it is folded into.
struct Masking {
  VReg mask;
  VReg kept = kNo<VReg>;  // the lanes that the mask does not pick; if there is none, they are zero
};

/// Writes sequences of instructions on the vectors of one type, each into a new register.
///
/// Rules name instructions as AVX does, and get SSE's two-address form below it. At v4 any value may be in xmm16 to
/// xmm31, so there they use only instructions that EVEX has too, and the allocator needs no subset of the class.
/// A vector of less than 16 bytes is worked on as the low part of an xmm register, whose other lanes are junk.
class VectorBuilder {
 public:
  VectorBuilder(Selector& selector, Type vector)
      : s(selector), type(vector), lane(laneTypeOf(vector)), size(std::max<uint8_t>(sizeOf(vector), 16)) {}

  Selector& s;
  const Type type;
  const Type lane;
  const uint8_t size;

  /// The builder for a part of these vectors.
  VectorBuilder partOfSize(uint8_t bytes) const { return {s, vectorOf(lane, bytes / sizeOf(lane))}; }

  /// The builder for vectors of as many lanes, of another type.
  VectorBuilder withLanes(Type other) const { return {s, vectorOf(other, laneCountOf(type))}; }

  bool hasEvex() const { return s.options.cpu == Cpu::V4; }
  Mnemonic byLane(const ByLane& family) const { return forSize(family, sizeOf(lane)); }
  Mnemonic byFloat(Mnemonic single, Mnemonic twice) const { return lane == Type::F32 ? single : twice; }
  Mnemonic spelled(Mnemonic avx) const { return s.hasAvx() ? avx : amd64::sseTwin(avx); }

  // Operands. Only `absorbing` may add an instruction.
  Spec in(VReg vreg) const { return lir::use(vreg, size); }
  Spec any(VReg vreg) const;
  Spec data(const WideBits& bits) const;
  /// A constant with the same bits in each unit of that type.
  Spec repeated(Type unit, uint64_t bits) const;
  /// For an instruction's last source, which may be a constant or a load. A rule may ask once for each operand.
  Spec absorbing(ValueId value) const;
  bool prefersMemory(ValueId value) const;

  VReg fresh() const { return s.temporary(kindOf(sizeOf(type) < 16 ? partOfSize(16).type : type)); }
  VReg zero() const { return s.constantInRegister(Kind::V128Byte, 0); }
  VReg load(const Spec& memory) const { return unary(Mnemonic::Vmovups, memory); }

  bool isMasked() const { return masking_.has_value(); }
  /// Has the next instruction written under a mask.
  void maskNext(const Masking& masking) { masking_ = masking; }

  VReg unary(Mnemonic mnemonic, const Spec& a, std::optional<int> immediate = std::nullopt) const;
  VReg binary(Mnemonic mnemonic, VReg a, const Spec& b, std::optional<int> immediate = std::nullopt) const;
  VReg binary(Mnemonic mnemonic, VReg a, VReg b) const { return binary(mnemonic, a, any(b)); }
  /// Lets the allocator exchange the sources of the last instruction, which can save SSE a copy.
  VReg commuting(VReg result) const;
  VReg inverted(VReg a) const;

  /// Makes a sequence's last register the value's own.
  void finish(ValueId value, VReg last) const;

 private:
  VReg add(Mnemonic mnemonic, std::vector<Spec> specs, std::optional<int> number) const;

  mutable std::optional<Masking> masking_;
};

// The rules, which give the register that has the result.

/// Arithmetic, logic or a shift.
VReg computeLanes(const VectorBuilder& v, ValueId value);
/// Whether that takes just one instruction, which a mask can govern lane by lane.
bool isMaskable(const VectorBuilder& v, ValueId value);
/// Of integers: `op` is one of `min`, `max`, `umin` and `umax`.
VReg minOrMaxOfLanes(const VectorBuilder& v, Op op, VReg a, VReg b);
VReg multiplyAndAddLanes(const VectorBuilder& v, ValueId value);

/// Any conversion but `bitcast`. The builder is the result's.
VReg convertLanes(const VectorBuilder& v, ValueId conversion);
/// The `concat` of two saturating narrowings, if one instruction packs them both.
std::optional<VReg> packBoth(const VectorBuilder& v, ValueId concat);

VReg compareLanes(const VectorBuilder& v, ValueId comparison);
/// Lanes of all ones or zero. The comparison is `eq`, `ne`, `lt` or `le`.
VReg compareFloatLanes(const VectorBuilder& v, Op op, VReg a, VReg b);
VReg compareIntoMask(const VectorBuilder& v, ValueId comparison);
VReg selectLanes(VectorBuilder& v, ValueId select);
/// Bit by bit, where each byte of the condition is all ones or zero. Not for v4.
VReg blend(const VectorBuilder& v, VReg condition, VReg ifSo, VReg ifNot);

VReg splat(const VectorBuilder& v, ValueId scalar);
VReg extractLane(const VectorBuilder& v, VReg vector, unsigned index);
VReg insertLane(const VectorBuilder& v, VReg vector, unsigned index, ValueId scalar);
VReg shuffleLanes(const VectorBuilder& v, VReg vector, const std::vector<unsigned>& pattern);
VReg permuteLanes(const VectorBuilder& v, VReg vector, VReg numbers);
VReg swapBytesOfLanes(const VectorBuilder& v, VReg vector);
VReg sumLanes(const VectorBuilder& v, VReg vector);
/// For what a level can only do to one lane at a time. Not for v4.
VReg buildFromLanes(const VectorBuilder& v, const std::function<VReg(unsigned)>& computeLane);

VReg highHalfOf(const VectorBuilder& v, VReg vector);
/// The builder is the result's.
VReg concatenate(const VectorBuilder& v, VReg low, VReg high);
VReg gatherSigns(const VectorBuilder& v, VReg vector);

}  // namespace spillway::lower
