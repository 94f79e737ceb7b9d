#include "core/stepper/timeline.h"

#include <algorithm>
#include <random>

#include <gmock/gmock.h>

#include "tests/amd64/guest_program.h"
#include "tests/decode/hex.h"

namespace spillway::stepper {
namespace {

using amd64::at;
using amd64::imm;
using amd64::kUsualLayout;
using amd64::launchWith;
using amd64::reg;
using M = amd64::Mnemonic;
using testing::ElementsAre;

constexpr Direction kForwards = Direction::Forwards;
constexpr Direction kBackwards = Direction::Backwards;
constexpr uint64_t kWatchedBytes = 2 * kPageSize;

/// So tight that a short run is thinned out several times.
constexpr CheckpointLimits kTight = {.firstInterval = 4, .count = 16};

/// A doubly recursive function of rdi that prints, fills a frame, uses a vector register and leaves flags undefined.
std::shared_ptr<const guest::Image> busyProgram(RuntimeEntry atLeaves = RuntimeEntry::PrintInteger) {
  amd64::Assembler code;
  const amd64::Label leaf = code.newLabel();
  emitAll(code, {{M::Mov, {reg(Reg::Rax), reg(Reg::Rdi)}}, {M::Cmp, {reg(Reg::Rdi), imm(2)}}});
  code.jumpIf(amd64::Condition::L, leaf);
  emitAll(code, {{M::Sub, {reg(Reg::Rsp), imm(600)}},
                 {M::Lea, {reg(Reg::Rdi), at(Reg::Rsp, 20)}},
                 {M::Imul, {reg(Reg::Rcx), reg(Reg::Rax), imm(40)}},
                 {M::Stosb},
                 {M::Mov, {at(Reg::Rsp), reg(Reg::Rax)}},
                 {M::Cvtsi2sd, {reg(Reg::Xmm3), reg(Reg::Rax)}},
                 {M::Lea, {reg(Reg::Rdi), at(Reg::Rax, -1)}}});
  code.call(FunctionId{0});
  emitAll(code, {{M::Xchg, {at(Reg::Rsp), reg(Reg::Rax)}}, {M::Lea, {reg(Reg::Rdi), at(Reg::Rax, -2)}}});
  code.call(FunctionId{0});
  emitAll(code, {{M::Add, {reg(Reg::Rax), at(Reg::Rsp)}}, {M::Add, {reg(Reg::Rsp), imm(600)}}, {M::Ret}});
  code.bind(leaf);
  emitAll(code, {amd64::callRuntime(atLeaves), {M::Ret}});
  return imageOf(code);
}

/// All that can be seen of a machine, copied out so that no sharing can affect it.
struct State {
  uint64_t steps;
  guest::Registers registers;
  Flags definedFlags;
  RegisterSet lastWritten;
  Write lastWrite;
  std::string output;
  bool isOver;
  std::vector<uint8_t> stack = std::vector<uint8_t>(kWatchedBytes);
  std::vector<bool> wasWritten;
  std::vector<ActiveCall> calls;

  bool operator==(const State&) const = default;
};

State stateOf(const Machine& machine) {
  State state = {
      machine.steps(),     machine.registers(),           machine.definedFlags(),       machine.lastWritten(),
      machine.lastWrite(), std::string(machine.output()), machine.outcome().has_value()};
  const uint64_t bottom = kUsualLayout.stackTop - kWatchedBytes;
  machine.memory().read(bottom, state.stack);
  for (uint64_t i = 0; i < kWatchedBytes; i += 13) state.wasWritten.push_back(machine.memory().wasWritten(bottom + i));
  for (size_t i = 0; i < machine.calls().size(); ++i) state.calls.push_back(machine.calls()[i]);
  return state;
}

/// The timeline is held against the plainest model: a list of every state, from one run forwards.
class TimelineModel : public testing::Test {
 public:
  TimelineModel() {
    Machine machine(busyProgram(), launchWith(10));
    for (history.push_back(stateOf(machine)); !machine.outcome(); history.push_back(stateOf(machine))) machine.step();
  }

  /// Finishes the move in slices of random size, and gives where it ends.
  uint64_t settle() {
    while (!timeline.work(1 + random() % 200)) continue;
    return timeline.now().steps();
  }

  uint64_t goAnywhere() {
    timeline.seek(random() % history.size());
    return settle();
  }

  /// The nearest other step whose state matches, or else the edge of the run.
  template <class Matches>
  uint64_t nearest(uint64_t step, Direction direction, Matches matches) const {
    while (step != (direction == kForwards ? history.size() - 1 : 0)) {
      step = direction == kForwards ? step + 1 : step - 1;
      if (matches(history[step])) break;
    }
    return step;
  }

  std::mt19937 random{1};
  std::vector<State> history;
  Timeline timeline{busyProgram(), launchWith(10), kTight};
};

TEST_F(TimelineModel, AnyStepHasTheStateSeenGoingForwards) {
  for (int round = 0; round < 500; ++round) {
    const uint64_t step = random() % history.size();
    timeline.seek(step);
    ASSERT_EQ(settle(), step);
    ASSERT_TRUE(stateOf(timeline.now()) == history[step]) << step;
    ASSERT_TRUE(step == 0 ? !timeline.before() : stateOf(timeline.before().value()) == history[step - 1]) << step;
    if (round % 7 == 0) timeline.explore(50);
  }
}

TEST_F(TimelineModel, StepsBackFromTheEndToTheStart) {
  timeline.seek(UINT64_MAX);
  for (size_t step = history.size(); step-- > 0; timeline.stepInto(kBackwards)) {
    settle();
    ASSERT_TRUE(stateOf(timeline.now()) == history[step]) << step;
  }
  EXPECT_EQ(timeline.arrival(), Arrival::Edge);
}

TEST_F(TimelineModel, RunsAndStepsOverAndOutBothWays) {
  for (int round = 0; round < 600; ++round) {
    const uint64_t from = goAnywhere();
    if (history[from].isOver) continue;
    const uint64_t breakpoint = round % 4 < 2 ? 0 : history[random() % (history.size() - 1)].registers.rip;
    timeline.setBreakpoints({kUsualLayout.code + 1, breakpoint});
    const Direction direction = round % 2 == 0 ? kForwards : kBackwards;
    const size_t depth = history[from].calls.size();
    const auto [move, fewerCallsThan] =
        std::array{std::pair{&Timeline::run, size_t{0}}, std::pair{&Timeline::stepOver, depth + 1},
                   std::pair{&Timeline::stepOut, depth}}[round % 3];
    (timeline.*move)(direction);
    const auto stops = [&, limit = fewerCallsThan](const State& state) {
      return state.calls.size() < limit || state.registers.rip == breakpoint;
    };
    ASSERT_EQ(settle(), nearest(from, direction, stops)) << "round " << round << ", from " << from;
  }
}

TEST_F(TimelineModel, FindsWhoLastWroteARegisterOrBytes) {
  for (int round = 0; round < 400; ++round) {
    const uint64_t from = goAnywhere();
    const Reg which = std::array{Reg::Rax, Reg::Rcx, Reg::Rsp, Reg::Xmm3, Reg::Rbx}[random() % 5];
    const MemoryRange bytes = {kUsualLayout.stackTop - 16 - random() % 6000, 8};
    const auto writes = [&](const State& state) {
      if (round % 2 == 0) return state.lastWritten.contains(which);
      return state.lastWrite.step == state.steps && state.lastWrite.range.overlaps(bytes);
    };
    round % 2 == 0 ? timeline.seekLastWrite(which) : timeline.seekLastWrite(bytes);
    const uint64_t expected = nearest(from + 1, kBackwards, writes);
    ASSERT_EQ(settle(), expected == 0 ? from : expected) << round;
    ASSERT_EQ(timeline.arrival(), expected == 0 ? Arrival::NotFound : Arrival::Reached) << round;
  }
}

TEST_F(TimelineModel, ExploresWithoutMoving) {
  while (!timeline.explore(100)) continue;
  EXPECT_EQ(timeline.furthestStep(), history.size() - 1);
  EXPECT_EQ(timeline.now().steps(), 0U);
}

uint64_t finish(Timeline& timeline) {
  timeline.work(UINT64_MAX);
  return timeline.now().steps();
}

TEST(Timeline, AWriteOfAnEqualValueIsAWriteButNoChange) {
  Timeline timeline(amd64::imageOf({{M::Mov, {at(Reg::Rsp, -8), imm(0x10001)}},
                                    {M::Mov, {at(Reg::Rsp, -8), imm(0x10001)}},
                                    {M::Xor, {reg(Reg::Rax), reg(Reg::Rax)}},
                                    {M::Ret}}),
                    launchWith());
  const uint64_t slot = kUsualLayout.stackTop - 16;
  timeline.seek(1);
  finish(timeline);
  EXPECT_THAT(timeline.changes().memory, ElementsAre(MemoryRange{slot, 1}, MemoryRange{slot + 2, 1}));
  timeline.seek(4);
  finish(timeline);
  EXPECT_EQ(timeline.changes().registers, RegisterSet{Reg::Rsp});
  timeline.seekLastWrite(Reg::Rax);
  EXPECT_EQ(finish(timeline), 3U);
  EXPECT_TRUE(timeline.changes().registers.empty());
  EXPECT_EQ(timeline.changes().flags, kZero | kParity | kAdjust);
  timeline.seekLastWrite(MemoryRange{slot + 7, 4});
  EXPECT_EQ(finish(timeline), 2U);
  EXPECT_TRUE(timeline.changes().memory.empty());
}

TEST(Timeline, EndsAtATrapWithItsCalls) {
  Timeline timeline(busyProgram(RuntimeEntry::TrapUser), launchWith(4));
  timeline.run(kForwards);
  const uint64_t end = finish(timeline);
  EXPECT_EQ(timeline.arrival(), Arrival::Edge);
  EXPECT_EQ(timeline.now().outcome().value().status, Status::Trapped);
  EXPECT_EQ(timeline.now().calls().size(), 4U);
  timeline.stepOver(kForwards);
  EXPECT_EQ(finish(timeline), end);
  timeline.stepOver(kBackwards);
  EXPECT_EQ(finish(timeline), end - 1);
  EXPECT_FALSE(timeline.now().outcome());
}

TEST(Timeline, AnEndlessLoopCanBeStoppedAndTakesBoundedMemory) {
  // again: lea rdi, [rsp-0x10000]; mov ecx, 0x10000; add eax, 1; rep stosb; jmp again
  const auto image = amd64::imageOfBytes(fromHex("48 8d bc 24 00 00 ff ff b9 00 00 01 00 83 c0 01 f3 aa eb ec"));
  constexpr size_t kBudget = 500'000;
  Timeline timeline(image, launchWith(), {.firstInterval = 16, .bytes = kBudget});
  timeline.run(kForwards);
  for (int slice = 0; slice < 200; ++slice) {
    ASSERT_FALSE(timeline.work(10'000));
    ASSERT_LE(timeline.checkpointBytes(), kBudget);
  }
  EXPECT_GT(timeline.checkpointBytes(), 0x10000U);
  EXPECT_EQ(timeline.now().steps(), 0U);
  const uint64_t progress = timeline.progress();
  timeline.stop();
  EXPECT_EQ(timeline.arrival(), Arrival::Stopped);
  EXPECT_EQ(timeline.now().steps(), progress + 1);
  timeline.seek(5 * 77);
  finish(timeline);
  std::array<uint8_t, 1> byte{};
  timeline.now().memory().read(kUsualLayout.stackTop - 5000, byte);
  EXPECT_EQ(byte[0], 77);
}

TEST(Timeline, AStepBackInALongRunTakesLittleFuel) {
  Timeline timeline(amd64::imageOfBytes(fromHex("eb fe")), launchWith(), {.count = 2});
  timeline.seek(500'000);
  finish(timeline);
  timeline.stepInto(kBackwards);
  EXPECT_TRUE(timeline.work(5000));
}

}  // namespace
}  // namespace spillway::stepper
