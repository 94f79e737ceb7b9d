// Arithmetic and comparisons on floats, alone and packed.

#include <array>
#include <cmath>
#include <functional>

#include "core/stepper/floats.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

// What is done to one lane, whether it is alone or not.

// Of two NaNs the first wins, signalling or not.
template <class Operation>
struct Arithmetic {
  template <class F>
  static uint64_t apply(uint64_t a, uint64_t b) {
    if (F::isNan(a) || F::isNan(b)) return (F::isNan(a) ? a : b) | F::kQuietBit;
    return F::bitsOf(Operation()(F::valueOf(a), F::valueOf(b)));
  }
};

// `min` and `max` are `a < b ? a : b`, to the letter: with a NaN or two zeros, the second operand comes out untouched.
template <class Comparison>
struct Choice {
  template <class F>
  static uint64_t apply(uint64_t a, uint64_t b) {
    return Comparison()(F::valueOf(a), F::valueOf(b)) ? a : b;
  }
};

struct SquareRoot {
  template <class F>
  static uint64_t apply(uint64_t, uint64_t bits) {
    return F::isNan(bits) ? bits | F::kQuietBit : F::bitsOf(std::sqrt(F::valueOf(bits)));
  }
};

// A CPU gives only about 12 bits of these, and which differs from one to the next. The exact answer is within what all
// of them promise. Subnormals count as zero, coming in and going out.
template <bool OfRoot>
struct Reciprocal {
  template <class F>
  static uint64_t apply(uint64_t, uint64_t bits) {
    if (F::isNan(bits)) return bits | F::kQuietBit;
    const auto flushed = [](uint64_t value) { return (value & F::kInfinity) == 0 ? value & F::kSignBit : value; };
    const auto value = F::valueOf(flushed(bits));
    return flushed(F::bitsOf(1 / (OfRoot ? std::sqrt(value) : value)));
  }
};

using Add = Arithmetic<std::plus<>>;
using Subtract = Arithmetic<std::minus<>>;
using Multiply = Arithmetic<std::multiplies<>>;
using Divide = Arithmetic<std::divides<>>;
using Minimum = Choice<std::less<>>;
using Maximum = Choice<std::greater<>>;

template <class Float, class Operation>
void scalar(Processor& cpu, const Instruction& in) {
  writeLane<Float>(cpu, in,
                   Operation::template apply<Format<Float>>(readLane<Float>(cpu, in, 1), readLane<Float>(cpu, in, 2)));
}

/// A packed operation with one source is given it twice.
template <class Float, class Operation, size_t LastOperand = 2>
void packed(Processor& cpu, const Instruction& in) {
  using Bits = typename Format<Float>::Bits;
  const Lanes<Bits> a = readLanes<Bits>(cpu, in, 1);
  const Lanes<Bits> b = readLanes<Bits>(cpu, in, LastOperand);
  writeEachLane<Bits>(cpu, in, [&](size_t i) { return Operation::template apply<Format<Float>>(a[i], b[i]); });
}

/// Even lanes are subtracted, and odd ones added.
template <class Float>
void subtractAndAdd(Processor& cpu, const Instruction& in) {
  using F = Format<Float>;
  const auto a = readLanes<typename F::Bits>(cpu, in, 1);
  const auto b = readLanes<typename F::Bits>(cpu, in, 2);
  writeEachLane<typename F::Bits>(
      cpu, in, [&](size_t i) { return i % 2 == 0 ? Subtract::apply<F>(a[i], b[i]) : Add::apply<F>(a[i], b[i]); });
}

template <class Float, class Operation>
void horizontal(Processor& cpu, const Instruction& in) {
  combineNeighbours<typename Format<Float>::Bits>(cpu, in, Operation::template apply<Format<Float>>);
}

// The upper half of the immediate picks the products, and the lower half the lanes that get their sum.
template <class Float>
void dotProduct(Processor& cpu, const Instruction& in) {
  using F = Format<Float>;
  constexpr size_t kPerPart = 16 / sizeof(Float);
  const auto a = readLanes<typename F::Bits>(cpu, in, 1);
  const auto b = readLanes<typename F::Bits>(cpu, in, 2);
  const auto product = [&](size_t i) {
    return (in.immediate >> (4 + i % kPerPart) & 1) != 0 ? Multiply::apply<F>(a[i], b[i]) : 0;
  };
  const auto pair = [&](size_t i) { return Add::apply<F>(product(i), product(i + 1)); };
  writeEachLane<typename F::Bits>(cpu, in, [&](size_t i) -> uint64_t {
    const size_t first = i - i % kPerPart;
    if ((in.immediate >> (i - first) & 1) == 0) return 0;
    return kPerPart == 2 ? pair(first) : Add::apply<F>(pair(first), pair(first + 2));
  });
}

// Bit 2 of a predicate negates it, and bit 3, which SSE lacks, turns round what it says of a NaN. Bit 4 only signals.
template <class Float>
bool satisfiesPredicate(const Instruction& in, uint64_t left, uint64_t right) {
  const uint64_t predicate = in.immediate & (in.isLegacy ? 7 : 15);
  const Float a = Format<Float>::valueOf(left);
  const Float b = Format<Float>::valueOf(right);
  const bool isUnordered = std::isunordered(a, b);
  const std::array<bool, 4> relations = {a == b, a < b, a <= b, isUnordered};
  return (relations[predicate & 3] != ((predicate & 4) != 0)) != (isUnordered && (predicate & 8) != 0);
}

template <class Float>
void comparePacked(Processor& cpu, const Instruction& in) {
  using Bits = typename Format<Float>::Bits;
  const Lanes<Bits> a = readLanes<Bits>(cpu, in, 1);
  const Lanes<Bits> b = readLanes<Bits>(cpu, in, 2);
  writeTruths<Bits>(cpu, in, [&](size_t i) { return satisfiesPredicate<Float>(in, a[i], b[i]); });
}

template <class Float>
void compareScalar(Processor& cpu, const Instruction& in) {
  const bool holds = satisfiesPredicate<Float>(in, readLane<Float>(cpu, in, 1), readLane<Float>(cpu, in, 2));
  writeLane<Float>(cpu, in, holds ? lowMask(Format<Float>::kWidth) : 0);
}

template <class Float>
void compareFloats(Processor& cpu, const Instruction& in) {
  const Float a = Format<Float>::valueOf(readLane<Float>(cpu, in, 0));
  const Float b = Format<Float>::valueOf(readLane<Float>(cpu, in, 1));
  cpu.setFlags(flagIf(std::isunordered(a, b), kZero | kParity | kCarry) | flagIf(a < b, kCarry) |
               flagIf(a == b, kZero));
}

constexpr Semantics kFloatSemantics[] = {
    SPILLWAY_SSE_AND_AVX(ADDSS, scalar<float, Add>, 3),
    SPILLWAY_SSE_AND_AVX(ADDSD, scalar<double, Add>, 3),
    SPILLWAY_SSE_AND_AVX(ADDPS, packed<float, Add>, 3),
    SPILLWAY_SSE_AND_AVX(ADDPD, packed<double, Add>, 3),
    SPILLWAY_SSE_AND_AVX(SUBSS, scalar<float, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(SUBSD, scalar<double, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(SUBPS, packed<float, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(SUBPD, packed<double, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(MULSS, scalar<float, Multiply>, 3),
    SPILLWAY_SSE_AND_AVX(MULSD, scalar<double, Multiply>, 3),
    SPILLWAY_SSE_AND_AVX(MULPS, packed<float, Multiply>, 3),
    SPILLWAY_SSE_AND_AVX(MULPD, packed<double, Multiply>, 3),
    SPILLWAY_SSE_AND_AVX(DIVSS, scalar<float, Divide>, 3),
    SPILLWAY_SSE_AND_AVX(DIVSD, scalar<double, Divide>, 3),
    SPILLWAY_SSE_AND_AVX(DIVPS, packed<float, Divide>, 3),
    SPILLWAY_SSE_AND_AVX(DIVPD, packed<double, Divide>, 3),
    SPILLWAY_SSE_AND_AVX(MINSS, scalar<float, Minimum>, 3),
    SPILLWAY_SSE_AND_AVX(MINSD, scalar<double, Minimum>, 3),
    SPILLWAY_SSE_AND_AVX(MINPS, packed<float, Minimum>, 3),
    SPILLWAY_SSE_AND_AVX(MINPD, packed<double, Minimum>, 3),
    SPILLWAY_SSE_AND_AVX(MAXSS, scalar<float, Maximum>, 3),
    SPILLWAY_SSE_AND_AVX(MAXSD, scalar<double, Maximum>, 3),
    SPILLWAY_SSE_AND_AVX(MAXPS, packed<float, Maximum>, 3),
    SPILLWAY_SSE_AND_AVX(MAXPD, packed<double, Maximum>, 3),
    SPILLWAY_SSE_AND_AVX(SQRTSS, scalar<float, SquareRoot>, 3),
    SPILLWAY_SSE_AND_AVX(SQRTSD, scalar<double, SquareRoot>, 3),
    SPILLWAY_SSE_AND_AVX(SQRTPS, packed<float, SquareRoot, 1>, 2),
    SPILLWAY_SSE_AND_AVX(SQRTPD, packed<double, SquareRoot, 1>, 2),
    SPILLWAY_SSE_AND_AVX(UCOMISS, compareFloats<float>, 2),
    SPILLWAY_SSE_AND_AVX(UCOMISD, compareFloats<double>, 2),
    SPILLWAY_SSE_AND_AVX(COMISS, compareFloats<float>, 2),
    SPILLWAY_SSE_AND_AVX(COMISD, compareFloats<double>, 2),
    SPILLWAY_SSE_AND_AVX(CMPSS, compareScalar<float>, 4, 0, isNotEvex),
    SPILLWAY_SSE_AND_AVX(CMPSD, compareScalar<double>, 4, 0, isNotEvex),
    SPILLWAY_SSE_AND_AVX(CMPPS, comparePacked<float>, 4),
    SPILLWAY_SSE_AND_AVX(CMPPD, comparePacked<double>, 4),
    SPILLWAY_SSE_AND_AVX(RCPSS, scalar<float, Reciprocal<false>>, 3),
    SPILLWAY_SSE_AND_AVX(RCPPS, packed<float, Reciprocal<false>, 1>, 2),
    SPILLWAY_SSE_AND_AVX(RSQRTSS, scalar<float, Reciprocal<true>>, 3),
    SPILLWAY_SSE_AND_AVX(RSQRTPS, packed<float, Reciprocal<true>, 1>, 2),
    SPILLWAY_SSE_AND_AVX(ADDSUBPS, subtractAndAdd<float>, 3),
    SPILLWAY_SSE_AND_AVX(ADDSUBPD, subtractAndAdd<double>, 3),
    SPILLWAY_SSE_AND_AVX(HADDPS, horizontal<float, Add>, 3),
    SPILLWAY_SSE_AND_AVX(HADDPD, horizontal<double, Add>, 3),
    SPILLWAY_SSE_AND_AVX(HSUBPS, horizontal<float, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(HSUBPD, horizontal<double, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(DPPS, dotProduct<float>, 4),
    SPILLWAY_SSE_AND_AVX(DPPD, dotProduct<double>, 4),
};

}  // namespace

std::span<const Semantics> floatSemantics() { return kFloatSemantics; }

}  // namespace spillway::stepper
