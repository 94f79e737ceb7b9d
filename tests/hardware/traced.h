#pragma once

#include <gtest/gtest.h>

#include "shell/hardware/lockstep.h"
#include "tests/amd64/guest_program.h"

namespace spillway::hardware {

/// A fixture whose tests are skipped, with the reason, where the CPU cannot be traced.
class Traced : public testing::Test {
 public:
  static constexpr double kAmple = 60;

  void SetUp() override {
    const Comparison probe = lockstep.verify(amd64::recursiveSum(), amd64::launchWith(), kAmple);
    if (probe.verdict == Comparison::Verdict::Skipped) GTEST_SKIP() << probe.message;
  }

  Lockstep lockstep;
};

}  // namespace spillway::hardware
