#include "core/course/key.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/course/workbench.h"
#include "core/engines/call_text.h"
#include "tests/course/marks.h"

namespace spillway::course {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kClaimsAlone = R"(options regs=4
test half(300) == 150 xfail "not yet"
expect half lacks "div"
test twice(1) == 2
)";
const std::string kHalf = "func half(x: i32) -> i32 {\nx = shr x, 1\nret x\n}\n";

TEST(Key, SaysWhyAClaimDoesNotFit) {
  const Key key(oneFile(kClaimsAlone));
  EXPECT_THAT(refusalsOf(key, kHalf + "func twise(x: i32) {}"),
              ElementsAre("", "", "no function is called 'twice'; did you mean 'twise'?"));
  EXPECT_THAT(refusalsOf(key, "func twice(x: i32) {\n}\nfunc half(x: i8) -> i8 {\nret x\n}"),
              ElementsAre(HasSubstr("'300'"), "this counts only once the tests of 'half' pass",
                          "'twice' has no result to compare"));
  EXPECT_THAT(refusalsOf(key, "\nfunc half(x: i32) -> i32 {\nret x"),
              AllOf(testing::SizeIs(3), Each("line 2: 'half' has no closing '}'")));
}

TEST(Key, PassesOverASubmissionsOwnOptionsAndClaims) {
  const Key key(oneFile(kClaimsAlone));
  const Entry entry(key,
                    oneFile("options opt=2 regs=lots {\ntest \"half(\nfunc half(test: i64) -> i64 {\ntest = 1\nret "
                            "test\n} EXPECT nothing §"),
                    {});
  ASSERT_TRUE(entry.source().ok()) << entry.source().firstError().message;
  EXPECT_EQ(entry.source().options().opt, 1);
  EXPECT_EQ(entry.source().options().regs, 4U);
  EXPECT_FALSE(entry.bind(key.demands()[0])->test.knownFault);
}

TEST(Key, HoldsASubmissionToItsSignatures) {
  const Key key(oneFile(kHalf + "test half(8) == 4\nexpect half lacks \"div\""));
  for (const char* type : {"i8", "i64", "f64"}) {
    const std::string other = fmt::format("func half(x: {0}) -> {0} {{\nret 4\n}}", type);
    EXPECT_THAT(refusalsOf(key, other),
                Each(fmt::format("'half' must have the signature (i32) -> i32, but yours has ({0}) -> {0}", type)));
  }
}

TEST(Key, ImposesItsAttributes) {
  const std::string caller = "options opt=2\nfunc f(x: i32) -> i32 {\nx = call half(x)\nret x\n}\n";
  const Key key(oneFile(caller + replacing(kHalf, " {", " noinline {") + "test f(8) == 4\nexpect f lacks \"call\""));
  EXPECT_THAT(refusalsOf(key, caller + kHalf), ElementsAre("", HasSubstr("'half' counts as 'noinline'")));
}

TEST(Key, AllowsWhatItsOwnCalleesAndGuardsDo) {
  const std::string program = R"(func f(x: i32) -> i32 {
guard x, rare
x = call g(x)
ret x
rare:
ret 9
}
func g(x: i32) -> i32 {
x = div 100, x
ret x
}
)";
  const Key key(oneFile(program + "test f(0) == 9\ntest f(5) == 20\nexpect f lacks \"div\"\nexpect f.code_size < 60"));
  EXPECT_THAT(refusalsOf(key, program), Each(""));
  EXPECT_THAT(refusalsOf(key, replacing(replacing(program, "g(x)", "mine(x)"), "func g", "func mine")), Each(""));
  EXPECT_THAT(refusalsOf(key, replacing(program, "guard", "deopt\nguard")),
              ElementsAre("", "", HasSubstr("interpreter"), HasSubstr("interpreter")));
}

TEST(Key, GivesNothingForWhatTheLibraryDoes) {
  const auto bodyOf = [](const std::string& body) { return "func root(x: f64) -> f64 {\n" + body + "\n}\n"; };
  const std::string claims = "test root(4.0) == 2.0\ntest root(9.0) with steps < 20\nexpect root lacks \"div\"";
  const std::string borrowing = bodyOf("x = call pow(x, 0.5)\nret x");
  EXPECT_THAT(refusalsOf(Key(oneFile(bodyOf("ret (sqrt x)") + claims)), borrowing),
              ElementsAre("", HasSubstr("the library's 'pow'"), HasSubstr("the library's 'pow'")));
  EXPECT_THAT(refusalsOf(Key(oneFile(borrowing + claims)), borrowing), Each(""));
}

const std::string kNode = "class Node { value: i32, next: Node }\n";
const std::string kSum = R"(func sum(list: Node) -> i32 {
total = 0
loop:
more = ne list, null
br more, body, done
body:
x = get list, value
total = add total, x
list = get list, next
jump loop
done:
ret total
}
)";
const std::string kFirst = "func first(list: Node) -> i32 {\nx = get list, value\nret x\n}\n";
const std::string kListKey = "exercise sum, first\nclass Spare { a: i64 }\n" + kNode + kSum + kFirst + R"(
func build(n: i32) -> Node {
list: Node = null
loop:
br n, body, done
body:
node = new Node
set node, value, n
set node, next, list
list = node
n = sub n, 1
jump loop
done:
ret list
}
func try_sum(n: i32) -> i32 {
list = call build(n)
r = call sum(list)
ret r
}
func try_first(n: i32) -> i32 {
list = call build(n)
r = call first(list)
ret r
}
func model(n: i32) -> i32 {
r = add n, 1
r = mul r, n
r = div r, 2
ret r
}
test try_sum(3) == 6
test try_sum(0..9) like model hidden
test try_first(2) == 1
expect sum lacks "mul"
)";

TEST(Exercise, IsTriedByTheKeysDriversWhateverElseTheSubmissionDefines) {
  const Key key(oneFile(kListKey));
  EXPECT_THAT(refusalsOf(key, kNode + kSum + kFirst), Each(""));
  EXPECT_THAT(refusalsOf(key, kSum + kFirst), Each("")) << "it gets the key's classes";
  const std::string clashes =
      "class Spare { b: Node }\nfunc model() {}\nfunc build(x: f64) {}\n"
      "func try_sum(n: i32) -> i32 {\nret 6\n}\n";
  EXPECT_THAT(refusalsOf(key, clashes + kNode + kSum + replacing(kFirst, "x =", "call model()\nx =")), Each(""));
  EXPECT_THAT(refusalsOf(key, clashes + kNode + kFirst + "func sum(list: Node) -> i32 {\nret 0\n}"),
              ElementsAre("expected 6, but it returned 0", HasSubstr("try_sum(1)"), "", HasSubstr("only once")));
}

TEST(Exercise, CannotCallTheKeyOrFallBackOnIt) {
  const Key key(oneFile(kListKey));
  EXPECT_THAT(refusalsOf(key, kNode + kSum + replacing(kFirst, "x =", "call model(1)\nx =")),
              Each("line 16: no function is called 'model'"));
  EXPECT_THAT(refusalsOf(key, kNode + kSum), ElementsAre("", "", "no function is called 'first'", ""));
  EXPECT_THAT(refusalsOf(key, "class Node { next: Node, value: i32, more: i8 }\n" + kSum + kFirst)[0],
              HasSubstr("needs its class just as it was given: class Node {"));
}

TEST(Exercise, TrapsOnTheStudentsOwnLine) {
  const Key key(oneFile(kListKey));
  EXPECT_THAT(refusalsOf(key, "\nfunc first(list: Node) -> i32 {\ntrap\n}\n" + kSum)[2], HasSubstr("user on line 3"));
}

TEST(Workbench, HasTheStudentsCodeAndTheDriversThatWereHandedOut) {
  const Key key(oneFile("options regs=4\n" + kListKey));
  for (const std::string own : {"", "func build() {}\ntest nothing(\n"}) {
    const std::string submission = kFirst + "func sum(list: Node) -> i32 {\nret 77\n}\n" + own;
    Marking marking(key, oneFile(submission));
    const std::vector<Mark> marks = finish(marking);
    ASSERT_EQ(findFirstToMend(key, marks), 0U);
    const Link link = workbenchFor(key, marking.entry(), key.demands().data(), marks[0].call);
    EXPECT_EQ(link["run"], own.empty() ? "try_sum(3)" : "try_sum_given(3)");
    EXPECT_THAT(link.source, AllOf(testing::StartsWith(kFirst), Not(HasSubstr("model")), Not(HasSubstr("total"))));
    const auto opened = testing_support::compile(link.source);
    EXPECT_EQ(opened->options().regs, 4U);
    const Call call = *parseCallText(*opened, link["run"]);
    EXPECT_EQ(testing_support::runToEnd(Engine::Stepper, opened, call).value, 77U);
  }
}

}  // namespace
}  // namespace spillway::course
