#include <thread>

#include <gmock/gmock.h>

#include "core/base/limits.h"
#include "shell/hardware/hardware.h"
#include "tests/amd64/guest_program.h"

namespace spillway::hardware {
namespace {

using namespace amd64;
using M = Mnemonic;
using testing::HasSubstr;
using testing::StartsWith;

constexpr double kAmple = 60;

TEST(Cpu, AgreesWithTheCompilersOwnDetection) {
  EXPECT_NE(cpuName(), "");
  EXPECT_EQ(!whyUnavailable(Cpu::V2), __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"));
  EXPECT_EQ(!whyUnavailable(Cpu::V3), __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"));
  EXPECT_EQ(!whyUnavailable(Cpu::V4), __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"));
}

TEST(Runner, SkipsALevelThatTheCpuLacks) {
  guest::Image image = *recursiveSum();
  image.cpu = Cpu::V4;
  const Outcome outcome = Runner().run(std::make_shared<guest::Image>(image), launchWith(1), kAmple);
  EXPECT_EQ(outcome.status, whyUnavailable(Cpu::V4) ? Status::Skipped : Status::Returned);
  EXPECT_EQ(outcome.message, whyUnavailable(Cpu::V4).value_or(""));
}

TEST(Runner, ServesManyRunsOfChangingImages) {
  Runner runner;
  const auto sum = recursiveSum();
  for (int64_t i = 0; i < 100; ++i) {
    EXPECT_EQ(runner.run(sum, launchWith(i), kAmple).value, i * (i + 1) / 2);
    EXPECT_EQ(runner.run(imageOf({{M::Mov, {reg(Reg::Rax), imm(i)}}, {M::Ret}}), launchWith(), kAmple).value, i);
  }
  EXPECT_EQ(runner.run(sum, launchWith(3), kAmple).output, "321");
}

TEST(Runner, KeepsEveryRegisterAndTheFlagsAcrossTheRuntime) {
  guest::Launch launch = launchWith();
  launch.preserved = RegisterSet::range(Reg::Rax, Reg::Xmm15) - RegisterSet{Reg::Rsp};
  for (const Reg which : launch.preserved - RegisterSet{kThreadRegister}) {
    launch.registers[which] = 100 + static_cast<uint64_t>(which);
  }
  for (guest::VectorBits& vector : std::span(launch.registers.vector).first(16)) vector[1] = ~vector[0];
  const auto image = imageOf({{M::Cmp, {reg(Reg::Rax), reg(Reg::Rcx)}},
                              callRuntime(RuntimeEntry::PrintDouble),
                              {M::Cmovcc, {reg(Reg::Rax), reg(Reg::Rcx)}, Condition::Ae},
                              {M::Ret}});
  const Outcome outcome = Runner().run(image, launch, kAmple);
  EXPECT_EQ(outcome.status, Status::Returned) << outcome.message;
}

TEST(Runner, StartsEachRunFromTheSameState) {
  Runner runner;
  for (const Operand& place : {at(Reg::Rsp, -8), at(Reg::Rsp, -100'000), at(kThreadRegister, 3072)}) {
    const auto increment = imageOf({{M::Add, {place, imm(1)}}, {M::Mov, {reg(Reg::Rax), place}}, {M::Ret}});
    EXPECT_EQ(runner.run(increment, launchWith(), kAmple).value, 1U);
    EXPECT_EQ(runner.run(increment, launchWith(), kAmple).value, 1U);
  }
}

TEST(Runner, PlacesATrapAtItsCall) {
  const Outcome outcome = Runner().run(imageOf({callRuntime(RuntimeEntry::TrapBounds)}), launchWith(), kAmple);
  EXPECT_EQ(outcome.status, Status::Trapped);
  EXPECT_EQ(outcome.trap, Trap::Bounds);
  EXPECT_EQ(outcome.address, kUsualLayout.code + 3);
}

TEST(Runner, TrapsAStackOverflowWithTheOutputSoFar) {
  Runner runner;
  const Outcome outcome = runner.run(recursiveSum(), launchWith(1'000'000), kAmple);
  EXPECT_EQ(outcome.status, Status::Trapped);
  EXPECT_EQ(outcome.trap, Trap::StackOverflow);
  EXPECT_THAT(outcome.output, StartsWith("1000000999999"));
  EXPECT_EQ(runner.run(recursiveSum(), launchWith(4), kAmple).value, 10U);
}

TEST(Runner, StopsAnEndlessLoopAndKeepsItsOutput) {
  Runner runner;
  const auto endless =
      imageOf({{M::Mov, {reg(Reg::Rax), imm(42)}}, callRuntime(RuntimeEntry::PrintInteger), {M::Jmp, {rel(-2, 1)}}});
  const Outcome outcome = runner.run(endless, launchWith(), 0.5);
  EXPECT_EQ(outcome.status, Status::TimedOut);
  EXPECT_EQ(outcome.output, "42");
  EXPECT_EQ(runner.run(recursiveSum(), launchWith(4), kAmple).value, 10U);
}

TEST(Runner, StopsAtTheLimitOnOutput) {
  const auto endless = imageOf(
      {{M::Mov, {reg(Reg::Rax), imm(INT64_MIN)}}, callRuntime(RuntimeEntry::PrintInteger), {M::Jmp, {rel(-6, 1)}}});
  const Outcome outcome = Runner().run(endless, launchWith(), kAmple);
  EXPECT_EQ(outcome.status, Status::OutputLimit);
  EXPECT_EQ(outcome.output.size(), limits::kOutputBytes);
}

TEST(Runner, OutlivesTheThreadThatFirstUsedIt) {
  Runner runner;
  std::thread([&] { runner.run(recursiveSum(), launchWith(1), kAmple); }).join();
  EXPECT_EQ(runner.run(recursiveSum(), launchWith(4), kAmple).value, 10U);
}

TEST(Runner, StreamsOutputAndKeepsItToo) {
  Runner runner;
  std::vector<std::string> pieces;
  runner.streamTo([&](Stream, std::string_view text) { pieces.emplace_back(text); });
  EXPECT_EQ(runner.run(recursiveSum(), launchWith(3), kAmple).output, "321");
  EXPECT_THAT(pieces, testing::ElementsAre("3", "2", "1"));
}

TEST(Runner, NamesAProgramThatIsMissingOrWrong) {
  const Outcome missing = Runner("/no/such/runner").run(recursiveSum(), launchWith(), kAmple);
  EXPECT_EQ(missing.status, Status::Fault);
  EXPECT_THAT(missing.message, HasSubstr("cannot start /no/such/runner"));
  EXPECT_THAT(Runner("/bin/true").run(recursiveSum(), launchWith(), kAmple).message, HasSubstr("no proper reply"));
}

}  // namespace
}  // namespace spillway::hardware
