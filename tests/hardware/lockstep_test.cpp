#include "shell/hardware/lockstep.h"

#include <gmock/gmock.h>
#include <sys/syscall.h>

#include "tests/amd64/guest_program.h"
#include "tests/decode/hex.h"
#include "tests/hardware/refusing.h"
#include "tests/hardware/traced.h"

namespace spillway::hardware {
namespace {

using namespace amd64;
using testing::HasSubstr;
using M = Mnemonic;
using Verdict = Comparison::Verdict;

class LockstepTest : public Traced {
 protected:
  /// Plants a fault: the stepper executes other bytes than the CPU does, as if it had misunderstood them.
  std::string differenceBetween(const std::string& onCpu, const std::string& inStepper) {
    const guest::Launch launch = launchWith(5);
    const Comparison comparison =
        lockstep.verify(imageOfBytes(fromHex(onCpu)), launch, {imageOfBytes(fromHex(inStepper)), launch}, kAmple);
    EXPECT_EQ(comparison.verdict, Verdict::Differed) << onCpu;
    return comparison.message;
  }
};

TEST_F(LockstepTest, CountsACallToTheRuntimeAsOneStep) {
  const Comparison comparison = lockstep.verify(recursiveSum(), launchWith(3), kAmple);
  EXPECT_EQ(comparison.verdict, Verdict::Agreed) << comparison.message;
  EXPECT_EQ(comparison.steps, 34U);
  EXPECT_EQ(comparison.outcome.output, "321");
}

TEST_F(LockstepTest, CountsALongFillAsOneStep) {
  const auto image = imageOf({{M::Lea, {reg(Reg::Rdi), at(Reg::Rsp, -200'000)}},
                              {M::Mov, {reg(Reg::Rcx), imm(200'000)}},
                              {M::Mov, {reg(Reg::Rax), imm(7)}},
                              {M::Stosb},
                              {M::Ret}});
  for (int run = 0; run < 2; ++run) {
    const Comparison comparison = lockstep.verify(image, launchWith(), kAmple);
    EXPECT_EQ(comparison.verdict, Verdict::Agreed) << comparison.message;
    EXPECT_EQ(comparison.steps, 5U);
  }
}

TEST_F(LockstepTest, AgreesOnWhereTheStackOverflows) {
  const Comparison comparison = lockstep.verify(imageOfBytes(fromHex("50 eb fd"), kPageSize), launchWith(), kAmple);
  EXPECT_EQ(comparison.verdict, Verdict::Agreed) << comparison.message;
  EXPECT_EQ(comparison.outcome.trap, Trap::StackOverflow);
}

TEST_F(LockstepTest, CatchesAWrongRegister) {
  EXPECT_EQ(differenceBetween("90 8d 47 01 c3", "90 8d 47 02 c3"),
            "step 2, at 0x200000100001 (lea eax, [rdi+0x1]): rax is 0x6 on the CPU, but 0x7 in the stepper");
  EXPECT_THAT(differenceBetween("66 0f 6e cf c3", "66 0f 6e c8 c3"), HasSubstr("xmm1 is"));
  EXPECT_THAT(differenceBetween("75 01 90 c3", "74 01 90 c3"), HasSubstr("rip is"));
}

TEST_F(LockstepTest, CatchesAWrongFlag) {
  EXPECT_THAT(differenceBetween("39 f8 c3", "39 c7 c3"), HasSubstr("CF is 1 on the CPU, but 0 in the stepper"));
}

TEST_F(LockstepTest, CatchesAWriteThatIsWrongMissingOrExtra) {
  const std::string store = "89 7c 24 f0 c3";
  const std::string noStore = "8b 44 24 f0 c3";
  EXPECT_THAT(differenceBetween(store, "89 64 24 f0 c3"), HasSubstr("the byte at 0x20007fffffe8 is 0x5 on the CPU"));
  EXPECT_THAT(differenceBetween(store, noStore), HasSubstr("is 0x5 on the CPU, but 0x0"));
  EXPECT_THAT(differenceBetween(noStore, store), HasSubstr("is 0x0 on the CPU, but 0x5"));
}

TEST_F(LockstepTest, CatchesAWrongEnd) {
  EXPECT_THAT(differenceBetween("d9 d0 c3", "d9 d0 c3"), HasSubstr("does not know this instruction"));
  EXPECT_THAT(differenceBetween("f7 f1 c3", "f7 f7 c3"), HasSubstr("the stepper goes on"));
  EXPECT_THAT(differenceBetween("41 ff 57 38", "41 ff 57 40"), HasSubstr("the outcome is the trap user"));
}

TEST_F(LockstepTest, RunningOutOfTimeIsNoPass) {
  EXPECT_EQ(lockstep.verify(imageOfBytes(fromHex("eb fe")), launchWith(), 0.01).verdict, Verdict::TimedOut);
  EXPECT_EQ(lockstep.verify(recursiveSum(), launchWith(1), kAmple).verdict, Verdict::Agreed);
}

TEST_F(LockstepTest, SaysSoWhereMemoryMayNotBeRead) {
  whileRefusing(SYS_process_vm_readv, [] {
    const Comparison comparison = Lockstep().verify(recursiveSum(), launchWith(1), 60);
    EXPECT_EQ(comparison.verdict, Verdict::Skipped);
    EXPECT_THAT(comparison.message, HasSubstr("does not allow process_vm_readv"));
  });
}

TEST(Lockstep, SaysSoWherePtraceIsRefused) {
  whileRefusing(SYS_ptrace, [] {
    const Comparison comparison = Lockstep().verify(recursiveSum(), launchWith(1), 60);
    EXPECT_EQ(comparison.verdict, Verdict::Skipped);
    EXPECT_THAT(comparison.message, HasSubstr("does not allow ptrace"));
  });
}

}  // namespace
}  // namespace spillway::hardware
