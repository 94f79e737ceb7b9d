// What the stepper does with each instruction is tested against the CPU, in tests/hardware. This is the rest.

#include "core/stepper/machine.h"

#include <random>

#include <gmock/gmock.h>

#include "core/stepper/translate.h"
#include "tests/amd64/guest_program.h"
#include "tests/amd64/operand_samples.h"
#include "tests/decode/hex.h"

namespace spillway::stepper {
namespace {

using amd64::at;
using amd64::callRuntime;
using amd64::imageOf;
using amd64::imageOfBytes;
using amd64::imm;
using amd64::kUsualLayout;
using amd64::launchWith;
using amd64::recursiveSum;
using amd64::reg;
using M = amd64::Mnemonic;
using testing::HasSubstr;
using testing::StartsWith;

Machine finished(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch = launchWith()) {
  Machine machine(image, launch);
  machine.run(UINT64_MAX);
  return machine;
}

std::string faultOf(const std::string& hex) {
  const Outcome outcome = finished(imageOfBytes(fromHex(hex))).outcome().value();
  EXPECT_EQ(outcome.status, Status::Fault) << hex;
  return outcome.message;
}

TEST(Machine, RunsACallToItsEnd) {
  const Machine machine = finished(recursiveSum(), launchWith(3));
  EXPECT_EQ(machine.outcome().value().value, 6U);
  EXPECT_EQ(machine.outcome().value().output, "321");
  EXPECT_EQ(machine.steps(), 3 * 10 + 4U);
  EXPECT_TRUE(machine.calls().empty());
}

TEST(Machine, KnowsEveryFormOfTheEncoder) {
  for (const amd64::Form& form : amd64::allForms()) {
    amd64::Instruction sample = {form.mnemonic};
    for (size_t i = 0; i < amd64::kMaxOperands; ++i) sample.operands[i] = amd64::samplesOf(form.accepts[i]).back();
    EXPECT_TRUE(translate(encode(form, sample).buffer, kUsualLayout.code)) << describe(form);
  }
}

TEST(Machine, StopsWhenTheFuelIsSpent) {
  Machine machine(imageOfBytes(fromHex("eb fe")), launchWith());
  machine.run(0);
  EXPECT_EQ(machine.steps(), 0U);
  machine.run(1000);
  EXPECT_EQ(machine.steps(), 1000U);
  machine.run(UINT64_MAX, 1500);
  EXPECT_EQ(machine.steps(), 1500U);
  EXPECT_FALSE(machine.outcome());
}

TEST(Machine, ALongFillIsOneStepButMuchFuel) {
  constexpr int32_t kSize = 100'000;
  Machine machine(imageOf({{M::Lea, {reg(Reg::Rdi), at(Reg::Rsp, -kSize - 8)}},
                           {M::Mov, {reg(Reg::Rcx), imm(kSize)}},
                           {M::Stosb},
                           {M::Ret}}),
                  launchWith());
  machine.run(100);
  EXPECT_EQ(machine.steps(), 3U);
  const MemoryRange filled = {kUsualLayout.stackTop - 16 - kSize, kSize};
  EXPECT_EQ(machine.lastWrite(), (Write{filled, 3}));
  EXPECT_FALSE(machine.memory().wasWritten(filled.address - 1));
  EXPECT_TRUE(machine.memory().wasWritten(filled.address));
  EXPECT_TRUE(machine.memory().wasWritten(filled.address + kSize - 1));
  EXPECT_FALSE(machine.memory().wasWritten(filled.address + kSize));
}

TEST(Machine, ListsTheActiveCalls) {
  Machine machine(recursiveSum(), launchWith(5));
  machine.run(UINT64_MAX, 14);
  ASSERT_EQ(machine.calls().size(), 3U);
  EXPECT_EQ(machine.calls()[0], (ActiveCall{0, kUsualLayout.code, kUsualLayout.stackTop - 8}));
  EXPECT_EQ(machine.calls()[2], (ActiveCall{kUsualLayout.code + 17, kUsualLayout.code, kUsualLayout.stackTop - 40}));
}

TEST(Machine, ATrapLeavesRipAndRspAtItsCall) {
  const Machine machine = finished(imageOf({{M::Push, {reg(Reg::Rbx)}}, callRuntime(RuntimeEntry::TrapDivZero)}));
  EXPECT_EQ(machine.outcome().value().trap, Trap::DivZero);
  EXPECT_EQ(machine.registers().rip, kUsualLayout.code + 1);
  EXPECT_EQ(machine.registers()[Reg::Rsp], kUsualLayout.stackTop - 16);
  EXPECT_EQ(machine.calls().size(), 1U);
}

TEST(Machine, TrapsAStackOverflowWithTheOutputSoFar) {
  const Machine machine = finished(recursiveSum(), launchWith(1'000'000));
  EXPECT_EQ(machine.outcome().value().trap, Trap::StackOverflow);
  EXPECT_EQ(machine.outcome().value().address, machine.registers().rip);
  EXPECT_THAT(machine.outcome().value().output, StartsWith("1000000999999"));
  EXPECT_EQ(machine.calls().size(), amd64::kTestStackSize / 16);
}

TEST(Machine, SaysWhatWentWrongAndWhere) {
  EXPECT_EQ(faultOf("90 0f a2"),
            "the stepper stopped at 0x200000100001 (cpuid): cpuid describes a real processor: the stepper does not "
            "know this instruction, though a CPU may");
  EXPECT_THAT(faultOf("48 8b 40 08"), HasSubstr("(mov rax, [rax+0x8]): a stray read of 0x8"));
  EXPECT_THAT(faultOf("48 8b 44 24 01"), HasSubstr("a stray read"));
  EXPECT_THAT(faultOf("88 05 fa ff ff ff"), HasSubstr("a stray write to 0x200000100000"));
  EXPECT_THAT(faultOf("0f 28 44 24 f0"), HasSubstr("is not aligned"));
  EXPECT_THAT(faultOf("f7 f1"), HasSubstr("a division by zero"));
  EXPECT_THAT(faultOf("0f af c0 74 00"),
              HasSubstr("(jz 0x5): it tests ZF, which an earlier instruction left undefined"));
  EXPECT_THAT(faultOf("ff e4"), HasSubstr("there is no code there"));
  EXPECT_THAT(faultOf("53 5b 5b 6a 00 c3"), HasSubstr("(ret): it went to 0x0, but there is no code there"));
}

TEST(Machine, NamesWhatItDoesNotDoAndSaysWhy) {
  EXPECT_THAT(faultOf("d9 e8"), HasSubstr("fld1 is an x87 instruction"));
  EXPECT_THAT(faultOf("0f fe c1"), HasSubstr("paddd is an MMX instruction"));
  EXPECT_THAT(faultOf("0f 31"), HasSubstr("rdtsc gives another answer each time"));
  EXPECT_THAT(faultOf("0f ae 5c 24 f8"), HasSubstr("stmxcsr needs MXCSR"));
  EXPECT_THAT(faultOf("8c d8"), HasSubstr("mov uses a segment register"));
  EXPECT_THAT(faultOf("62 f1 7c 58 58 00"), HasSubstr("vaddps is AVX-512"));
  EXPECT_THAT(faultOf("66 0f 38 dc c1"), HasSubstr("(aesenc xmm0, xmm1): the stepper does not know"));
  EXPECT_THAT(faultOf("68 00 01 00 00 9d"), HasSubstr("would set TF or AC"));
  EXPECT_THAT(faultOf("66 0f a4 d8 11"), HasSubstr("(shld ax, bx, 0x11): its result is undefined"));
  EXPECT_THAT(faultOf("b1 01 f6 f1 14 00"), HasSubstr("(adc al, 0x0): it tests CF"));
}

TEST(Machine, SurvivesAnyBytes) {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::vector<uint8_t> bytes(32);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
    guest::Launch launch = launchWith();
    launch.registers.general.fill(kUsualLayout.stackTop - 8);
    Machine machine(imageOfBytes(bytes), launch);
    machine.run(100);
    EXPECT_TRUE(machine.outcome() || machine.fuelSpent() >= 100);
  }
}

TEST(Machine, ACopyGoesItsOwnWay) {
  Machine original(recursiveSum(), launchWith(9));
  original.run(UINT64_MAX, 5);
  Machine copy = original;
  original.run(UINT64_MAX);
  EXPECT_EQ(copy.output(), "9");
  EXPECT_FALSE(copy.memory().wasWritten(kUsualLayout.stackTop - 24));
  copy.run(UINT64_MAX);
  EXPECT_EQ(copy.outcome().value().value, 45U);
  EXPECT_EQ(copy.output(), "987654321");
}

TEST(Output, CopiesThatPrintDifferentlyDoNotMix) {
  Output first;
  first.printText("a");
  Output second = first;
  first.printText("bc");
  second.printText("b");
  second.printText("x");
  EXPECT_EQ(first.view(), "abc");
  EXPECT_EQ(second.view(), "abx");
}

}  // namespace
}  // namespace spillway::stepper
