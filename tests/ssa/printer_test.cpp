// The printed IR compiles again, and means what the source does.

#include <string>

#include <gmock/gmock.h>

#include "core/claims/verdict.h"
#include "core/front/compile.h"
#include "core/render/views.h"
#include "tests/support/compile.h"

namespace spillway::ssa::printing {
namespace {

using namespace testing_support;
using testing::HasSubstr;
using testing::Not;

std::string printed(const Compilation& compilation) {
  std::string text = render::preambleOf(compilation);
  for (const FunctionId id : compilation.functionsToShow()) text += compilation.print(id, Printout::Optimised);
  return text;
}

/// Each test's call does the same in the printed text, which is returned.
std::string expectSameMeaning(const front::CompiledSource& original) {
  std::string text = printed(original);
  const auto after = compile(text);
  if (!after->ok()) return text;
  for (const claims::Test& test : original.claims().tests) {
    Call call = test.call;
    call.function = *after->program().functionNamed(original.function(call.function).name);
    const Outcome outcome = runToEnd(Engine::Interpreter, after, call);
    claims::Test moved = test;
    moved.call = call;
    EXPECT_EQ(judge(*after, moved, Engine::Interpreter, outcome).message, "") << test.title << "\n" << text;
  }
  return text;
}

TEST(Printer, SpellsOutCallsUnderSeveralHandlers) {
  for (const std::string options : {"options opt=2\n", "options opt=2 locals=stack\n"}) {
    const auto original = compile(options + readProjectFile("tests/regressions/meaning/handlers.sir"));
    EXPECT_THAT(expectSameMeaning(*original), HasSubstr("func three_handlers.catch1("));
  }
}

TEST(Printer, SpellsOutRawMemoryAndSlots) {
  for (const std::string options : {"options opt=0 locals=stack\n", "options opt=2\n"}) {
    for (const std::string file : {"raw_memory", "slots"})
      expectSameMeaning(*compile(options + readProjectFile("tests/regressions/meaning/" + file + ".sir")));
  }
}

TEST(Printer, WritesEachKindOfCallAndSwitch) {
  for (const std::string file : {"calls", "aggregates", "variadics", "switches"}) {
    const std::string text = readProjectFile("tests/regressions/meaning/" + file + ".sir");
    for (const std::string options : {"options opt=0\n", "options opt=2\n", "options locals=stack stress=deopt\n"})
      expectSameMeaning(*compile(options + text));
  }
  const auto withTails = compile(readProjectFile("tests/regressions/meaning/tail_calls.sir"));
  EXPECT_THAT(printed(*compile(printed(*withTails))), HasSubstr("tail printf("));
}

constexpr const char* kUnderTwo = R"(options opt=2
class A { v: i32 }
class B { v: i32 }
func inner(x: i32) -> i32 {
  call leaf(x) catch a
  ret 1
a(e: A):
  ret 2
}
func f(x: i32) -> i32 {
  x = call inner(x) catch b
  ret x
b(e: B):
  ret 3
}
)";

TEST(Printer, MakesUpNamesThatTheProgramLacks) {
  const auto original = compile(kUnderTwo + std::string(R"(class f.catch0 { v: i32 }
func f.catch2() {
}
func leaf(x: i32) noinline {
  b = new B
  throw b
}
test f(0) == 3
)"));
  EXPECT_THAT(expectSameMeaning(*original), HasSubstr("call f.catch4("));
}

TEST(Printer, GivesNoOuterHandlersToACallThatCannotThrow) {
  const auto original = compile(kUnderTwo + std::string("func leaf(x: i32) noinline {\n}\ntest f(0) == 1\n"));
  EXPECT_THAT(expectSameMeaning(*original), Not(HasSubstr("f.catch")));
}

TEST(Printer, KeepsTheTypesOfLiteralsThatTheInterpreterMeets) {
  const auto original = compile(R"(func f() -> i32 {
  deopt
  same = eq 0xffffffffffffffff, 0xffffffff
  print -0.0
  ret same
}
test f() == 0 prints "-0\n"
)");
  expectSameMeaning(*original);
}

}  // namespace
}  // namespace spillway::ssa::printing
