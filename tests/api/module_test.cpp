#include "core/api/include/spillway/module.h"

#include <cfenv>
#include <cstring>

#include <gmock/gmock.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace spillway {
namespace {

constexpr const char* kArithmetic = R"(
func divide(x: f64, y: f64) -> f64 {
  q = div x, y
  ret q
}
func folded() -> f64 {
  one: f64 = 1.0
  q = div one, 10.0
  ret q
}
func scale(x: f64) -> f64 {
  y = mul x, 0.3
  ret y
})";

/// All that a host can learn of the text above.
std::vector<std::string> everythingSaid() {
  const Module module(kArithmetic);
  return {module.run("divide", {"1.0", "10.0"}).value,
          module.run("divide", {"1.0", "3.0"}).value,
          module.run("divide", {"1e-308", "100.0"}).value,
          module.run("divide", {"5e-324", "0.5"}).value,
          module.run("folded", {}).value,
          module.listingOf("scale"),
          module.reportJson()};
}

/// Lets a test play a host that has changed the modes.
class Host : public testing::Test {
 protected:
  void TearDown() override { std::fesetenv(FE_DFL_ENV); }

  const std::vector<std::string> usual = everythingSaid();
};

TEST_F(Host, GetsTheResultsOfIeeeArithmetic) {
  EXPECT_THAT(std::vector(usual.begin(), usual.begin() + 5),
              testing::ElementsAre("0.1", "0.3333333333333333", "1e-310", "1e-323", "0.1"));
}

TEST_F(Host, MayRoundAnotherWay) {
  for (const int mode : {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    EXPECT_EQ(everythingSaid(), usual);
    EXPECT_EQ(std::fegetround(), mode);
  }
}

TEST_F(Host, KeepsItsFlags) {
  std::feclearexcept(FE_ALL_EXCEPT);
  EXPECT_EQ(Module(kArithmetic).run("divide", {"1.0", "0.0"}).value, "inf");
  EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), 0);
}

#if defined(__x86_64__)
TEST_F(Host, MayFlushToZeroAndTrap) {
  constexpr unsigned kDenormalsAreZero = 0x40;
  const unsigned modes = (_mm_getcsr() | _MM_FLUSH_ZERO_ON | kDenormalsAreZero) & ~_MM_MASK_UNDERFLOW;
  _mm_setcsr(modes);
  EXPECT_EQ(everythingSaid(), usual);
  EXPECT_EQ(_mm_getcsr(), modes);
}
#endif

TEST(ModuleOfFiles, TakesEachInTheLanguageOfItsName) {
  const Module::File driver = {"driver.sir", "func f() -> i64 { ret (call seven()) }"};
  EXPECT_EQ(Module::fromFiles({driver, {"seven.s", ".globl seven\nseven: movl $7, %eax\nret"}}).run("f", {}).value,
            "7");
  EXPECT_EQ(Module::fromFiles({driver, {"seven.s", ".globl seven\nseven: movl $7"}}).messages().at(0).file, "seven.s");
}

TEST(ModuleCode, HoldsTheConstantWhereTheInstructionReadsIt) {
  const std::vector<uint8_t> code = Module(kArithmetic).codeOf("scale");
  // vmulsd xmm0, xmm0, [rip+displacement]
  ASSERT_GT(code.size(), 8U);
  ASSERT_THAT(std::vector(code.begin(), code.begin() + 4), testing::ElementsAre(0xc5, 0xfb, 0x59, 0x05));
  int32_t displacement = 0;
  std::memcpy(&displacement, &code[4], sizeof displacement);
  const size_t constantAt = 8 + displacement;
  double constant = 0;
  ASSERT_LE(constantAt + sizeof constant, code.size());
  std::memcpy(&constant, &code[constantAt], sizeof constant);
  EXPECT_EQ(constant, 0.3);
}

TEST(ModuleCode, EndsWithTheLastInstructionWhereThereIsNoConstant) {
  const Module module(kArithmetic);
  EXPECT_THAT(module.codeOf("divide"), testing::ElementsAre(0xc5, 0xfb, 0x5e, 0xc1, 0xc3));
  EXPECT_THAT(module.codeOf("missing"), testing::IsEmpty());
}

}  // namespace
}  // namespace spillway
