#include <gtest/gtest.h>

#include "shell/hardware/hardware.h"
#include "tests/amd64/guest_program.h"

namespace spillway::hardware {
namespace {

TEST(AbsentHardware, SkipsEveryRunWithTheReason) {
  const Outcome outcome = Runner().run(amd64::recursiveSum(), amd64::launchWith(3), 1);
  EXPECT_EQ(outcome.status, Status::Skipped);
  EXPECT_EQ(outcome.message, whyUnavailable(Cpu::V2));
}

}  // namespace
}  // namespace spillway::hardware
