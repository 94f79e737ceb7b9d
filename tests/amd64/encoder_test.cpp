#include "core/amd64/encoder.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/base/bits.h"
#include "core/decode/decoded.h"
#include "tests/amd64/operand_samples.h"

namespace spillway::amd64 {
namespace {

using M = Mnemonic;

std::string hexOf(const Encoding& encoding) { return fmt::format("{:02x}", fmt::join(encoding.bytes(), " ")); }
std::string hexOf(const Instruction& instruction) { return hexOf(encode(instruction)); }

/// Each sample in each position and each condition, while the other operands are low registers and then high ones.
template <class Visit>
void forEachSample(const Form& form, Visit visit) {
  for (const size_t background : {2, 9}) {
    Instruction base = {form.mnemonic};
    for (size_t i = 0; i < kMaxOperands; ++i) {
      const std::vector<Operand>& samples = samplesOf(form.accepts[i]);
      base.operands[i] = samples[(background + i) % samples.size()];
    }
    for (size_t i = 0; i < kMaxOperands; ++i) {
      Instruction instruction = base;
      for (const Operand& sample : samplesOf(form.accepts[i])) {
        instruction.operands[i] = sample;
        if (i == 0 || sample.is != Operand::Is::Absent) visit(instruction);
      }
    }
    for (unsigned number = 1; form.isMaskable && number < kMaskRegisterCount; ++number) {
      base.mask = maskRegister(number);
      base.zeroes = number % 2 == 0;
      visit(base);
    }
    for (unsigned condition = 0; form.addsCondition && condition < 16; ++condition) {
      base.condition = static_cast<Condition>(condition);
      visit(base);
    }
  }
}

std::string zydisMnemonic(const Instruction& instruction) {
  static constexpr std::array<const char*, 16> kConditions = {"o", "no", "b", "nb", "z", "nz", "be", "nbe",
                                                              "s", "ns", "p", "np", "l", "nl", "le", "nle"};
  std::string name(nameOf(instruction.mnemonic));
  name[0] = static_cast<char>(std::tolower(name[0]));
  if (name.ends_with("cc")) name.replace(name.size() - 2, 2, kConditions[static_cast<size_t>(instruction.condition)]);
  return name;
}

ZydisRegister zydisRegister(Reg which, uint8_t size = 8) {
  if (which == Reg::None) return ZYDIS_REGISTER_NONE;
  if (which == Reg::Rip) return ZYDIS_REGISTER_RIP;
  const auto after = [&](int first) { return static_cast<ZydisRegister>(first + numberOf(which)); };
  if (classOf(which) == RegisterClass::Mask) return after(ZYDIS_REGISTER_K0);
  if (classOf(which) == RegisterClass::Vector) return after(ZYDIS_REGISTER_XMM0 + size / 32 * 32);
  if (size == 1) return after(which < Reg::Rsp ? ZYDIS_REGISTER_AL : ZYDIS_REGISTER_SPL - 4);
  return after(size == 2 ? ZYDIS_REGISTER_AX : size == 4 ? ZYDIS_REGISTER_EAX : ZYDIS_REGISTER_RAX);
}

bool isSameAddress(const Address& meant, const ZydisDecodedOperandMem& read) {
  return read.base == zydisRegister(meant.base) && read.index == zydisRegister(meant.index) &&
         (meant.index == Reg::None || read.scale == meant.scale) && read.disp.value == meant.displacement;
}

bool isSameOperand(const Operand& meant, const ZydisDecodedOperand& read, unsigned operationWidth) {
  const bool isImmediate = read.type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
  switch (meant.is) {
    case Operand::Is::Absent:
      return false;
    case Operand::Is::Register:
      return read.type == ZYDIS_OPERAND_TYPE_REGISTER && read.reg.value == zydisRegister(meant.reg, meant.size);
    case Operand::Is::Memory:
      return read.type == ZYDIS_OPERAND_TYPE_MEMORY && isSameAddress(meant.address, read.mem) &&
             (read.mem.type == ZYDIS_MEMOP_TYPE_AGEN || read.size == 8 * meant.size);
    case Operand::Is::Immediate:
      return isImmediate && !read.imm.is_relative &&
             zeroExtend(read.imm.value.u ^ meant.value, read.imm.is_signed ? operationWidth : read.size) == 0;
    case Operand::Is::Relative:
      return isImmediate && read.imm.is_relative && read.imm.value.s == meant.value;
  }
  return false;
}

/// Decoding without an error proves little: wrong bytes are mostly some other instruction.
bool decodesAs(const Encoding& encoding, const Instruction& meant) {
  const auto read = decode::decodeFirst(encoding.buffer);
  if (!read || read->info.length != encoding.length) return false;
  if (meant.mnemonic == M::Xchg && read->info.mnemonic == ZYDIS_MNEMONIC_NOP) {
    return meant.operands[0].isRegister(Reg::Rax) && meant.operands[1].isRegister(Reg::Rax);
  }
  if (read->has(ZYDIS_ATTRIB_HAS_REP) != (meant.mnemonic == M::Stosb || meant.mnemonic == M::Movsb)) return false;
  const ZydisDecodedOperand* mask = read->operandIn(ZYDIS_OPERAND_ENCODING_MASK);
  if (mask != nullptr && mask->reg.value != zydisRegister(meant.mask == Reg::None ? Reg::K0 : meant.mask)) return false;
  if (mask != nullptr && (read->info.raw.evex.z != 0) != meant.zeroes) return false;
  const std::vector<ZydisDecodedOperand> operands = read->dataOperands();
  const auto end = std::find_if(meant.operands.begin(), meant.operands.end(),
                                [](const Operand& operand) { return operand.is == Operand::Is::Absent; });
  return read->mnemonic() == zydisMnemonic(meant) &&
         std::equal(meant.operands.begin(), end, operands.begin(), operands.end(),
                    [&](const auto& a, const auto& b) { return isSameOperand(a, b, read->info.operand_width); });
}

TEST(Encoder, EveryFormDecodesAsWhatWasMeant) {
  for (const Form& form : allForms()) {
    forEachSample(form, [&](const Instruction& instruction) {
      if (HasFailure()) return;
      ASSERT_TRUE(accepts(form, instruction)) << describe(form);
      const Encoding encoding = encode(form, instruction);
      ASSERT_TRUE(decodesAs(encoding, instruction)) << describe(form) << ": " << hexOf(encoding);
    });
  }
}

TEST(Encoder, TheComparisonNoticesAnyFlippedBit) {
  const Instruction instruction = {M::Add, {mem({Reg::R12, Reg::Rdx, 4, 16}, 8), imm(-300)}};
  const Encoding right = encode(instruction);
  ASSERT_TRUE(decodesAs(right, instruction));
  for (unsigned bit = 0; bit < 8U * right.length; ++bit) {
    Encoding wrong = right;
    wrong.buffer[bit / 8] ^= 1 << bit % 8;
    const bool isRexR = bit == 2;  // it extends reg, which names no register here
    EXPECT_EQ(decodesAs(wrong, instruction), isRexR) << hexOf(wrong);
  }
}

TEST(Encoder, ChoosesTheShortestOfAllFormsThatFit) {
  for (const Form& form : allForms()) {
    if (form.scheme == Scheme::Evex) continue;
    forEachSample(form, [&](const Instruction& instruction) {
      if (HasFailure()) return;
      const Encoding rival = encode(form, instruction);
      const Encoding chosen = encode(instruction);
      ASSERT_LE(chosen.length, rival.length) << describe(form) << ": " << hexOf(rival) << " beats " << hexOf(chosen);
      if (chosen.buffer == rival.buffer) return;
      ASSERT_TRUE(decodesAs(chosen, instruction)) << describe(form) << ": " << hexOf(chosen);
    });
  }
}

TEST(Encoder, EveryMnemonicHasAForm) {
  for (size_t i = 0; i < kMnemonicCount; ++i) EXPECT_FALSE(formsOf(static_cast<M>(i)).empty()) << i;
}

TEST(EncodingPitfalls, AByteRegisterAboveBlHasRex) {
  EXPECT_EQ(hexOf({M::Movzx, {reg(Reg::Rcx, 4), reg(Reg::Rsi, 1)}}), "40 0f b6 ce");
  EXPECT_EQ(hexOf({M::Movzx, {reg(Reg::Rsi, 4), reg(Reg::Rbx, 1)}}), "0f b6 f3");
}

TEST(EncodingPitfalls, RspAndR12AsABaseHaveASib) {
  EXPECT_EQ(hexOf({M::Mov, {reg(Reg::Rax), mem({.base = Reg::R12}, 8)}}), "49 8b 04 24");
  EXPECT_EQ(hexOf({M::Mov, {reg(Reg::Rax), mem({.base = Reg::Rsp}, 8)}}), "48 8b 04 24");
}

TEST(EncodingPitfalls, RbpAndR13AsABaseHaveADisplacement) {
  EXPECT_EQ(hexOf({M::Mov, {reg(Reg::Rax), mem({.base = Reg::R13, .index = Reg::Rcx}, 8)}}), "49 8b 44 0d 00");
  EXPECT_EQ(hexOf({M::Mov, {reg(Reg::Rax), mem({.base = Reg::Rbp}, 8)}}), "48 8b 45 00");
}

TEST(EncodingPitfalls, NoFormSignExtendsAnImmediateThatWouldChange) {
  for (const Form& form : allForms()) {
    EXPECT_FALSE(accepts(form, {M::And, {reg(Reg::Rcx), imm(0x8000'0000)}})) << describe(form);
  }
  EXPECT_EQ(hexOf({M::Mov, {reg(Reg::Rcx), imm(0x8000'0000)}}), "48 b9 00 00 00 80 00 00 00 00");
  EXPECT_EQ(hexOf({M::Add, {reg(Reg::Rcx, 4), imm(128)}}), "81 c1 80 00 00 00");
}

TEST(EncodingPitfalls, EvexScalesADisplacementByTheMemoryOperand) {
  const auto widen = [](int32_t offset) {
    return hexOf({M::Vpmovzxbw, {reg(Reg::Xmm0, 64), mem({.base = Reg::Rax, .displacement = offset}, 32)}});
  };
  EXPECT_EQ(widen(64), "62 f2 7d 48 30 40 02");
  EXPECT_EQ(widen(16), "62 f2 7d 48 30 80 10 00 00 00");
}

TEST(EncodingPitfalls, NoFormButEvexTakesAHighRegisterOrAMask) {
  for (const Form& form : allForms()) {
    if (form.scheme == Scheme::Evex) continue;
    EXPECT_FALSE(form.isMaskable) << describe(form);
    for (const ShapeSet shapes : form.accepts) {
      EXPECT_EQ(shapes & (setOf(Shape::HighXmm) | setOf(Shape::HighYmm) | setOf(Shape::Zmm)), 0) << describe(form);
    }
  }
  EXPECT_EQ(hexOf({M::Vpxor, {reg(Reg::Xmm0), reg(Reg::Xmm0), reg(Reg::Xmm16)}}), "62 b1 7d 08 ef c0");
}

TEST(Encoder, KeepsToVexEvenWhereEvexIsShorter) {
  EXPECT_EQ(hexOf({M::Vmovups, {reg(Reg::Xmm0, 32), mem({.base = Reg::Rax, .displacement = 256}, 32)}}),
            "c5 fc 10 80 00 01 00 00");
}

TEST(Encoder, SpendsNoByteOnAnAddressThatItCanSave) {
  const auto lengthWith = [](Address address) { return encode({M::Lea, {reg(Reg::Rax, 4), mem(address, 8)}}).length; };
  EXPECT_EQ(lengthWith({.base = Reg::Rbx}), 2);
  EXPECT_EQ(lengthWith({.base = Reg::Rbx, .displacement = -128}), 3);
  EXPECT_EQ(lengthWith({.base = Reg::Rbx, .displacement = 127}), 3);
  EXPECT_EQ(lengthWith({.base = Reg::Rbx, .index = Reg::Rbp}), 3);
  EXPECT_EQ(hexOf({M::Vmovaps, {reg(Reg::Xmm0), reg(Reg::Xmm8)}}), "c5 78 29 c0");
}

}  // namespace
}  // namespace spillway::amd64
