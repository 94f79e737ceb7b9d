// What may alias, as load elimination sees it.

#include <memory>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/compile.h"

namespace spillway::opt::memory {
namespace {

using namespace testing_support;

size_t countOf(Op op, const Compilation& compilation) {
  size_t count = 0;
  for (const OperationCount& each : compilation.describe(compilation.functionsToShow().back()).operations)
    count += each.op == op ? each.count : 0;
  return count;
}

/// Whether a field that has been read is read again after `between`, which may call `g` to do `inCallee`.
bool readsAgain(const std::string& field, const std::string& between, const std::string& inCallee = "") {
  return countOf(Op::Get,
                 *compile(fmt::format(
                     "options opt=2\nclass P {{ v: i32, w: i32 }}\nclass Q {{ v: i32, a: i8, b: i8 }}\n"
                     "func h(p: P, q: Q, e: i32[]) noinline {{\n{2}\n}}\n"
                     "func g(p: P, q: Q, e: i32[]) noinline {{\n call h(p, q, e)\n}}\n"
                     "func f(p: P, other: P, q: Q, e: i32[]) {{\n x = get {0}\n{1}\n y = get {0}\n print x, y\n}}\n",
                     field, between, inCallee))) == 2;
}

TEST(Places, AStoreChangesItsOwnPlaceAndNoOther) {
  EXPECT_TRUE(readsAgain("p, v", "set other, v, 1"));
  EXPECT_FALSE(readsAgain("p, v", "set other, w, 1\nset q, v, 1\nstore e, 0, 1\nlock p\nunlock"));
  EXPECT_FALSE(readsAgain("q, a", "set q, b, 1")) << "though they share a bit";
}

TEST(Places, ACallChangesWhatAnythingThatItReachesStoresTo) {
  EXPECT_TRUE(readsAgain("p, v", "call g(other, q, e)", "set p, v, 1"));
  EXPECT_FALSE(readsAgain("p, v", "call g(other, q, e)", "set p, w, 1\nset q, v, 1\nstore e, 0, 1\nlock p\nunlock"));
}

TEST(Places, AFieldIsOnePlaceInEveryClassThatHasIt) {
  const auto compilation = compile(
      "options opt=2\nclass A { v: i32 }\nclass B { v: i32 }\nfunc g(b: B) noinline {\n set b, v, 2\n}\n"
      "func f(a: A, b: B) {\n x = get a, v\n set b, v, 1\n y = get a, v\n call g(b)\n z = get a, v\n print x, y, "
      "z\n}\n");
  const auto loadsIn = [&](const program::Program& program) {
    const Compilation again(std::make_shared<const program::Program>(program), compilation->options());
    return countOf(Op::Get, again);
  };
  program::Program program = compilation->program();
  EXPECT_EQ(loadsIn(program), 1U);
  // As a subclass does that inherits it.
  program.classes[ClassId{1}].fields = program.classes[ClassId{0}].fields;
  EXPECT_EQ(loadsIn(program), 3U);
}

}  // namespace
}  // namespace spillway::opt::memory
