// The optimiser believes what an operation's row says, so the interpreter's arithmetic is asked whether it is so.

#include "core/ir/op.h"

#include <array>
#include <cstdint>

#include <gtest/gtest.h>

#include "core/interp/arithmetic.h"

namespace spillway::operations {
namespace {

constexpr std::array<uint64_t, 6> kWords = {0, 1, 2, 0x7fff'ffff, 0x8000'0000, 0xffff'ffff};

constexpr bool takesTwoIntegers(Op op) {
  const bool takesTwo = infoOf(op).signature == Signature::Binary || givesTruth(op);
  return hasName(op) && takesTwo && !isDivision(op) && contains(infoOf(op).domain, Type::I32);
}

uint64_t resultOf(Op op, uint64_t a, uint64_t b) { return interp::compute(op, Type::I32, Type::I32, a, b); }

template <class Law>
bool alwaysHolds(Law law) {
  bool holds = true;
  for (const uint64_t a : kWords) {
    for (const uint64_t b : kWords) holds = holds && law(a, b);
  }
  return holds;
}

TEST(OperationTable, ClaimsJustTheLawsThatHold) {
  for (const Op op : kOpsThat<takesTwoIntegers>) {
    SCOPED_TRACE(nameOf(op));
    EXPECT_EQ(isCommutative(op), alwaysHolds([&](auto a, auto b) { return resultOf(op, a, b) == resultOf(op, b, a); }));
    EXPECT_EQ(isIdempotent(op), alwaysHolds([&](auto a, auto) { return resultOf(op, a, a) == a; }));
    EXPECT_EQ(isMinOrMax(op),
              alwaysHolds([&](auto a, auto b) { return resultOf(op, a, b) == a || resultOf(op, a, b) == b; }));
  }
}

TEST(OperationTable, ComparisonsHaveTheirMirrorsAndOpposites) {
  for (const Op op : kOpsThat<isComparison>) {
    SCOPED_TRACE(nameOf(op));
    EXPECT_TRUE(alwaysHolds([&](auto a, auto b) { return resultOf(op, a, b) == resultOf(mirrored(op), b, a); }));
    EXPECT_TRUE(alwaysHolds([&](auto a, auto b) { return resultOf(op, a, b) != resultOf(opposite(op), a, b); }));
    EXPECT_EQ(isSignedOrdering(op), resultOf(op, 1, 0) != resultOf(op, 0xffff'ffff, 0));
  }
}

TEST(OperationTable, TextNamesAllButTheInternalOnes) {
  for (size_t number = 0; number < kOpCount; ++number) {
    const auto op = static_cast<Op>(number);
    EXPECT_EQ(opNamed(nameOf(op)) == op, hasName(op)) << nameOf(op);
  }
}

TEST(TypeTable, LanesAgreeWithKinds) {
  for (const Type type : kTypesThat<isNumeric>) {
    EXPECT_EQ(numericTypeOf(kindOf(type)), type);
    EXPECT_EQ(kindOf(laneTypeOf(type)), infoOf(kindOf(type)).scalar) << nameOf(type);
  }
}

TEST(TypeTable, ClassesAndArraysAreReferencesAndNothingElse) {
  const Type point = typeOf(ClassId{0});
  for (const Type type : {Type::Object, point, arrayOf(point), arrayOf(Type::I8)}) {
    EXPECT_TRUE(isReference(type));
    EXPECT_FALSE(contains(Domain::Numbers, type));
    EXPECT_EQ(isClass(type), type == point);
  }
  EXPECT_FALSE(isReference(Type::None) || contains(Domain::Numbers, Type::None));
}

}  // namespace
}  // namespace spillway::operations
