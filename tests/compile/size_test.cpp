#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/limits.h"
#include "core/front/compile.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using namespace testing_support;
using testing::ElementsAre;
using testing::HasSubstr;

// Deep enough that any pass which recursed on its input would overflow a browser's stack.
constexpr int kDepth = 20'000;

/// The pattern for each number from 0 up: `{0}` is that number and `{1}` the next.
std::string repeated(int count, const std::string& pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

void expectResult(const std::string& body, uint64_t argument, const std::string& result) {
  const auto compilation = front::compile("func f(x: i32) -> i32 {\n" + body + "}");
  ASSERT_TRUE(compilation->ok()) << compilation->diagnostics()[0].message;
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper}) {
    EXPECT_EQ(behaviourOf(engine, compilation, {FunctionId{0}, {argument}}), "returned " + result + "\n");
  }
}

TEST(LargeInput, AChainOfEarlyExits) {
  expectResult(repeated(kDepth, "y = {0}\nc = eq x, {0}\nbr c, out, b{0}\nb{0}:\n") + "out:\nret y\n", 12345, "12345");
}

TEST(LargeInput, LoopsNestedThousandsDeep) {
  std::string exits;
  for (int i = kDepth / 4; i-- > 0;) exits += fmt::format("c = eq x, 0\nbr c, h{0}, e{0}\ne{0}:\n", i);
  expectResult(repeated(kDepth / 4, "h{0}:\nx = add x, 1\n") + exits + "ret x\n", 1, "5001");
}

TEST(LargeInput, TypesThatEachWaitForALaterLine) {
  expectResult("jump start\nrest:\nret x\n" + repeated(kDepth, "v{0} = v{1}\n") +
                   fmt::format("start:\nv{} = x\njump rest\n", kDepth),
               3, "3");
}

TEST(LargeInput, ThousandsOfValuesLiveAtOnce) {
  expectResult(repeated(3000, "v{0} = xor x, {1}\n") + "loop:\n" + repeated(3000, "v{0} = add v{0}, x\n") +
                   "br x, more, done\nmore:\nx = 0\njump loop\ndone:\n" + repeated(3000, "x = add x, v{0}\n") +
                   "ret x\n",
               0, "4501500");
}

// Each value is needed again only far below, so thousands wait for the same register.
TEST(LargeInput, ThousandsOfValuesInHoles) {
  expectResult(repeated(kDepth / 4, "v{0} = call id({0})\nc = eq x, v{0}\nbr c, t{0}, b{0}\nb{0}:\n") + "ret x\n" +
                   repeated(kDepth / 4, "t{0}:\nv{0} = add v{0}, x\nret v{0}\n") +
                   "}\noptions regs=4\nfunc id(a: i32) -> i32 { ret a",
               4000, "8000");
}

TEST(LargeInput, ASmallFrameWithThousandsOfVariablesStillRecursesDeeply) {
  expectResult("jump start\nv0 = x\n" + repeated(4000, "v{1} = v{0}\n") +
                   "start:\na = slot i32[1]\nstore a, 0, x\nbr x, deeper, done\ndeeper:\ny = sub x, 1\nz = call "
                   "f(y)\nw = load a, 0\n"
                   "z = add z, w\nx = sub z, y\ndone:\nret x\n",
               9999, "9999");
}

TEST(LargeInput, ALargeSwitch) {
  expectResult("switch x, b0, [b0" + repeated(kDepth - 1, ", b{1}") + "]\n" + repeated(kDepth, "b{0}:\nret {0}\n"),
               19'999, "19999");
}

TEST(Limits, NameThemselves) {
  EXPECT_THAT(diagnosticsOf(std::string(limits::kSourceBytes + 1, ' ')), ElementsAre(HasSubstr("limit of 32 MiB")));
  EXPECT_THAT(diagnosticsOf("func f() {\n" + repeated(limits::kInstructions + 1, "trap\n") + "}"),
              ElementsAre(HasSubstr("at most 500000 instructions")));
  EXPECT_THAT(diagnosticsOf("func f() {\n" + repeated(4500, "v{0} = 1\n") + repeated(4500, "b{0}:\n") +
                            repeated(4500, "print v{0}\n") + "}"),
              ElementsAre(HasSubstr("20 million live values")));
}

TEST(Limits, StopEndlessOutputOnEachPortableEngine) {
  const auto compilation = compile("func f() {\nloop:\nprint \"" + std::string(10'000, 'x') + "\"\njump loop\n}");
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper}) {
    const Outcome outcome = runToEnd(engine, compilation, {});
    EXPECT_EQ(outcome.status, Status::OutputLimit);
    EXPECT_EQ(outcome.output.size(), limits::kOutputBytes);
  }
}

}  // namespace
}  // namespace spillway
