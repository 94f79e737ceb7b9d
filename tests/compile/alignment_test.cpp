#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/stepper/machine.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

/// A caller that keeps `kept` values across a call with `passed` arguments.
std::string callerOf(int kept, int passed) {
  std::string before;
  std::string after;
  for (int i = 0; i < kept; ++i) {
    before += fmt::format("v{0} = xor x, {0}\n", i);
    after += fmt::format("print v{}\n", i);
  }
  std::vector<std::string> parameters;
  for (int i = 0; i < passed; ++i) parameters.push_back(fmt::format("p{}: i8", i));
  return fmt::format("func f(x: i8) {{\n{}call g({})\n{}}}\nfunc g({}) {{}}\n", before,
                     fmt::join(std::vector<std::string>(passed, "x"), ", "), after, fmt::join(parameters, ", "));
}

TEST(Alignment, HoldsAtACallWhateverIsSavedSpilledAndPassed) {
  for (const std::string options : {"abi=sysv", "abi=win64", "frame_pointer=on", "locals=stack"}) {
    for (int shape = 0; shape < 100; ++shape) {
      const auto compilation = testing_support::compile(callerOf(shape / 10, shape % 10) + "options " + options);
      stepper::Machine machine(compilation->image(), launchOf(*compilation, {FunctionId{0}, {1}}));
      while (machine.calls().size() == 1 && !machine.outcome()) machine.step();
      ASSERT_EQ(machine.registers().rip, compilation->addressOf(FunctionId{1}));
      ASSERT_EQ(machine.registers()[Reg::Rsp] % 16, 8U) << options << " " << shape;
    }
  }
}

}  // namespace
}  // namespace spillway
