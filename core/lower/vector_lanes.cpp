// Moving lanes: into a vector, out of it, and about it. Most instructions stay within one 16-byte part of a register.

#include <algorithm>
#include <numeric>

#include "core/lower/vector_builder.h"

namespace spillway::lower {
namespace {

using namespace lir;
using M = Mnemonic;

/// For each unit of the result, the number of the one that it takes.
using Pattern = std::vector<unsigned>;

constexpr uint8_t kPart = 16;
constexpr ByLane kBroadcast = {M::Vpbroadcastb, M::Vpbroadcastw, M::Vpbroadcastd, M::Vpbroadcastq};

/// In `pshufb`'s pattern, this gives a zero.
constexpr unsigned kNothing = 0x80;

VReg partOf(const VectorBuilder& v, VReg vector, unsigned part) {
  if (part == 0) return vector;
  return v.partOfSize(kPart).unary(v.size == 32 ? M::Vextracti128 : M::Vextracti32x4, v.in(vector), part);
}

Pattern bytePatternOf(const VectorBuilder& v, const Pattern& lanes) {
  const unsigned laneSize = sizeOf(v.lane);
  Pattern bytes(v.size);
  std::iota(bytes.begin(), bytes.end(), 0U);
  for (unsigned i = 0; i < sizeOf(v.type); ++i) bytes[i] = lanes[i / laneSize] * laneSize + i % laneSize;
  return bytes;
}

/// The same pattern in larger units, if their bytes stay together.
std::optional<Pattern> inUnitsOf(unsigned unit, const Pattern& bytes) {
  Pattern units(bytes.size() / unit);
  for (unsigned i = 0; i < bytes.size(); ++i) {
    if (i % unit == 0) units[i / unit] = bytes[i] / unit;
    if (bytes[i] != units[i / unit] * unit + i % unit) return std::nullopt;
  }
  return units;
}

/// The immediate that gives a pattern, if each four units stay together and move alike.
std::optional<int> selectorOf(const std::optional<Pattern>& units) {
  if (!units) return std::nullopt;
  int selector = 0;
  for (unsigned i = 0; i < units->size(); ++i) {
    if ((*units)[i] != i / 4 * 4 + (*units)[i % 4] % 4) return std::nullopt;
    selector |= static_cast<int>((*units)[i] % 4 << 2 * (i % 4));
  }
  return selector;
}

bool staysInPart(const Pattern& bytes, size_t i) { return bytes[i] / kPart == i / kPart; }

template <class Pick>
VReg shuffleBytes(const VectorBuilder& v, VReg vector, Pick pick) {
  return v.binary(M::Vpshufb, vector, v.data(fromLanes(Type::I8, v.size, pick)));
}

template <class Pick>
VReg permute(const VectorBuilder& v, Type unit, VReg vector, Pick pick) {
  const VReg indexes = v.load(v.data(fromLanes(unit, v.size / sizeOf(unit), pick)));
  return v.binary(unit == Type::I16 ? M::Vpermw : M::Vpermd, indexes, vector);
}

// Each byte comes either from its own half, or from the same place once the halves are exchanged.
VReg shuffleBytesOfYmm(const VectorBuilder& v, VReg vector, const Pattern& bytes) {
  constexpr int kExchangeHalves = 0b01'00'11'10;
  const VReg exchanged = v.unary(M::Vpermq, v.any(vector), kExchangeHalves);
  const auto from = [&](VReg source, bool stays) {
    return shuffleBytes(v, source,
                        [&](size_t i) { return staysInPart(bytes, i) == stays ? bytes[i] % kPart : kNothing; });
  };
  const VReg crossed = from(exchanged, false);
  bool anyStays = false;
  for (size_t i = 0; i < bytes.size(); ++i) anyStays = anyStays || staysInPart(bytes, i);
  return anyStays ? v.binary(M::Vpor, crossed, from(vector, true)) : crossed;
}

// `vpermb` is not part of v4. So each byte is brought to its place within the word that holds it, and then picked out
// of that word: the result's even bytes in one pass, and its odd ones in another.
VReg shuffleBytesOfZmm(const VectorBuilder& v, VReg vector, const Pattern& bytes) {
  const auto pass = [&](size_t parity) {
    const VReg words = permute(v, Type::I16, vector, [&](size_t word) { return bytes[2 * word + parity] / 2; });
    return shuffleBytes(v, words,
                        [&](size_t i) { return i % 2 == parity ? (i - parity) % kPart + bytes[i] % 2 : kNothing; });
  };
  const VReg even = pass(0);
  return v.binary(M::Vpor, even, pass(1));
}

VReg shuffleAcrossParts(const VectorBuilder& v, VReg vector, const Pattern& bytes) {
  if (const std::optional<int> selector = selectorOf(inUnitsOf(8, bytes)))
    return v.unary(M::Vpermq, v.any(vector), selector);
  if (const auto dwords = inUnitsOf(4, bytes))
    return permute(v, Type::I32, vector, [&](size_t i) { return (*dwords)[i]; });
  const std::optional<Pattern> words = v.hasEvex() ? inUnitsOf(2, bytes) : std::nullopt;
  if (words) return permute(v, Type::I16, vector, [&](size_t i) { return (*words)[i]; });
  return v.size == 32 ? shuffleBytesOfYmm(v, vector, bytes) : shuffleBytesOfZmm(v, vector, bytes);
}

VReg shuffleWithinParts(const VectorBuilder& v, VReg vector, const Pattern& bytes) {
  const std::optional<int> selector = selectorOf(inUnitsOf(4, bytes));
  if (!selector) return shuffleBytes(v, vector, [&](size_t i) { return bytes[i] % kPart; });
  if (isFloat(v.lane)) return v.binary(M::Vshufps, vector, v.in(vector), selector);
  return v.unary(M::Vpshufd, v.any(vector), selector);
}

/// Lane 0 of an xmm register, in every lane.
VReg broadcast(const VectorBuilder& v, VReg source) {
  if (!v.s.hasAvx() || v.type == Type::F64x2)
    return shuffleWithinParts(v, source, bytePatternOf(v, Pattern(laneCountOf(v.type))));
  const M mnemonic = isFloat(v.lane) ? v.byFloat(M::Vbroadcastss, M::Vbroadcastsd) : v.byLane(kBroadcast);
  return v.unary(mnemonic, useAny(source, sizeOf(v.lane)));
}

VReg insertIntoXmm(const VectorBuilder& v, VReg vector, unsigned index, VReg scalar) {
  if (v.lane == Type::F32) return v.binary(M::Vinsertps, vector, v.in(scalar), index << 4);
  if (v.lane == Type::F64 && index == 0) return v.binary(M::Vshufpd, scalar, v.any(vector), 0b10);
  if (v.lane == Type::F64) return v.binary(M::Vshufpd, vector, v.in(scalar), 0b00);
  return v.binary(v.byLane({M::Vpinsrb, M::Vpinsrw, M::Vpinsrd, M::Vpinsrq}), vector, use(scalar, workingSize(v.lane)),
                  index);
}

/// From the numbers of lanes, which must be in range, to those of each of their bytes.
VReg byteNumbersOf(const VectorBuilder& v, VReg numbers) {
  const unsigned laneSize = sizeOf(v.lane);
  if (laneSize == 1) return numbers;
  const VReg firsts = v.binary(M::Vpsllw, numbers, immediate(std::countr_zero(laneSize)));
  const VReg spread = shuffleBytes(v, firsts, [&](size_t i) { return i % kPart / laneSize * laneSize; });
  return v.binary(M::Vpor, spread, v.data(fromLanes(Type::I8, v.size, [&](size_t i) { return i % laneSize; })));
}

// `pshufb` stays within its part, so each part in turn is copied to all. Adding 0x70 to a number that belongs to
// another part sets its sign, and then it picks nothing.
VReg permuteBytesAcrossParts(const VectorBuilder& v, VReg vector, VReg numbers) {
  const VectorBuilder qwords(v.s, vectorOf(Type::I64, v.size / 8));
  VReg result = kNo<VReg>;
  for (unsigned part = 0; part < v.size / kPart; ++part) {
    Pattern pattern(laneCountOf(qwords.type));
    for (unsigned i = 0; i < pattern.size(); ++i) pattern[i] = 2 * part + i % 2;
    const VReg copies = shuffleLanes(qwords, vector, pattern);
    const VReg own = part == 0 ? numbers : v.binary(M::Vpxor, numbers, v.repeated(Type::I8, uint64_t{part} * kPart));
    const VReg picked =
        v.binary(M::Vpshufb, copies, v.binary(M::Vpaddusb, own, v.repeated(Type::I8, kNothing - kPart)));
    result = part == 0 ? picked : v.binary(M::Vpor, result, picked);
  }
  return result;
}

/// From the numbers of 64-bit lanes to those of both their halves.
VReg dwordNumbersOf(const VectorBuilder& v, VReg numbers) {
  constexpr int kLowDwordsTwice = 0b10'10'00'00;
  const VReg twice = v.unary(M::Vpshufd, v.any(numbers), kLowDwordsTwice);
  return v.binary(M::Vpor, v.binary(M::Vpaddd, twice, twice), v.repeated(Type::I64, uint64_t{1} << 32));
}

}  // namespace

VReg splat(const VectorBuilder& v, ValueId scalar) {
  const VReg source = v.s.inRegister(scalar);
  if (isFloat(v.lane)) return broadcast(v, source);
  const Spec integer = use(source, workingSize(v.lane));
  if (v.hasEvex()) return v.unary(v.byLane(kBroadcast), integer);
  return broadcast(v, v.partOfSize(kPart).unary(v.lane == Type::I64 ? M::Vmovq : M::Vmovd, integer));
}

VReg extractLane(const VectorBuilder& v, VReg vector, unsigned index) {
  const VectorBuilder xmm = v.partOfSize(kPart);
  const unsigned place = index % laneCountOf(xmm.type);
  const VReg part = partOf(v, vector, index / laneCountOf(xmm.type));
  if (isFloat(v.lane)) {
    return place == 0 ? part : shuffleWithinParts(xmm, part, bytePatternOf(xmm, Pattern(laneCountOf(xmm.type), place)));
  }
  const VReg out = v.s.temporary(kindOf(v.lane));
  const Spec result = def(out, workingSize(v.lane));
  if (place == 0) {
    v.s.add(v.spelled(v.lane == Type::I64 ? M::Vmovq : M::Vmovd), {result, xmm.in(part)});
  } else {
    v.s.add(v.spelled(v.byLane({M::Vpextrb, M::Vpextrw, M::Vpextrd, M::Vpextrq})),
            {result, xmm.in(part), immediate(place)});
  }
  return out;
}

VReg insertLane(const VectorBuilder& v, VReg vector, unsigned index, ValueId scalar) {
  const VectorBuilder xmm = v.partOfSize(kPart);
  const unsigned number = index / laneCountOf(xmm.type);
  const VReg part = partOf(v, vector, number);
  const VReg changed = insertIntoXmm(xmm, part, index % laneCountOf(xmm.type), v.s.inRegister(scalar));
  if (v.size == kPart) return changed;
  return v.binary(v.size == 32 ? M::Vinserti128 : M::Vinserti32x4, vector, xmm.any(changed), number);
}

VReg shuffleLanes(const VectorBuilder& v, VReg vector, const Pattern& pattern) {
  if (std::all_of(pattern.begin(), pattern.end(), [](unsigned lane) { return lane == 0; })) return broadcast(v, vector);
  const Pattern bytes = bytePatternOf(v, pattern);
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (!staysInPart(bytes, i)) return shuffleAcrossParts(v, vector, bytes);
  }
  return shuffleWithinParts(v, vector, bytes);
}

// `vpermd` and `vpermw` take their numbers modulo the count of lanes, as the language does.
VReg permuteLanes(const VectorBuilder& v, VReg vector, VReg numbers) {
  const unsigned laneSize = sizeOf(v.lane);
  if (laneSize == 2 && v.hasEvex() && sizeOf(v.type) >= kPart) return v.binary(M::Vpermw, numbers, vector);
  if (laneSize >= 4 && v.size > kPart)
    return v.binary(M::Vpermd, laneSize == 8 ? dwordNumbersOf(v, numbers) : numbers, vector);
  const VReg inRange = v.binary(M::Vpand, numbers, v.repeated(v.lane, laneCountOf(v.type) - 1));
  const VReg bytes = byteNumbersOf(v, inRange);
  return v.size == kPart ? v.binary(M::Vpshufb, vector, bytes) : permuteBytesAcrossParts(v, vector, bytes);
}

VReg swapBytesOfLanes(const VectorBuilder& v, VReg vector) {
  if (v.lane == Type::I8) return vector;
  return shuffleBytes(v, vector, [&](size_t i) { return i % kPart ^ (sizeOf(v.lane) - 1U); });
}

VReg buildFromLanes(const VectorBuilder& v, const std::function<VReg(unsigned)>& computeLane) {
  const VectorBuilder xmm = v.partOfSize(kPart);
  const auto buildPart = [&](unsigned first) {
    VReg part = xmm.zero();
    for (unsigned i = 0; i < laneCountOf(xmm.type); ++i) part = insertIntoXmm(xmm, part, i, computeLane(first + i));
    return part;
  };
  const VReg low = buildPart(0);
  return v.size == kPart ? low : concatenate(v, low, buildPart(laneCountOf(xmm.type)));
}

// The upper half is added to the lower until one lane is left. Eight bytes are summed at once, as their distance from
// 0.
VReg sumLanes(const VectorBuilder& v, VReg vector) {
  if (v.size > kPart) {
    const VectorBuilder half = v.partOfSize(v.size / 2);
    const VReg upper = highHalfOf(v, vector);
    return sumLanes(half, half.binary(half.byLane(kPackedAdd), upper, vector));
  }
  const unsigned last = v.lane == Type::I8 ? 8 : sizeOf(v.lane);
  for (unsigned bytes = sizeOf(v.type) / 2; bytes >= last; bytes /= 2) {
    vector = v.binary(v.byLane(kPackedAdd), v.binary(M::Vpsrldq, vector, immediate(bytes)), vector);
  }
  if (v.type == Type::I8x4) vector = v.binary(M::Vpsllq, vector, immediate(32));
  if (v.lane == Type::I8) vector = v.binary(M::Vpsadbw, vector, v.zero());
  return extractLane(v, vector, 0);
}

}  // namespace spillway::lower
