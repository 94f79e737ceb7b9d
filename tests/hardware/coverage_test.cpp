// Every form that the encoder has, on the stepper and on the CPU. Pass --gtest_random_seed=N for other operands.

#include "core/base/bits.h"
#include "shell/hardware/hardware.h"
#include "tests/amd64/operand_samples.h"
#include "tests/hardware/traced.h"
#include "tests/hardware/values.h"

namespace spillway::hardware {
namespace {

using namespace amd64;
using M = Mnemonic;

constexpr size_t kShards = 3;

/// A packed form meets many values in each trial.
int trialsOf(const Form& form) { return form.row->operands.find("vec") == std::string_view::npos ? 96 : 24; }

/// One instruction, and a machine in which it has something to work on. The code after it ends the run.
class Trial {
 public:
  Trial(const Form& form, Values& values) : form_(form), values_(values), instruction_{form.mnemonic} {
    fillMachine();
    instruction_.condition = static_cast<Condition>(values.below(16));
    for (size_t i = 0; i < kMaxOperands; ++i) instruction_.operands[i] = chooseOperand(form.accepts[i]);
    if (form.isMaskable && values.below(4) != 0) {
      instruction_.mask = maskRegister(1 + values.below(kMaskRegisterCount - 1));
      instruction_.zeroes = values.below(2) == 0;
    }
    meetSpecialNeeds();
  }

  const guest::Launch& launch() const { return launch_; }

  std::shared_ptr<const guest::Image> image() const {
    const Encoding encoding = encode(form_, instruction_);
    guest::Image image = {{encoding.bytes().begin(), encoding.bytes().end()}, kTestStackSize, hostLevel()};
    const auto append = [&](const Instruction& instruction) {
      const Encoding more = encode(instruction);
      image.bytes.insert(image.bytes.end(), more.bytes().begin(), more.bytes().end());
    };
    // A relative branch skips this, if it is taken.
    if (instruction_.operands[0].is == Operand::Is::Relative) append({M::Cdq});
    if (writesRsp()) append({M::Mov, {reg(Reg::Rsp), imm(kData)}});
    const uint64_t end = kUsualLayout.code + image.bytes.size() + 5;
    append({M::Jmp, {rel(static_cast<int32_t>(kWayOut - end), 4)}});
    return std::make_shared<guest::Image>(std::move(image));
  }

 private:
  static constexpr size_t kStackWords = 24;
  static constexpr uint64_t kStack = kUsualLayout.stackTop - 8 * kStackWords;
  static constexpr uint64_t kData = kStack + 64;
  static constexpr uint64_t kWayOut = kUsualLayout.addressOf(RuntimeEntry::TrapUser);

  /// Eight bytes of the type that the instruction reads from a vector register.
  uint64_t lanes() {
    const std::string_view name = nameOf(form_.mnemonic);
    if (name.starts_with("P") || name.starts_with("Vp") || name.find("q2p") != name.npos)
      return values_.integer() * values_.oneOf(std::array<uint64_t, 4>{1, 1, 0x1'0000'0001, 0x1'0001'0001'0001});
    if (name.find("ps2") != name.npos || (name.ends_with("ps") && name.find("pd2") == name.npos)) {
      const uint64_t low = zeroExtend(values_.floating<float, uint32_t>(), 32);
      return low | values_.floating<float, uint32_t>() << 32;
    }
    const bool readsSingle = name.find("ss2") != name.npos || (name.ends_with("ss") && name.find("sd2") == name.npos);
    return readsSingle ? values_.floating<float, uint32_t>() : values_.floating<double, uint64_t>();
  }

  // Drawing from a few values makes equal operands common.
  void fillMachine() {
    std::array<uint64_t, 5> integers{};
    std::array<uint64_t, 5> floats{};
    for (uint64_t& value : integers) value = values_.integer();
    for (uint64_t& value : floats) value = lanes();
    for (uint64_t& value : launch_.registers.general) value = values_.oneOf(integers);
    for (const Reg which : registersAt(hostLevel()) - RegisterSet::range(Reg::Rax, Reg::R15)) {
      if (classOf(which) == RegisterClass::Mask) {
        launch_.registers[which] = values_.any();
        continue;
      }
      for (uint64_t& word : std::span(launch_.registers.vector[numberOf(which)]).first(vectorSizeAt(hostLevel()) / 8))
        word = values_.oneOf(floats);
    }
    const bool memoryHoldsFloats = form_.mnemonic >= M::Movss;
    launch_.stack.resize(kStackWords);
    for (uint64_t& value : launch_.stack) value = values_.oneOf(memoryHoldsFloats ? floats : integers);
    launch_.registers[Reg::Rsp] = kStack;
    launch_.registers.rip = kUsualLayout.code;
    launch_.registers.flags |= values_.any() & stepper::kStatusFlags;
  }

  Operand chooseOperand(ShapeSet shapes) {
    // There are many more addresses than registers among the samples, so the shape is drawn first.
    const ShapeSet first = shapes & -shapes;
    const std::vector<Operand>& samples = samplesOf(shapes == first || values_.below(2) == 0 ? first : shapes - first);
    while (true) {
      Operand operand = values_.oneOf(samples);
      if (operand.is == Operand::Is::Relative) operand.value = 1;
      if (!operand.isMemory() || form_.mnemonic == M::Lea || aimAtData(operand)) return operand;
    }
  }

  /// Makes an address point at the data, where its registers allow that.
  bool aimAtData(Operand& operand) {
    Address& address = operand.address;
    if (address.base >= Reg::Rip || address.base == address.index) return false;
    // A misaligned access crosses a cache line.
    const bool isMisaligned = !isBranch() && values_.below(8) == 0;
    const uint64_t target = kData + (isMisaligned ? 57 + values_.below(7) : 0);
    if (address.base == Reg::Rsp) {
      address = {.base = Reg::Rsp, .displacement = static_cast<int32_t>(target - kStack)};
    } else {
      const uint64_t scaled = address.index == Reg::None ? 0 : launch_.registers[address.index] * address.scale;
      launch_.registers[address.base] = target - scaled - static_cast<uint64_t>(address.displacement);
    }
    return true;
  }

  bool isBranch() const { return form_.mnemonic == M::Jmp || form_.mnemonic == M::Call; }
  bool writesRsp() const {
    return instruction_.operands[0].isRegister(Reg::Rsp) || instruction_.operands[1].isRegister(Reg::Rsp);
  }

  void meetSpecialNeeds() {
    guest::Registers& registers = launch_.registers;
    const Operand& first = instruction_.operands[0];
    if (isBranch() && first.isMemory()) launch_.stack[(kData - kStack) / 8] = kWayOut;
    if (isBranch() && first.isRegister() && first.reg != Reg::Rsp) registers[first.reg] = kWayOut;
    if (form_.mnemonic == M::Ret) launch_.stack[0] = kWayOut;
    if (form_.mnemonic == M::Leave) registers[Reg::Rbp] = kData;
    if (form_.mnemonic == M::Movsb) registers[Reg::Rsi] = kData - 9000 - values_.below(16);
    if (form_.mnemonic == M::Stosb || form_.mnemonic == M::Movsb) {
      registers[Reg::Rcx] = values_.oneOf(std::array<uint64_t, 5>{0, 1, 63, 64, 9000});
      registers[Reg::Rdi] = kData - registers[Reg::Rcx] - values_.below(8);
    }
    // With any upper half, most quotients would overflow.
    const bool divides = form_.mnemonic == M::Div || form_.mnemonic == M::Idiv;
    if (divides && first.address.base != Reg::Rdx && first.address.index != Reg::Rdx && values_.below(4) != 0) {
      registers[Reg::Rdx] = form_.mnemonic == M::Idiv ? values_.below(4) - 2 : values_.below(3);
    }
  }

  const Form& form_;
  Values& values_;
  Instruction instruction_;
  guest::Launch launch_;
};

class Coverage : public Traced, public testing::WithParamInterface<std::tuple<Cpu, size_t>> {
 protected:
  void tryForm(const Form& form, Values& values) {
    int completed = 0;
    for (int i = 0; i < trialsOf(form); ++i) {
      const Trial trial(form, values);
      const Comparison comparison = lockstep.verify(trial.image(), trial.launch(), kAmple);
      ASSERT_EQ(comparison.verdict, Comparison::Verdict::Agreed) << describe(form) << ": " << comparison.message;
      if (comparison.outcome.status == Status::Trapped) ++completed;
    }
    // Both may rightly fault, as on a division by zero, but that shows little of what the instruction does.
    EXPECT_GE(completed, trialsOf(form) / 4) << describe(form);
  }
};

TEST_P(Coverage, EveryFormDoesTheSameOnTheStepperAndOnTheCpu) {
  const auto [level, shard] = GetParam();
  if (const auto reason = whyUnavailable(level)) GTEST_SKIP() << *reason;
  Values values(GTEST_FLAG_GET(random_seed) * kShards + shard);
  for (size_t i = shard; i < allForms().size(); i += kShards) {
    if (levelOf(allForms()[i]) == level) tryForm(allForms()[i], values);
  }
}

INSTANTIATE_TEST_SUITE_P(Shard, Coverage,
                         testing::Combine(testing::Values(Cpu::V2, Cpu::V3, Cpu::V4),
                                          testing::Range(size_t{0}, kShards)));

}  // namespace
}  // namespace spillway::hardware
