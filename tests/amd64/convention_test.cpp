#include "core/amd64/convention.h"

#include <gmock/gmock.h>

namespace spillway::amd64 {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

std::vector<std::string> placesOf(Abi abi, const std::vector<Kind>& kinds) {
  std::vector<std::string> names;
  for (const ArgumentPlace& place : layOutArguments(conventionOf(abi), kinds).places) {
    names.push_back(place.onStack() ? std::to_string(place.stackOffset) : std::string(nameOf(place.reg)));
  }
  return names;
}

TEST(Convention, SystemVCountsEachClassApart) {
  EXPECT_THAT(placesOf(Abi::SystemV, {Kind::Dword, Kind::Double, Kind::Qword, Kind::Single}),
              ElementsAre("rdi", "xmm0", "rsi", "xmm1"));
  EXPECT_THAT(placesOf(Abi::SystemV, std::vector(8, Kind::Byte)),
              ElementsAre("rdi", "rsi", "rdx", "rcx", "r8", "r9", "0", "8"));
}

TEST(Convention, Win64CountsByPositionAndLeavesHomeSpace) {
  EXPECT_THAT(placesOf(Abi::Win64, {Kind::Dword, Kind::Double, Kind::Qword, Kind::Single, Kind::Double}),
              ElementsAre("rcx", "xmm1", "r8", "xmm3", "32"));
  EXPECT_EQ(layOutArguments(conventionOf(Abi::Win64), {}).stackSize, 32U);
}

TEST(Convention, RegsLimitsEachClass) {
  EXPECT_THAT(allocatableRegisters({.regs = 4}),
              ElementsAre(Reg::Rax, Reg::Rcx, Reg::Rdx, Reg::Rsi, Reg::Xmm0, Reg::Xmm1, Reg::Xmm2, Reg::Xmm3));
}

TEST(Convention, TheFramePointerHoldsNoValue) {
  EXPECT_THAT(allocatableRegisters({}), Contains(Reg::Rbp));
  EXPECT_THAT(allocatableRegisters({.framePointer = true}), Not(Contains(Reg::Rbp)));
}

}  // namespace
}  // namespace spillway::amd64
