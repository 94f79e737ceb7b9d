#include <gmock/gmock.h>

#include "core/front/compile.h"
#include "core/render/views.h"
#include "core/ssa/builder.h"
#include "core/ssa/dominators.h"
#include "core/ssa/verifier.h"
#include "shell/fuzz/random_program.h"
#include "tests/support/compile.h"

namespace spillway::ssa {
namespace {

using namespace fuzz;
using namespace testing_support;
using testing::HasSubstr;
using testing::Optional;

constexpr const char* kLoop = R"(func f(n: i32, wide: i64) -> i32 {
  i = 0
loop:
  i = add i, 1
  more = lt i, n
  br more, loop, done
done:
  ret i
})";

TEST(Ssa, HasPhisOnlyForWhatChanges) {
  EXPECT_EQ(textOf(render::View::Ssa, *compile(kLoop), FunctionId{0}), R"(func f(n.0: i32, wide.1: i64) -> i32 {
  i.2: i32 = 0
  jump loop(i.2)
loop(i.3: i32):
  i.4: i32 = add i.3, 1
  more.5: i32 = lt i.4, n.0
  br more.5, loop(i.4), done
done:
  ret i.4
}
)");
}

TEST(Ssa, PrintsConstantsThatNoLiteralCanStandFor) {
  const auto original =
      compile("func f() -> f32 {\n b = 0x7fa00001\n x: f32 = bitcast b\n w: i64 = 5\n print w, 2.0\n ret x\n}");
  const auto again = compile(textOf(render::View::Opt, *original, FunctionId{0}));
  const Outcome outcome = runToEnd(Engine::Interpreter, again, {});
  EXPECT_EQ(outcome.value, 0x7fa0'0001U);
  EXPECT_EQ(outcome.output, "5 2\n");
}

Function firstFunctionOf(const Compilation& compilation) {
  uint64_t phiInputsLeft = UINT64_MAX;
  return *build(compilation.program(), compilation.options(), FunctionId{0}, phiInputsLeft);
}

class SsaVerifier : public testing::Test {
 protected:
  std::optional<std::string> verdict() const { return verify(function, compilation->program()); }
  Block& loop() { return function.blocks[BlockId{1}]; }

  std::shared_ptr<const Compilation> compilation = compile(kLoop);
  Function function = firstFunctionOf(*compilation);
};

TEST_F(SsaVerifier, AcceptsWhatTheBuilderMakes) { EXPECT_EQ(verdict(), std::nullopt); }

TEST_F(SsaVerifier, CatchesAUseBeforeItsDefinition) {
  std::swap(loop().code[0], loop().code[1]);
  EXPECT_THAT(verdict(), Optional(HasSubstr("does not dominate")));
}

TEST_F(SsaVerifier, CatchesPhiOperandsOnTheWrongEdges) {
  std::swap(loop().predecessors[0], loop().predecessors[1]);
  EXPECT_THAT(verdict(), Optional(HasSubstr("does not dominate")));
}

TEST_F(SsaVerifier, CatchesAWrongType) {
  function.operandsOf(loop().code[0])[1] = function.parameters[1];
  EXPECT_THAT(verdict(), Optional(HasSubstr("wrong number or type")));
}

TEST_F(SsaVerifier, CatchesAMissingTerminator) {
  loop().code.takeLast();
  EXPECT_THAT(verdict(), Optional(HasSubstr("terminator")));
}

TEST_F(SsaVerifier, CatchesACriticalEdge) {
  loop().successors[0] = BlockId{1};
  EXPECT_THAT(verdict(), Optional(HasSubstr("critical edge")));
}

IdMap<BlockId, bool> reachableWithout(const Function& function, BlockId removed) {
  IdMap<BlockId, bool> isReached(function.blocks.size());
  std::vector<BlockId> pending = {kEntry};
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (block == removed || isReached[block]) continue;
    isReached[block] = true;
    pending.insert(pending.end(), function.blocks[block].successors.begin(), function.blocks[block].successors.end());
  }
  return isReached;
}

TEST(Dominators, AgreeWithTheDefinitionOnRandomGraphs) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const auto compilation = front::compile(randomProgram(seed));
    const Function function = firstFunctionOf(*compilation);
    const Dominators dominators(function);
    for (const BlockId a : function.blocks.ids()) {
      const IdMap<BlockId, bool> isReached = reachableWithout(function, a);
      for (const BlockId b : function.blocks.ids()) ASSERT_EQ(dominators.dominates(a, b), !isReached[b]) << seed;
    }
  }
}

}  // namespace
}  // namespace spillway::ssa
