#include <gmock/gmock.h>

#include "core/inspect/run/memory_map.h"
#include "core/inspect/run/run_state.h"
#include "core/stepper/machine.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

TEST(KeptSlots, AreShownAsLiveAfterADeoptimisation) {
  const auto compilation = testing_support::compile(R"(
func f(n: i32) {
  fixed = slot i32[2]
  p = addr fixed
  unnamed = slot i8[n]
  q = addr unnamed
  deopt
  write p, 1
  write q, 2
})");
  stepper::Machine machine(compilation->image(), launchOf(*compilation, {FunctionId{0}, {8}}));
  while (!machine.vm().isInterpreting() && !machine.outcome()) machine.run(1);
  const inspect::RunState state(*compilation, machine);
  const inspect::MemoryMap map(state);
  ASSERT_EQ(map.pointers().size(), 2U);
  using Is = inspect::Pointee::Is;
  EXPECT_EQ(map.pointeeOf(map.pointers()[0].address()).is, Is::Region);
  EXPECT_THAT(map.pointeeOf(map.pointers()[1].address()).is, testing::AnyOf(Is::Region, Is::Stack));
  EXPECT_EQ(map.pointeeOf(map.pointers()[1].address() - 256).is, Is::DeadStack);
}

}  // namespace
}  // namespace spillway
