#include "core/ir/literal.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/bits.h"
#include "core/base/random.h"

namespace spillway {
namespace {

uint64_t bitsOf(std::string_view literal, Type type) {
  const Result<uint64_t> bits = parseLiteral(literal, type);
  EXPECT_TRUE(bits) << bits.error();
  return bits ? *bits : 0;
}

TEST(Literal, ReadsIntegersInEachBase) {
  EXPECT_EQ(bitsOf("010", Type::I32), 10U);
  EXPECT_EQ(bitsOf("1_000", Type::I32), 1000U);
  EXPECT_EQ(bitsOf("0XfF", Type::I32), 255U);
  EXPECT_EQ(bitsOf("0x1e5", Type::I32), 0x1e5U);
  EXPECT_EQ(bitsOf("-0b101", Type::I16), 0xfffbU);
}

TEST(Literal, MustFitAsSignedOrAsUnsigned) {
  EXPECT_EQ(bitsOf("-128", Type::I8), 0x80U);
  EXPECT_EQ(bitsOf("255", Type::I8), 0xffU);
  EXPECT_EQ(bitsOf("18446744073709551615", Type::I64), UINT64_MAX);
  EXPECT_EQ(parseLiteral("256", Type::I8).error(), "'256' does not fit i8, whose literals go from -128 to 255");
  for (const char* text : {"18446744073709551616", "-9223372036854775809", "0x1_0000_0000_0000_0000"})
    EXPECT_FALSE(parseLiteral(text, Type::I64)) << text;
}

TEST(Literal, RefusesWhatIsMalformed) {
  for (const char* text :
       {"", "-", "0x", "1_", "0x_1", "1e", "1.2.3", "0b2", "0b1.1", "12abc", "-nan", "-.5", "+1", "1e+-2"}) {
    EXPECT_THAT(parseLiteral(text, Type::F64).error(), testing::HasSubstr("is not a number")) << text;
  }
  for (const char* text : {"1.0", "1e3", "inf", "nan"})
    EXPECT_THAT(parseLiteral(text, Type::I32).error(), testing::HasSubstr("is a float")) << text;
}

TEST(Literal, RoundsOnceStraightToItsType) {
  // Just above a tie between floats. By way of a double it would become the tie, and go down.
  EXPECT_EQ(bitsOf("1.00000005960464477539062500001", Type::F32), 0x3f80'0001U);
  EXPECT_EQ(bitsOf("0x1.0000010000000000000001p0", Type::F32), 0x3f80'0001U);
  EXPECT_EQ(bitsOf("0x1.000001p0", Type::F32), 0x3f80'0000U);
  EXPECT_EQ(bitsOf("9007199791611905", Type::F32), 0x5a00'0001U);
}

TEST(Literal, RoundsHexadecimalAtBothEndsOfTheRange) {
  EXPECT_EQ(bitsOf("0x1900001p-170", Type::F32), 0xdU);
  EXPECT_EQ(bitsOf("0x1p-150", Type::F32), 0U);
  EXPECT_EQ(bitsOf("0x1.01p-150", Type::F32), 1U);
  EXPECT_EQ(bitsOf("0x1.fffffep-127", Type::F32), 0x0080'0000U);
  EXPECT_EQ(bitsOf("0x1.fffffefp127", Type::F32), 0x7f7f'ffffU);
  EXPECT_EQ(bitsOf("0x1.ffffffp127", Type::F32), 0x7f80'0000U);
  EXPECT_EQ(bitsOf("0x1p-99999999999999999999", Type::F64), 0U);
}

TEST(Literal, TakesIntegersAndNamesAsFloats) {
  EXPECT_EQ(bitsOf("-0", Type::F64), signBit(64));
  EXPECT_EQ(bitsOf("0xff", Type::F64), bitCast<uint64_t>(255.0));
  EXPECT_EQ(bitsOf("0b11", Type::F64), bitCast<uint64_t>(3.0));
  EXPECT_EQ(bitsOf("NaN", Type::F32), 0x7fc0'0000U);
  EXPECT_EQ(bitsOf("-inf", Type::F32), 0xff80'0000U);
}

TEST(Literal, ReadsBackWhatItPrints) {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Type type = random.pick(kTypesThat<isScalar>);
    const uint64_t any = random.bits();
    const uint64_t bits = zeroExtend(any >> random.below(64), widthOf(type));
    if (isNan(bits, type)) continue;
    ASSERT_EQ(bitsOf(literalText(bits, type), type), bits);
    if (type != Type::F64) continue;
    ASSERT_EQ(bitsOf(fmt::format("{:a}", bitCast<double>(bits)), type), bits);
  }
}

}  // namespace
}  // namespace spillway
