#include "shell/hardware/xsave.h"

#include <numeric>

#include <gmock/gmock.h>

namespace spillway::hardware {
namespace {

using testing::ElementsAre;

// Intel's offsets, in an area each of whose words holds its own number.
TEST(Xsave, GathersEachRegisterFromItsParts) {
  constexpr XsaveLayout kLayout = {.size = 2688, .upperYmm = 576, .masks = 1088, .upperZmm = 1152, .highZmm = 1664};
  std::array<uint64_t, kLayout.size / 8> words{};
  std::iota(words.begin(), words.end(), 0);
  const auto area = bitCast<std::array<uint8_t, kLayout.size>>(words);

  guest::Registers registers;
  kLayout.read(area, Cpu::V3, registers);
  EXPECT_THAT(registers.vector[1], ElementsAre(22, 23, 74, 75, 0, 0, 0, 0));
  EXPECT_EQ(registers[Reg::K7], 0);
  kLayout.read(area, Cpu::V4, registers);
  EXPECT_THAT(registers.vector[1], ElementsAre(22, 23, 74, 75, 148, 149, 150, 151));
  EXPECT_THAT(registers.vector[31], ElementsAre(328, 329, 330, 331, 332, 333, 334, 335));
  EXPECT_EQ(registers[Reg::K7], 143);
}

}  // namespace
}  // namespace spillway::hardware
