// What can be checked of AVX-512 on a machine that lacks it: that the stepper knows each form, that a mask works on the
// lanes that Zydis says an instruction has, and that EVEX does what VEX, which the CPU has vouched for, does.

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/decode/decoded.h"
#include "core/stepper/machine.h"
#include "tests/amd64/guest_program.h"
#include "tests/amd64/operand_samples.h"

namespace spillway::stepper {
namespace {

using namespace amd64;

/// On the first registers of each shape: number 1 for the result, then 2 and 3.
amd64::Instruction sampleOf(const Form& form) {
  amd64::Instruction instruction = {form.mnemonic};
  for (size_t i = 0; i < kMaxOperands; ++i) {
    const std::vector<amd64::Operand>& samples = samplesOf(form.accepts[i]);
    instruction.operands[i] = samples[(i + 1) % samples.size()];
    if (instruction.operands[i].isMemory()) instruction.operands[i] = at(Reg::Rsp, -120, instruction.operands[i].size);
  }
  return instruction;
}

guest::Registers noise() {
  Random random(1);
  guest::Registers registers = launchWith().registers;
  for (guest::VectorBits& vector : registers.vector) {
    for (uint64_t& word : vector) word = random.bits();
  }
  for (uint64_t& mask : registers.mask) mask = random.bits();
  return registers;
}

guest::Registers after(const Form& form, const amd64::Instruction& instruction) {
  const Encoding encoding = encode(form, instruction);
  guest::Launch launch = launchWith();
  launch.registers = noise();
  Machine machine(imageOfBytes({encoding.bytes().begin(), encoding.bytes().end()}), launch);
  machine.step();
  EXPECT_FALSE(machine.outcome()) << describe(form) << ": " << machine.outcome()->message;
  guest::Registers registers = machine.registers();
  registers.rip = 0;
  return registers;
}

TEST(Evex, TheStepperKnowsEveryFormAndDoesWithItWhatItDoesWithVex) {
  size_t twins = 0;
  for (const Form& form : allForms()) {
    if (levelOf(form) != Cpu::V4) continue;
    const amd64::Instruction instruction = sampleOf(form);
    const guest::Registers result = after(form, instruction);
    for (const Form& vex : allForms()) {
      amd64::Instruction twin = instruction;
      twin.mnemonic = vex.mnemonic;
      const bool isTwin = vex.mnemonic == form.mnemonic || evexTwin(vex.mnemonic) == form.mnemonic;
      if (!isTwin || levelOf(vex) != Cpu::V3 || !accepts(vex, twin)) continue;
      EXPECT_TRUE(after(vex, twin) == result) << describe(form);
      ++twins;
    }
  }
  EXPECT_GT(twins, 200U);
}

TEST(Evex, AMaskPicksLanesOfTheWidthThatZydisGives) {
  const guest::Registers before = noise();
  for (const Form& form : allForms()) {
    if (!form.isMaskable) continue;
    amd64::Instruction instruction = sampleOf(form);
    const guest::VectorBits unmasked = after(form, instruction).vector[1];
    const unsigned width = decode::decodeFirst(encode(form, instruction).bytes())->operands()[0].element_size;
    const Type lane = integerOfSize(width / 8);
    const bool blends = nameOf(form.mnemonic).find("blendm") != std::string_view::npos;
    instruction.mask = Reg::K5;
    for (const bool zeroes : {false, true}) {
      instruction.zeroes = zeroes;
      const guest::VectorBits others = zeroes ? guest::VectorBits{} : before.vector[blends ? 2 : 1];
      const auto expected = [&](size_t i) {
        return laneAt((before[Reg::K5] >> i & 1) != 0 ? unmasked : others, lane, i);
      };
      EXPECT_EQ(after(form, instruction).vector[1],
                fromLanes(lane, instruction.operands[0].size / sizeOf(lane), expected))
          << describe(form);
    }
  }
}

}  // namespace
}  // namespace spillway::stepper
