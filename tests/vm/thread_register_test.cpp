// Other compilers' code may call ours with anything in r15.

#include <gtest/gtest.h>

#include "core/stepper/machine.h"
#include "tests/support/compile.h"

namespace spillway::vm::thread_register {
namespace {

constexpr const char* kEachWayIntoTheRuntime = R"(class Cell { value: i32 }
func allocates() -> Cell {
  ret (new Cell)
}
func f(which: i32, x: f64) -> i32 {
  numbers = slot i32[2]
  print "ways", which, x, (f32: fconv x), (fma x, x, x)
  switch which, other, [user, divides, indexes, follows, collects, deoptimises]
user:
  trap
divides:
  ret (div 1, (sub which, 1))
indexes:
  ret (load numbers, which)
follows:
  nothing: Cell = null
  ret (get nothing, value)
collects:
  collect
deoptimises:
  deopt
other:
  ret 7
}
)";

TEST(ThreadRegister, IsNeededOnlyToAllocate) {
  for (const std::string options : {"options opt=0 cpu=v2\n", "options opt=2 abi=win64\n"}) {
    const auto compilation = testing_support::compile(options + kEachWayIntoTheRuntime);
    for (int which = 0; which <= 6; ++which) {
      const Call call = *parseCall(*compilation, "f", std::vector<std::string>{std::to_string(which), "1.5"});
      guest::Launch launch = launchOf(*compilation, call);
      launch.registers[kThreadRegister] = 0xbad;
      stepper::Machine machine(compilation->image(), launch);
      machine.run(UINT64_MAX);
      const Outcome expected = testing_support::runToEnd(Engine::Interpreter, compilation, call);
      EXPECT_EQ(describe(*compilation, call, *machine.outcome()), describe(*compilation, call, expected));
      EXPECT_EQ(machine.outcome()->output, expected.output);
    }
  }
}

}  // namespace
}  // namespace spillway::vm::thread_register
