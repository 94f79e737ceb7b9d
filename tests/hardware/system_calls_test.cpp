// What a program in assembly may rely on beside its instructions, on the stepper and on the CPU alike.

#include <cerrno>
#include <tuple>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/stepper/timeline.h"
#include "shell/hardware/hardware.h"
#include "shell/hardware/protocol.h"
#include "tests/decode/hex.h"
#include "tests/hardware/traced.h"
#include "tests/hardware/values.h"

namespace spillway::hardware {
namespace {

using amd64::kUsualLayout;
using testing::HasSubstr;

constexpr uint64_t kEndOfData = kUsualLayout.data + 2 * kPageSize;
constexpr const char* kAsksAndReturns = "0f 05 c3";

std::shared_ptr<const guest::Image> programOf(const std::string& hex) {
  guest::Image image = *amd64::unrulyImageOf(fromHex(hex), {'h', 'e', 'l', 'l', 'o', 0});
  image.cpu = hostLevel();
  return std::make_shared<guest::Image>(std::move(image));
}

guest::Launch asking(uint64_t number, uint64_t first = 0, uint64_t buffer = kUsualLayout.data, uint64_t count = 5) {
  guest::Launch launch = amd64::launchWith(first);
  launch.registers[Reg::Rax] = number;
  launch.registers[Reg::Rsi] = buffer;
  launch.registers[Reg::Rdx] = count;
  launch.input = Input("abc");
  return launch;
}

/// `call [r15 + ...]`, to print rax.
std::string printsRax() { return fmt::format(" 41 ff 57 {:02x} ", threadOffsetOf(RuntimeEntry::PrintInteger)); }

class Surroundings : public Traced {
 protected:
  /// The stepper's, once the CPU has agreed with it, both step by step and at full speed.
  Outcome outcomeOf(const std::string& hex, const guest::Launch& launch = amd64::launchWith()) {
    const auto image = programOf(hex);
    const Comparison comparison = lockstep.verify(image, launch, kAmple);
    EXPECT_EQ(comparison.verdict, Comparison::Verdict::Agreed) << hex << ": " << comparison.message;
    stepper::Machine machine(image, launch);
    machine.run(UINT64_MAX);
    const Outcome own = machine.outcome().value();
    const Outcome other = runner_.run(image, launch, kAmple);
    EXPECT_EQ(std::tie(other.status, other.value, other.output, other.errors, other.message),
              std::tie(own.status, own.value, own.output, own.errors, own.message))
        << hex;
    return own;
  }

  int64_t resultOf(const guest::Launch& launch) {
    return static_cast<int64_t>(outcomeOf(kAsksAndReturns, launch).value);
  }

  Runner runner_;
};

TEST_F(Surroundings, WriteReachesBothStreamsInOrderWithOtherOutput) {
  EXPECT_EQ(outcomeOf(printsRax() + "0f 05" + printsRax() + "c3", asking(1, 1)).output, "1hello5");
  EXPECT_EQ(outcomeOf(kAsksAndReturns, asking(1, 2)).errors, "hello");
  EXPECT_EQ(resultOf(asking(1, 1, 0, 0)), 0);
}

TEST_F(Surroundings, ReadGivesWhatThereIsAndThenNothing) {
  // Then: read again, and return the buffer's start.
  const Outcome outcome = outcomeOf("0f 05" + printsRax() + "31 c0 0f 05" + printsRax() + "8b 06 c3", asking(0));
  EXPECT_EQ(outcome.output, "30");
  EXPECT_EQ(outcome.value, 0x6c636261U);
  EXPECT_EQ(resultOf(asking(0, 0, kUsualLayout.data, 2)), 2);
}

TEST_F(Surroundings, ErrorsAreThoseOfLinux) {
  EXPECT_EQ(resultOf(asking(1, 0)), -EBADF);
  EXPECT_EQ(resultOf(asking(0, 1)), -EBADF);
  // The runner's own socket.
  EXPECT_EQ(resultOf(asking(1, protocol::kSocket)), -EBADF);
  EXPECT_EQ(resultOf(asking(0, protocol::kSocket)), -EBADF);
  EXPECT_EQ(resultOf(asking(1, 1, 'h')), -EFAULT);
  EXPECT_EQ(resultOf(asking(1, 1, kUsualLayout.stubs)), -EFAULT);
  EXPECT_EQ(resultOf(asking(1, 1, kUsualLayout.data, UINT64_MAX)), -EFAULT);
  EXPECT_EQ(resultOf(asking(0, 0, kUsualLayout.constants)), -EFAULT);
  EXPECT_EQ(resultOf(asking(1, 1, kEndOfData - 2)), 2);
  EXPECT_EQ(resultOf(asking(0, 0, kEndOfData - 1)), 1);
}

TEST_F(Surroundings, ASystemCallOverwritesRcxAndR11) {
  EXPECT_EQ(outcomeOf("0f 05 48 89 c8 c3", asking(1, 1)).value, kUsualLayout.code + 2);
  EXPECT_EQ(outcomeOf("f9 0f 05 4c 89 d8 c3", asking(1, 1)).value, 0x203U);
}

TEST_F(Surroundings, ExitEndsTheRunAndAnyOtherCallIsNamed) {
  for (const uint64_t number : {60, 231}) {
    const Outcome outcome = outcomeOf("0f 05 0f 0b", asking(number, 7));
    EXPECT_TRUE(outcome.hasExited);
    EXPECT_EQ(outcome.value, 7U);
  }
  // The runner itself may make this one.
  const Outcome refused = outcomeOf("90 0f 05", asking(12));
  EXPECT_EQ(refused.trap, Trap::BadInstruction);
  EXPECT_EQ(refused.address, kUsualLayout.code + 1);
  EXPECT_THAT(refused.message, HasSubstr("12 (brk)"));
}

TEST(SystemCalls, StepBackAndAreReplayedAlikeThoughMoreHasBeenTyped) {
  guest::Launch launch = asking(0);
  launch.input = Input("", [] { return "x\n"; });
  stepper::Timeline timeline(programOf("0f 05 31 c0 0f 05 b0 01 ff c7 0f 05 c3"), launch);
  const auto at = [&](uint64_t step) -> const stepper::Machine& {
    timeline.seek(step);
    timeline.work(UINT64_MAX);
    return timeline.now();
  };
  EXPECT_EQ(at(6).output(), "x\nllo");
  EXPECT_EQ(at(0).memory().bits(kUsualLayout.data, 1), uint64_t{'h'});
  EXPECT_EQ(at(1).registers()[Reg::Rax], 2U);
  EXPECT_THAT(at(1).lastWrites(), testing::ElementsAre(guest::MemoryRange{kUsualLayout.data, 2}));
  EXPECT_EQ(at(5).output(), "");
}

TEST_F(Surroundings, FsHasTheCanaryAndItsOwnAddressAroundTheRuntimeToo) {
  EXPECT_EQ(outcomeOf(printsRax() + "64 48 8b 04 25 28 00 00 00 c3").value, guest::kCanary);
  EXPECT_EQ(outcomeOf("64 48 8b 04 25 00 00 00 00 48 8b 40 28 c3").value, guest::kCanary);
}

TEST_F(Surroundings, TheRuntimeMindsNoDirectionAndNoAlignmentAndKeepsTheRedZone) {
  // std; dec rsp; a word at rsp-128 and one at rsp-16; write and print; their sum, and the flags.
  const Outcome outcome =
      outcomeOf("fd 48 ff cc 48 89 54 24 80 48 89 54 24 f0 0f 05" + printsRax() + "48 8b 44 24 80 48 03 44 24 f0" +
                    printsRax() + "9c 58 25 00 04 00 00 48 ff c4 fc c3",
                asking(1, 1));
  EXPECT_EQ(outcome.output, "hello510");
  EXPECT_EQ(outcome.value, stepper::kDirection);
}

TEST_F(Surroundings, UndefinedFlagsMayBeCopiedButNotTested) {
  // imul of -1 by 7, which leaves four undefined; lahf; pushfq; pop.
  const guest::Launch launch = asking(UINT64_MAX, 7);
  EXPECT_EQ(lockstep.verify(programOf("0f af c7 9f 9c 5a c3"), launch, kAmple).verdict, Comparison::Verdict::Agreed);
  EXPECT_EQ(lockstep.verify(programOf("0f af c7 78 00 c3"), launch, kAmple).verdict, Comparison::Verdict::Skipped);
}

TEST_F(Surroundings, CallingTheNextInstructionIsNoCallAndRetMayDropArguments) {
  EXPECT_EQ(outcomeOf("e8 00 00 00 00 58 c3").value, kUsualLayout.code + 5);
  EXPECT_EQ(outcomeOf("6a 09 e8 01 00 00 00 c3 8b 44 24 08 c2 08 00").value, 9U);
}

TEST_F(Surroundings, AddressesOf32BitsWrap) {
  guest::Image image = *programOf("67 8b 47 01 67 f3 a4 67 d7 67 e2 00 67 e3 00 c3");
  image.layout = guest::Layout::loadedAt(0x40'0000);
  guest::Launch launch = amd64::launchWith(image.layout.data + (uint64_t{1} << 32) + 1, image.layout);
  launch.registers[Reg::Rsi] = launch.registers[Reg::Rbx] = image.layout.data - (uint64_t{1} << 32);
  launch.registers[Reg::Rcx] = (uint64_t{1} << 40) + 3;
  const Comparison comparison = lockstep.verify(std::make_shared<guest::Image>(image), launch, kAmple);
  EXPECT_EQ(comparison.verdict, Comparison::Verdict::Agreed) << comparison.message;
  EXPECT_EQ(comparison.outcome.value, 0x6f6c00U);
}

TEST_F(Surroundings, ReciprocalsAreWithinWhatEveryCpuPromises) {
  Values values(1);
  for (const char* hex : {"66 0f 6e c7 f3 0f 53 c0 66 0f 7e c0 c3", "66 0f 6e c7 0f 52 c0 66 0f 7e c0 c3"}) {
    const auto image = amd64::imageOfBytes(fromHex(hex));
    for (int round = 0; round < 200; ++round) {
      const guest::Launch launch = amd64::launchWith(values.floating<float, uint32_t>());
      stepper::Machine machine(image, launch);
      machine.run(UINT64_MAX);
      const uint64_t own = machine.outcome().value().value;
      const uint64_t other = runner_.run(image, launch, kAmple).value;
      // 1.5 parts in 2^12, of 24 bits.
      EXPECT_LE(std::max(own, other) - std::min(own, other), 6144U) << hex << " of " << launch.registers[Reg::Rdi];
    }
  }
}

// These change what the runner's own code relies on. Only the CPU executes them.
TEST_F(Surroundings, TheRunnerIsProofAgainstTheStateThatTheGuestLeaves) {
  const auto printed = [&](const std::string& hex) {
    const Outcome outcome = runner_.run(programOf(hex + " 0f 05" + printsRax() + "c3"), asking(1, 1), kAmple);
    EXPECT_EQ(outcome.status, Status::Returned) << hex << ": " << outcome.message;
    return outcome.output;
  };
  EXPECT_EQ(printed("68 02 42 04 00 9d"), "hello5");     // popfq sets AC and NT
  EXPECT_EQ(printed("6a 00 0f ae 14 24 59"), "hello5");  // ldmxcsr unmasks every exception
  EXPECT_EQ(printed("8c d1 8e e1"), "hello5");           // fs gets the selector of ss, whose base is 0
  EXPECT_EQ(printed("0f 6f c1 d9 d0"), "hello5");        // MMX, with no emms

  // popfq sets TF; and a far return goes to 32-bit mode.
  for (const char* hex : {"68 02 03 00 00 9d 90 90 c3", "6a 23 6a 00 48 cb"})
    EXPECT_EQ(runner_.run(programOf(hex), amd64::launchWith(), kAmple).trap, Trap::BadInstruction) << hex;
}

}  // namespace
}  // namespace spillway::hardware
