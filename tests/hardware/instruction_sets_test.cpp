// Every form in the sets of x86-64-v3, on the stepper and on the CPU. Pass --gtest_random_seed=N for other operands.

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "core/decode/level.h"
#include "core/stepper/translate.h"
#include "tests/hardware/form_trial.h"
#include "tests/hardware/instruction_forms.h"
#include "tests/hardware/traced.h"
#include "tests/hardware/values.h"

namespace spillway::hardware {
namespace {

using amd64::kUsualLayout;
using decode::Decoded;

constexpr ZydisISASet kPromisedSets[] = {
    ZYDIS_ISA_SET_I86,         ZYDIS_ISA_SET_I186,       ZYDIS_ISA_SET_I386,         ZYDIS_ISA_SET_I486REAL,
    ZYDIS_ISA_SET_PENTIUMREAL, ZYDIS_ISA_SET_PPRO,       ZYDIS_ISA_SET_LONGMODE,     ZYDIS_ISA_SET_CMOV,
    ZYDIS_ISA_SET_LAHF,        ZYDIS_ISA_SET_CMPXCHG16B, ZYDIS_ISA_SET_FAT_NOP,      ZYDIS_ISA_SET_PAUSE,
    ZYDIS_ISA_SET_POPCNT,      ZYDIS_ISA_SET_LZCNT,      ZYDIS_ISA_SET_MOVBE,        ZYDIS_ISA_SET_BMI1,
    ZYDIS_ISA_SET_BMI2,        ZYDIS_ISA_SET_SSE,        ZYDIS_ISA_SET_SSE_PREFETCH, ZYDIS_ISA_SET_SSE2,
    ZYDIS_ISA_SET_SSE3,        ZYDIS_ISA_SET_SSSE3,      ZYDIS_ISA_SET_SSE4,         ZYDIS_ISA_SET_SSE42,
    ZYDIS_ISA_SET_AVX,         ZYDIS_ISA_SET_AVX2,       ZYDIS_ISA_SET_AVX2GATHER,   ZYDIS_ISA_SET_FMA,
    ZYDIS_ISA_SET_F16C};

/// What those sets have that the stepper leaves to the CPU, besides what the operands show.
constexpr ZydisMnemonic kLeftToTheCpu[] = {ZYDIS_MNEMONIC_FISTTP,   ZYDIS_MNEMONIC_CPUID,     ZYDIS_MNEMONIC_RDTSC,
                                           ZYDIS_MNEMONIC_VLDMXCSR, ZYDIS_MNEMONIC_VSTMXCSR,  ZYDIS_MNEMONIC_IRET,
                                           ZYDIS_MNEMONIC_IRETD,    ZYDIS_MNEMONIC_IRETQ,     ZYDIS_MNEMONIC_CVTPI2PS,
                                           ZYDIS_MNEMONIC_CVTPI2PD, ZYDIS_MNEMONIC_VPCLMULQDQ};

bool isPromised(const FoundForm& form) {
  const Decoded& decoded = form.decoded;
  const auto isForeign = [](const ZydisDecodedOperand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && !decode::isGeneralRegister(operand.reg.value) &&
           !decode::isVectorRegister(operand.reg.value);
  };
  const bool isOddBranch = decoded.info.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR ||
                           (isBranch(decoded) && decoded.has(ZYDIS_ATTRIB_HAS_OPERANDSIZE));
  const bool loadsSegment = decoded.info.meta.category == ZYDIS_CATEGORY_SEGOP;
  return std::ranges::count(kPromisedSets, decoded.info.meta.isa_set) != 0 && !decoded.isAmong(kLeftToTheCpu) &&
         !isOddBranch && !loadsSegment && std::ranges::none_of(decoded.operands(), isForeign) &&
         stepper::exceptionForRefused(form.recipe.bytes()) != stepper::Exception::InvalidInstruction &&
         decoded.info.mnemonic != ZYDIS_MNEMONIC_SYSENTER;
}

bool isStepped(const FoundForm& form) { return stepper::translate(form.recipe.bytes(), kUsualLayout.code).has_value(); }

TEST(InstructionSets, TheStepperHasAllOfThem) {
  std::vector<std::string> missing;
  std::set<std::string_view> mnemonics;
  for (const FoundForm& form : formsOfZydis()) {
    if (!isPromised(form)) continue;
    mnemonics.insert(form.decoded.mnemonic());
    if (!isStepped(form)) missing.push_back(form.name);
  }
  EXPECT_THAT(missing, testing::IsEmpty());
  EXPECT_THAT(mnemonics,
              testing::IsSupersetOf({"adc", "xlat", "enter", "cmpxchg16b", "pcmpistri", "vgatherqpd", "vfnmsub132sd",
                                     "vcvtps2ph", "pext", "scasw", "loopne", "sahf", "movbe", "crc32"}));
}

// Any other would stop a correct program that has left some flag undefined.
TEST(InstructionSets, OnlyThoseThatUseAFlagNeedItDefined) {
  std::set<std::pair<std::string_view, stepper::Flags>> found;
  for (const FoundForm& form : formsOfZydis()) {
    const std::optional<stepper::Instruction> known = stepper::translate(form.recipe.bytes(), kUsualLayout.code);
    if (known && known->tested != 0 && !form.decoded.condition()) found.emplace(form.decoded.mnemonic(), known->tested);
  }
  using namespace stepper;
  const decltype(found) expected = {{"adc", kCarry},     {"sbb", kCarry},  {"rcl", kCarry},
                                    {"rcr", kCarry},     {"cmc", kCarry},  {"adcx", kCarry},
                                    {"adox", kOverflow}, {"loope", kZero}, {"loopne", kZero}};
  EXPECT_EQ(found, expected);
}

constexpr size_t kSetShards = 4;

class EachForm : public Traced, public testing::WithParamInterface<size_t> {
 protected:
  /// These have tests of their own: no two CPUs need agree on the reciprocals, and a `bswap` of 16 bits is undefined.
  static bool isComparable(const FoundForm& form) {
    const Decoded& decoded = form.decoded;
    const std::string_view name = decoded.mnemonic();
    const bool isInEveryCpu =
        isPromised(form) || decode::levelOf(decoded) == 4 || decoded.info.meta.isa_set == ZYDIS_ISA_SET_CET ||
        (decoded.info.meta.isa_set == ZYDIS_ISA_SET_ADOX_ADCX && __builtin_cpu_supports("avx512f"));
    return isInEveryCpu && decode::levelOf(decoded) <= 2 + static_cast<unsigned>(hostLevel()) && name != "syscall" &&
           name.find("rcp") == name.npos && name.find("rsqrt") == name.npos && !form.name.starts_with("bswap r16");
  }

  /// The comparisons of strings have 128 modes each. What our compiler uses of AVX-512 has a closer test of its own.
  static uint64_t trialsOf(const FoundForm& form) {
    if (decode::levelOf(form.decoded) == 4) return 1;
    return form.name.find("str") == std::string::npos ? 6 : 64;
  }

  void tryForm(const FoundForm& form, Values& values, uint64_t trials) {
    constexpr uint64_t kMostInVain = 200;
    // Both may rightly fault, as on a division by zero, but that shows little of what the instruction does.
    for (uint64_t completed = 0, inVain = 0; completed < trials;) {
      const FormTrial trial(form, values);
      const Comparison comparison = lockstep.verify(trial.image(), trial.launch(), kAmple);
      const bool isUndefined = comparison.message.find("its result is undefined") != std::string::npos;
      ASSERT_TRUE(comparison.verdict == Comparison::Verdict::Agreed ||
                  (isUndefined && form.name.find("r16") != std::string::npos))
          << form.name << ", " << trial.hex() << ": " << comparison.message;
      ++(comparison.outcome.status == Status::Trapped ? completed : inVain);
      ASSERT_LT(inVain, kMostInVain * trials) << form.name << ": " << comparison.outcome.message;
    }
  }
};

TEST_P(EachForm, DoesTheSameOnTheStepperAndOnTheCpu) {
  Values values(GTEST_FLAG_GET(random_seed) * kSetShards + GetParam());
  for (size_t i = GetParam(); i < formsOfZydis().size(); i += kSetShards) {
    const FoundForm& form = formsOfZydis()[i];
    if (isStepped(form) && isComparable(form)) tryForm(form, values, trialsOf(form));
  }
  if (const auto reason = whyUnavailable(Cpu::V3)) GTEST_SKIP() << "not every form was run: " << *reason;
}

INSTANTIATE_TEST_SUITE_P(Shard, EachForm, testing::Range(size_t{0}, kSetShards));

}  // namespace
}  // namespace spillway::hardware
