#include <random>

#include <gmock/gmock.h>

#include "core/stepper/timeline.h"
#include "tests/amd64/guest_program.h"
#include "tests/decode/hex.h"

namespace spillway::stepper {
namespace {

/// A loop of three steps a round, which adds 1 to eax as often as edi says.
class ChangingCode : public testing::Test {
 protected:
  static constexpr uint64_t kStart = amd64::kUsualLayout.code;
  static constexpr uint64_t kAddend = kStart + 2;
  static constexpr uint64_t kReturn = kStart + 8;
  static constexpr uint64_t kRounds = 100;

  static uint64_t resultOf(Machine copy) {
    copy.run(UINT64_MAX);
    EXPECT_EQ(copy.outcome().value().status, Status::Returned) << copy.outcome().value().message;
    return copy.outcome().value().value;
  }

  // add eax, 1; sub edi, 1; jnz to the start; ret
  Machine machine{amd64::imageOfBytes(fromHex("83 c0 01 83 ef 01 75 f8 c3")), amd64::launchWith(kRounds)};
};

TEST_F(ChangingCode, TakesThePlaceOfWhatHasBeenDecodedButNotInEarlierCopies) {
  machine.run(3 * 10);
  const Machine earlier = machine;
  machine.plan({machine.steps(), kAddend, {5}});
  EXPECT_EQ(resultOf(machine), 10 + 5 * 90U);
  EXPECT_EQ(resultOf(earlier), kRounds);
  EXPECT_EQ(machine.memory().bits(kAddend, 1), 5U);
  EXPECT_EQ(machine.memory().image().bytes[2], 1U);
}

TEST_F(ChangingCode, IsMadeInTheOrderOfStepsAndThenOfPlanning) {
  machine.plan({3 * 50, kAddend, {9}});
  machine.plan({3 * 20, kAddend, {2}});
  machine.plan({3 * 50, kAddend, {3}});
  EXPECT_EQ(resultOf(machine), 20 + 2 * 30 + 3 * 50U);
}

TEST_F(ChangingCode, MayBeAddedBeyondTheEnd) {
  const uint64_t added = kReturn + 5 + 0x1000;
  machine.plan({7, kReturn, fromHex("e9 00 10 00 00")});
  Machine withoutTarget = machine;
  machine.plan({9, added, fromHex("f7 d8 c3")});  // neg eax; ret
  EXPECT_EQ(static_cast<int32_t>(resultOf(machine)), -100);
  withoutTarget.run(UINT64_MAX);
  EXPECT_THAT(withoutTarget.outcome().value().message, testing::HasSubstr("there is no code there"));
}

TEST_F(ChangingCode, IsWhatAFaultQuotesAndStaysUnwritable) {
  machine.plan({4, kReturn, fromHex("88 05 fa ff ff ff")});
  machine.run(UINT64_MAX);
  EXPECT_THAT(machine.outcome().value().message, testing::HasSubstr(", al): a stray write to 0x200000100008"));
}

TEST_F(ChangingCode, IsUndoneBySteppingBack) {
  const auto addendIn = [](uint64_t round) { return 1 + round / 7; };
  for (uint64_t round = 7; round < kRounds; round += 7)
    machine.plan({3 * round, kAddend, {static_cast<uint8_t>(addendIn(round))}});
  Timeline timeline(machine, {.firstInterval = 4, .count = 8});
  std::mt19937 random(1);
  for (int move = 0; move < 300; ++move) {
    const uint64_t round = random() % kRounds;
    uint64_t sum = 0;
    for (uint64_t earlier = 0; earlier < round; ++earlier) sum += addendIn(earlier);
    timeline.seek(3 * round);
    while (!timeline.work(1 + random() % 50)) continue;
    ASSERT_EQ(timeline.now().registers()[Reg::Rax], sum) << round;
    ASSERT_EQ(timeline.now().memory().bits(kAddend, 1), addendIn(round));
    if (round == 0) continue;
    timeline.stepInto(Direction::Backwards);
    timeline.work(UINT64_MAX);
    ASSERT_EQ(timeline.now().memory().bits(kAddend, 1), addendIn(round - 1));
  }
}

TEST_F(ChangingCode, CountsTowardsTheMemoryOfCheckpoints) {
  constexpr size_t kFar = 1 << 20;
  const Machine earlier = machine;
  machine.plan({0, kStart + kFar, {0xc3}});
  EXPECT_GT(machine.bytesBeyond(earlier), kFar);
  EXPECT_LT(Machine(machine).bytesBeyond(machine), kFar);
}

}  // namespace
}  // namespace spillway::stepper
