#include "core/regalloc/checker.h"

#include <gmock/gmock.h>

#include "core/amd64/convention.h"
#include "tests/support/stages.h"

namespace spillway::regalloc {
namespace {

using testing::HasSubstr;
using testing::Optional;

// Three values live across the call, and only rbx survives it.
constexpr const char* kProgram = R"(options regs=10
func f(a: i64, b: i64, c: i64) -> i64 {
loop:
  d = call f(b, a, 1)
  e = div d, c
  a = sub e, a
  b = xor b, d
  br e, loop, done
done:
  ret b
})";

/// Plants faults in a sound allocation.
class AllocationChecker : public testing::TestWithParam<std::string> {
 protected:
  std::optional<std::string> verdictOn(const Allocation& candidate) const {
    return check(function, candidate, amd64::allocatableRegisters(staged.compilation->options()),
                 amd64::conventionOf(Abi::SystemV).calleeSaved);
  }

  /// Changes each move in turn, and expects that to be caught.
  template <class Change>
  void expectCaughtInEveryMove(Change change) const {
    ASSERT_GT(sound.moves.valueCount(), 8U);
    for (const Gap gap : IdRange<Gap>(sound.moves.idCount())) {
      for (size_t i = 0; i < sound.moves[gap].size(); ++i) {
        Allocation faulty = sound;
        change(faulty.moves[gap][i]);
        EXPECT_TRUE(verdictOn(faulty)) << "move " << i << " of gap " << indexOf(gap);
      }
    }
  }

  const testing_support::Staged staged{"options allocator=" + GetParam() + "\n" + kProgram};
  const lir::Function& function = staged.job.lir;
  const Allocation& sound = staged.job.allocation;
};

TEST_P(AllocationChecker, AcceptsTheAllocator) { EXPECT_EQ(verdictOn(sound), std::nullopt); }

TEST_P(AllocationChecker, CatchesAnyOperandInAWrongRegister) {
  for (size_t i = 0; i < sound.operands.size(); ++i) {
    Allocation faulty = sound;
    faulty.operands[i] = Reg::R10;
    EXPECT_TRUE(verdictOn(faulty)) << "operand " << i;
  }
}

TEST_P(AllocationChecker, CatchesAnyMoveThatGoesAstray) {
  expectCaughtInEveryMove([](Move& move) { move.to = Reg::R10; });
}

TEST_P(AllocationChecker, CatchesAnyMoveThatIsTooNarrow) {
  expectCaughtInEveryMove([](Move& move) { move.kind = Kind::Dword; });
}

TEST_P(AllocationChecker, CatchesAValueLeftInARegisterThatACallDestroys) {
  Allocation faulty = sound;
  const auto rehouse = [](lir::Location& location) {
    location = location == lir::Location(Reg::Rbx) ? Reg::R10 : location;
  };
  for (lir::Location& location : faulty.operands) rehouse(location);
  for (const Gap gap : IdRange<Gap>(faulty.moves.idCount())) {
    for (Move& move : faulty.moves[gap]) {
      rehouse(move.from);
      rehouse(move.to);
    }
  }
  EXPECT_THAT(verdictOn(faulty), Optional(HasSubstr("does not hold its value")));
}

TEST_P(AllocationChecker, CatchesACalleeSavedRegisterThatIsNotSaved) {
  Allocation faulty = sound;
  faulty.written = faulty.written - RegisterSet{Reg::Rbx};
  EXPECT_THAT(verdictOn(faulty), Optional(HasSubstr("without being saved")));
}

INSTANTIATE_TEST_SUITE_P(Allocators, AllocationChecker, testing::Values("linear", "colouring"));

}  // namespace
}  // namespace spillway::regalloc
