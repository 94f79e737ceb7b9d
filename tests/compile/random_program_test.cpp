#include "shell/fuzz/random_program.h"

#include <cstdlib>

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/meta/passes.h"
#include "core/render/views.h"
#include "shell/hardware/hardware.h"
#include "tests/support/compile.h"
#include "tests/support/seeds.h"

namespace spillway {
namespace {

using namespace fuzz;
using namespace testing_support;

void expectAgreement(Engine engine, const std::string& text) {
  const auto compilation = compile(text);
  ASSERT_TRUE(compilation->ok());
  for (const claims::Test& test : compilation->claims().tests) {
    ASSERT_EQ(behaviourOf(engine, compilation, test.call), behaviourOf(Engine::Interpreter, compilation, test.call))
        << "line " << test.line.number() << " of\n"
        << text;
  }
}

class RandomProgramsOnCpu : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  }
};

// The parameter comes last, so it overrides whatever the seed has picked.
TEST_P(RandomProgramsOnCpu, AgreeWithTheInterpreter) {
  forSeeds(100 * std::string_view(GetParam()).size(), 25, [&](uint64_t seed) {
    expectAgreement(Engine::Native, randomOptions(seed) + "options " + GetParam() + "\n" + randomProgram(seed));
  });
}

INSTANTIATE_TEST_SUITE_P(Options, RandomProgramsOnCpu,
                         testing::Values("", "regs=4 cpu=v2 abi=sysv", "regs=4 cpu=v3 abi=win64",
                                         "locals=stack cpu=v3 abi=sysv", "locals=stack cpu=v2 abi=win64"));

TEST(RandomPrograms, AgreeOnTheStepper) {
  forSeeds(5000, 40,
           [](uint64_t seed) { expectAgreement(Engine::Stepper, randomOptions(seed) + randomProgram(seed)); });
}

TEST(RandomPrograms, NeedNoPassToHaveRun) {
  forSeeds(7000, 12, [](uint64_t seed) {
    Random random(seed);
    std::string options = randomOptions(seed) + "options opt=2";
    for (const std::string_view pass : kSkipWords) options += random.oneIn(3) ? " skip=" + std::string(pass) : "";
    expectAgreement(Engine::Stepper, options + "\n" + randomProgram(seed, {.objects = seed % 2 == 0}));
  });
}

class RandomProgramsWithObjects : public testing::TestWithParam<const char*> {};

TEST_P(RandomProgramsWithObjects, AgreeOnAllEnginesWithEqualCounters) {
  const bool hasCpu = !hardware::whyUnavailable(Cpu::V3);
  forSeeds(1000 * std::string_view(GetParam()).size(), 15, [&](uint64_t seed) {
    const std::string text =
        randomOptions(seed) + "options " + GetParam() + "\n" + randomProgram(seed, {.objects = true});
    const auto compilation = compile(text);
    ASSERT_TRUE(compilation->ok()) << text;
    for (const claims::Test& test : compilation->claims().tests) {
      const Call call = test.call;
      const Outcome stepped = runToEnd(Engine::Stepper, compilation, call);
      const std::string behaviour = describe(*compilation, call, stepped) + "\n" + stepped.output;
      ASSERT_EQ(behaviour, behaviourOf(Engine::Interpreter, compilation, call))
          << "line " << test.line.number() << " of\n"
          << text;
      if (!hasCpu) continue;
      const Outcome native = runToEnd(Engine::Native, compilation, call);
      ASSERT_EQ(describe(*compilation, call, native) + "\n" + native.output, behaviour)
          << "line " << test.line.number() << " of\n"
          << text;
      ASSERT_EQ(native.counters, stepped.counters) << "line " << test.line.number() << " of\n" << text;
    }
  });
  if (!hasCpu) GTEST_SKIP() << "the stepper agrees with the interpreter, but there is no CPU to compare";
}

INSTANTIATE_TEST_SUITE_P(Options, RandomProgramsWithObjects,
                         testing::Values("", "stress=gc", "stress=deopt", "regs=4 stress=gc", "tlab=200 heap=300000",
                                         "locals=stack stress=gc", "opt=2 locals=registers",
                                         "opt=2 locals=registers stress=gc"));

class RandomProgramsWithVectors : public testing::TestWithParam<std::tuple<Cpu, Engine>> {};

TEST_P(RandomProgramsWithVectors, AgreeWithTheInterpreter) {
  const Cpu level = std::get<Cpu>(GetParam());
  const Engine engine = std::get<Engine>(GetParam());
  if (const auto reason = hardware::whyUnavailable(level); reason && engine == Engine::Native) GTEST_SKIP() << *reason;
  forSeeds(8000 + 100 * static_cast<int>(engine), 20, [&](uint64_t seed) {
    expectAgreement(engine, randomOptions(seed) + randomProgram(seed, {.objects = seed % 2 == 0, .vectorsOf = level}));
  });
}

INSTANTIATE_TEST_SUITE_P(Level, RandomProgramsWithVectors,
                         testing::Combine(testing::Values(Cpu::V2, Cpu::V3, Cpu::V4),
                                          testing::Values(Engine::Stepper, Engine::Native)));

class RandomProgramsWithMemory : public testing::TestWithParam<const char*> {};

// An accusation is a difference too, since compiled code makes none.
TEST_P(RandomProgramsWithMemory, AgreeOnAllEngines) {
  const bool hasCpu = !hardware::whyUnavailable(Cpu::V3);
  forSeeds(1000 * std::string_view(GetParam()).size(), 10, [&](uint64_t seed) {
    const Features features = {
        .objects = seed % 2 == 0, .idioms = seed % 3 != 0, .memory = true, .nests = seed % 4 == 1};
    const std::string text = randomOptions(seed) + "options " + GetParam() + "\n" + randomProgram(seed, features);
    expectAgreement(hasCpu && seed % 5 < 3 ? Engine::Native : Engine::Stepper, text);
  });
}

INSTANTIATE_TEST_SUITE_P(Options, RandomProgramsWithMemory,
                         testing::Values("", "opt=2 locals=registers", "stress=deopt", "opt=2 stress=gc abi=win64"));

/// Every other seed has objects, every third has vectors, and two in five have memory.
Features featuresOf(uint64_t seed) {
  return {.objects = seed % 2 == 0,
          .vectorsOf = seed % 3 == 0 ? std::optional(Cpu::V4) : std::nullopt,
          .memory = seed % 5 < 2};
}

TEST(RandomPrograms, MeanTheSameOncePrintedAndParsedAgain) {
  forSeeds(6000, 20, [](uint64_t seed) {
    const std::string stress = seed % 8 == 0 ? "options stress=deopt\n" : "";
    const auto original = compile(randomOptions(seed) + stress + randomProgram(seed, featuresOf(seed)));
    for (const render::View view : {render::View::Ssa, render::View::Opt}) {
      std::string printed = render::preambleOf(*original);
      for (const FunctionId function : original->functionsToShow()) printed += textOf(view, *original, function);
      const auto again = compile(printed);
      ASSERT_TRUE(again->ok()) << printed;
      for (const claims::Test& test : original->claims().tests) {
        const Outcome before = runToEnd(Engine::Interpreter, original, test.call);
        Outcome after = runToEnd(Engine::Interpreter, again, test.call);
        after.line = before.line;
        ASSERT_EQ(describe(*original, test.call, after), describe(*original, test.call, before)) << printed;
        ASSERT_EQ(after.output, before.output) << printed;
      }
    }
  });
}

void expectSlotsTileTheFrame(const inspect::FrameReport& frame) {
  int64_t end = 0;
  for (const inspect::SlotReport& slot : frame.slots) {
    ASSERT_EQ(slot.offset, end);
    ASSERT_GT(slot.size, 0U);
    end += slot.size;
  }
  EXPECT_EQ(end, frame.totalFrameSize);
  EXPECT_EQ(frame.slots.back().role, SlotRole::ReturnAddress);
  EXPECT_EQ(frame.totalFrameSize % 16, frame.allocated ? 0U : 8U);
}

void expectInstructionsTileTheCode(const inspect::FunctionReport& function, bool mayHaveInlined) {
  uint32_t end = 0;
  for (const inspect::InstructionReport& instruction : function.instructions) {
    ASSERT_EQ(instruction.offset, end);
    // Inlined code has the lines of its own function, which comes earlier.
    ASSERT_GE(instruction.line, mayHaveInlined ? 1 : function.firstLine);
    ASSERT_LE(instruction.line, function.lastLine);
    end += instruction.length;
  }
  EXPECT_EQ(end, function.code.size());
}

TEST(RandomPrograms, HaveReportsThatAccountForEveryByte) {
  forSeeds(7000, 20, [](uint64_t seed) {
    const auto compilation = compile(randomOptions(seed) + randomProgram(seed, featuresOf(seed)));
    for (const FunctionId function : compilation->functionsToShow()) {
      const inspect::FunctionReport report = inspect::reportOn(*compilation, function);
      expectSlotsTileTheFrame(report.frame);
      expectInstructionsTileTheCode(report, compilation->options().opt == 2);
      for (const render::View view :
           {render::View::Lir, render::View::Intervals, render::View::Safepoints, render::View::Costs})
        EXPECT_TRUE(textOf(view, *compilation, function, decode::Syntax::Intel, compilation->text()).ends_with('\n'));
    }
  });
}

}  // namespace
}  // namespace spillway
