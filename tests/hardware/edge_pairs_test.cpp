// Some behaviour shows only where two or three edge values meet, which random operands seldom arrange.

#include <limits>

#include "core/base/bits.h"
#include "shell/hardware/hardware.h"
#include "tests/amd64/operand_samples.h"
#include "tests/decode/hex.h"
#include "tests/hardware/traced.h"

namespace spillway::hardware {
namespace {

using namespace amd64;
using M = Mnemonic;

class EdgePairs : public Traced {
 protected:
  void expectAgreement(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch) {
    const Comparison comparison = lockstep.verify(image, launch, kAmple);
    EXPECT_EQ(comparison.verdict, Comparison::Verdict::Agreed) << comparison.message;
  }

  void tryFloats(const Form& form, const std::vector<uint64_t>& edges) {
    const bool hasThree = form.accepts[2] != setOf(Shape::Absent);
    const auto image =
        imageOf({{form.mnemonic, {reg(Reg::Xmm0), reg(Reg::Xmm1), hasThree ? reg(Reg::Xmm0) : Operand{}}}, {M::Ret}});
    guest::Launch launch = launchWith();
    for (const uint64_t a : edges) {
      for (const uint64_t b : edges) {
        launch.registers[Reg::Xmm0] = a;
        launch.registers[Reg::Xmm1] = b;
        expectAgreement(image, launch);
      }
    }
  }

  void tryDivision(M mnemonic, uint8_t size) {
    const auto image = imageOf({{mnemonic, {reg(Reg::Rdi, size)}}, {M::Ret}});
    const uint64_t least = signBit(8 * size);
    for (const uint64_t divisor : {uint64_t{1}, ~uint64_t{0}, least, least - 1}) {
      for (const uint64_t high : {uint64_t{0}, ~uint64_t{0}, ~uint64_t{1}, least / 2, least}) {
        for (const uint64_t low : {uint64_t{0}, least - 1, least, least + 1}) {
          guest::Launch launch = launchWith(divisor);
          launch.registers[Reg::Rdx] = high;
          launch.registers[Reg::Rax] = low;
          expectAgreement(image, launch);
        }
      }
    }
  }
};

/// Zero, one, infinity, and a signalling and a quiet NaN, each of either sign.
template <class Float, class Bits>
std::vector<uint64_t> floatEdges() {
  using Limits = std::numeric_limits<Float>;
  const Bits infinity = bitCast<Bits>(Limits::infinity());
  std::vector<uint64_t> edges;
  for (const Bits bits :
       {Bits{0}, bitCast<Bits>(Float{1}), infinity, infinity + 1, bitCast<Bits>(Limits::quiet_NaN())}) {
    edges.push_back(bits);
    edges.push_back(bits | signBit(8 * sizeof bits));
  }
  return edges;
}

TEST_F(EdgePairs, OfScalarFloats) {
  for (const Form& form : allForms()) {
    if (form.scheme == Scheme::Evex || whyUnavailable(levelOf(form))) continue;
    if (form.row->operands.ends_with("xmm, xmm/m32")) tryFloats(form, floatEdges<float, uint32_t>());
    if (form.row->operands.ends_with("xmm, xmm/m64")) tryFloats(form, floatEdges<double, uint64_t>());
  }
  if (const auto reason = whyUnavailable(Cpu::V3)) GTEST_SKIP() << "the AVX forms were not run: " << *reason;
}

TEST_F(EdgePairs, OfStringsThatOverlap) {
  for (const char* hex : {"f3 a4 c3", "f3 48 a5 c3", "fd 66 f3 a5 fc c3"}) {
    const auto image = imageOfBytes(fromHex(hex));
    for (const int lead : {-9, -1, 0, 1, 7, 8, 9}) {
      guest::Launch launch = launchWith();
      for (uint64_t word = 1; word <= 12; ++word) launch.stack.push_back(word * 0x0102'0305'070b'0d11);
      launch.registers[Reg::Rsp] -= 96;
      launch.registers[Reg::Rsi] = launch.registers[Reg::Rsp] + 40;
      launch.registers[Reg::Rdi] = launch.registers[Reg::Rsi] + lead;
      launch.registers[Reg::Rcx] = 4;
      expectAgreement(image, launch);
    }
  }
}

// Each mode of `pcmpistrm xmm1, xmm2`, where the pattern starts in the last byte of a text that goes on or ends.
TEST_F(EdgePairs, OfPatternsAndTheEndsOfTexts) {
  for (uint8_t mode = 0; mode < 128; ++mode) {
    const auto image = imageOfBytes({0x66, 0x0f, 0x3a, 0x62, 0xca, mode, 0xc3});
    for (const uint64_t end : {0x6162'6162'6262'6161U, 0x0061'6162'6262'6161U}) {
      guest::Launch launch = launchWith();
      launch.registers.vector[1] = {0x6261};
      launch.registers.vector[2] = {0x6261'6261'80ff'6162, end};
      expectAgreement(image, launch);
    }
  }
}

TEST_F(EdgePairs, OfDividendsAndDivisors) {
  for (const uint8_t size : {4, 8}) {
    tryDivision(M::Div, size);
    tryDivision(M::Idiv, size);
  }
}

}  // namespace
}  // namespace spillway::hardware
