// The stepper and the CPU must make the same of code that goes astray.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/stepper/machine.h"
#include "shell/hardware/hardware.h"
#include "tests/amd64/guest_program.h"
#include "tests/decode/hex.h"
#include "tests/hardware/traced.h"

namespace spillway::hardware {
namespace {

using namespace amd64;
using testing::HasSubstr;

struct Astray {
  const char* hex;
  uint64_t rdi;
  const char* ending;
};

constexpr const char* kReadsAtRdi = "48 8b 07 c3";
constexpr const char* kWritesAtRdi = "48 89 07 c3";
constexpr const char* kReturnsToRdi = "48 89 3c 24 c3";
constexpr const char* kCountsAtRdi = "48 83 07 01 48 8b 07 c3";
constexpr uint64_t kLetters = 0x4141'4141'4141'4141;

constexpr Astray kAstray[] = {
    {kReadsAtRdi, 0, "bad_access: a stray read of 0x0, which is null"},
    {kReadsAtRdi, kLetters, "bad_access: a stray read of 0x4141414141414141, where the program has no memory"},
    {kWritesAtRdi, kLetters, "bad_access: a stray write to 0x4141414141414141"},
    {kCountsAtRdi, 8, "bad_access: a stray write to 0x8"},
    {kWritesAtRdi, kUsualLayout.constants, "bad_access: a stray write to 0x200030000000, which is constant"},
    {kWritesAtRdi, kUsualLayout.code, "bad_access: a stray write to 0x200000100000, which is code"},
    {"0f 28 07 c3", kUsualLayout.data + 8, "bad_access: the address 0x200040000008 is not aligned"},
    {"48 89 fc c3", kLetters, "bad_access: a stray read of 0x4141414141414141"},

    // Memory ends with its last page.
    {kReadsAtRdi, kUsualLayout.constants, "0x30201"},
    {kReadsAtRdi, kUsualLayout.constants + kPageSize - 8, "0x0"},
    {kReadsAtRdi, kUsualLayout.constants + kPageSize, "bad_access"},
    {kReadsAtRdi, kUsualLayout.code + kPageSize - 8, "0xcccccccccccccccc"},
    {kReadsAtRdi, kUsualLayout.code + kPageSize, "bad_access"},
    {kCountsAtRdi, kUsualLayout.data, "0x2a"},
    {kCountsAtRdi, kUsualLayout.data + 2 * kPageSize - 8, "0x1"},
    {kCountsAtRdi, kUsualLayout.data + 2 * kPageSize, "bad_access"},
    {kCountsAtRdi, kUsualLayout.arena, "0x1"},
    {kCountsAtRdi, kUsualLayout.arena + 16 * kPageSize, "bad_access"},
    {kCountsAtRdi, kUsualLayout.stackTop, "0x1"},
    {kCountsAtRdi, kUsualLayout.stackTop + kPageSize, "bad_access"},

    {kReturnsToRdi, kLetters, "bad_instruction: it went to 0x4141414141414141, but there is no code there"},
    {kReturnsToRdi, 0x4141, "bad_instruction: it went to 0x4141, but"},
    {kReturnsToRdi, kUsualLayout.constants, "bad_instruction: it went to 0x200030000000, but"},
    {kReturnsToRdi, kUsualLayout.code + 100, "bad_instruction: it went to 0x200000100064, but"},
    {"ff d7", kLetters, "bad_instruction: it went to 0x4141414141414141, but"},
    {"ff e4", 0, "bad_instruction: it went to 0x20007ffffff8, but"},
    // It returns into the immediate of a `mov rax`, which reads `mov eax, 7; ret`.
    {"57 c3 48 b8 b8 07 00 00 00 c3 00 00", kUsualLayout.code + 4, "0x7"},
    {"90 cc", 0, "bad_instruction: at 0x200000100001 (int3), no program may execute these bytes"},
    {"06", 0, "bad_instruction: at 0x200000100000, no program may"},
    {"f4", 0, "bad_instruction: at 0x200000100000 (hlt), no program may"},
    {"b8 27 00 00 00 0f 05", 0, "bad_instruction: syscall finds 39 (getpid) in eax, but the only"},
    {"b8 01 00 00 00 cd 80", 0, "bad_instruction: at 0x200000100005 (int 0x80), a system call of 32-bit Linux"},
    {"0f 0b", 0, "bad_instruction: at 0x200000100000 (ud2), no program may execute these bytes: ud2 is there to crash"},
    {"66 b8 00 01 b1 01 f6 f1", 0, "div_zero"},
    {"66 0f fe 07 c3", kUsualLayout.data + 4, "bad_access: the address 0x200040000004 is not aligned"},
    {"48 0f c7 0f c3", kUsualLayout.data + 8, "bad_access: the address 0x200040000008 is not aligned"},
    {"64 0f 28 07 c3", 8, "bad_access: the address 0x200000000808 is not aligned"},
    {"67 8b 07 c3", kUsualLayout.data, "bad_access: a stray read of 0x40000000"},
    {"65 8b 07 c3", 0x28, "bad_access: a stray read of 0x28"},
    {"48 0f ab 07 c3", 8, "bad_access: a stray write to 0x8"},

    // A `rep` with a count of -1, upwards and downwards.
    {"48 83 c9 ff f3 aa", kUsualLayout.data, "bad_access: a stray write to 0x200040002000"},
    {"48 83 c9 ff fd f3 48 ab", kUsualLayout.data + 64, "bad_access: a stray write to 0x20003ffffff8"},
    {"48 83 c9 ff b0 01 f2 ae", kUsualLayout.data, "bad_access: a stray read of 0x200040002000"},
    {"f7 f7", 0, "div_zero"},
    {"57 eb fd", 0, "stack_overflow"},

    // It goes to the runtime with a forged frame, or from one entry straight to the next.
    {"57 c3", kUsualLayout.addressOf(RuntimeEntry::Deoptimise),
     "bad_access: it has overwritten what the runtime relies on"},
    {"57 c3", kUsualLayout.addressOf(RuntimeEntry::Resume), "bad_access"},
    {"57 c3", kUsualLayout.addressOf(RuntimeEntry::Allocate), "bad_access"},
    {"6a 41 57 c3", kUsualLayout.addressOf(RuntimeEntry::PrintInteger), "bad_instruction: it went to 0x41, but"},
    {"b8 05 00 00 00 57 57 c3", kUsualLayout.addressOf(RuntimeEntry::PrintInteger), "0x5 after 55"},
};

std::string endingOf(const Outcome& outcome) {
  if (outcome.status == Status::Trapped) return fmt::format("{}: {}", nameOf(outcome.trap), outcome.message);
  EXPECT_EQ(outcome.status, Status::Returned) << outcome.message;
  return fmt::format("{:#x} after {}", outcome.value, outcome.output);
}

std::shared_ptr<const guest::Image> imageFor(const Astray& astray) { return unrulyImageOf(fromHex(astray.hex), {41}); }

TEST(Misbehaviour, EndsAlikeOnTheStepperAndTheCpuEachTime) {
  Runner runner;
  for (const Astray& astray : kAstray) {
    const auto image = imageFor(astray);
    stepper::Machine machine(image, launchWith(astray.rdi));
    machine.run(UINT64_MAX);
    const std::string onStepper = endingOf(machine.outcome().value());
    EXPECT_THAT(onStepper, testing::StartsWith(astray.ending)) << astray.hex;
    for (int run = 0; run < 2; ++run)
      EXPECT_EQ(endingOf(runner.run(image, launchWith(astray.rdi), Traced::kAmple)), onStepper) << astray.hex;
  }
}

using TracedMisbehaviour = Traced;

TEST_F(TracedMisbehaviour, AgreesAtEveryStep) {
  for (const Astray& astray : kAstray) {
    if (std::string_view(astray.ending) == "stack_overflow") continue;
    const Comparison comparison = lockstep.verify(imageFor(astray), launchWith(astray.rdi), kAmple);
    EXPECT_EQ(comparison.verdict, Comparison::Verdict::Agreed) << astray.hex << ": " << comparison.message;
  }
}

TEST_F(TracedMisbehaviour, IsNoDifferenceWhereTheStepperCannotFollow) {
  const Comparison comparison = lockstep.verify(unrulyImageOf(fromHex("0f a2 c3")), launchWith(), kAmple);
  EXPECT_EQ(comparison.verdict, Comparison::Verdict::Skipped);
  EXPECT_THAT(comparison.message, HasSubstr("(cpuid): the stepper cannot follow"));
}

}  // namespace
}  // namespace spillway::hardware
