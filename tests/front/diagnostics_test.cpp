#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/compile.h"

namespace spillway {
namespace {

using testing::ElementsAre;
using testing::StartsWith;
using testing_support::diagnosticsOf;

struct Mistake {
  std::string text;
  std::string message;  // its start
};

void expectJustOneError(const std::vector<Mistake>& mistakes, const std::string& before = "",
                        const std::string& after = "") {
  for (const Mistake& mistake : mistakes) {
    EXPECT_THAT(diagnosticsOf(before + mistake.text + after), ElementsAre(StartsWith(mistake.message))) << mistake.text;
  }
}

/// Each text starts on line 2, in a function that has one variable of each sort.
void expectJustOneErrorInBody(const std::vector<Mistake>& mistakes) {
  expectJustOneError(mistakes, "func f(count: i32, wide: i64, x: f64) {\n", "\n}\n");
}

TEST(Diagnostics, SuggestWhatWasMeant) {
  expectJustOneErrorInBody({
      {"y = ad count, 1", "2:5: no operation is called 'ad'; did you mean 'add'?"},
      {"return", "2:1: no operation is called 'return'; did you mean 'ret'?"},
      {"y = add cuont, 1", "2:9: no variable is called 'cuont'; did you mean 'count'?"},
      {"y = neg X", "2:9: no variable is called 'X'; did you mean 'x'?"},
      {"jump exti\nexit:", "2:6: no label is called 'exti'; did you mean 'exit'?"},
      {"y: i31 = 0", "2:4: no type is called 'i31'; did you mean 'i32'?"},
      {"y = mov count", "2:5: no operation is called 'mov'; a copy is written 'x = y'"},
      {"y = f(1)", "2:5: no operation is called 'f'; a call is written 'call f(...)'"},
      {"y = call max(count, 1)", "2:10: no function is called 'max'; it is an operation"},
      {"y = count + 1", "2:11: unexpected '+'; operations are words that come first"},
      {"y = .5", "2:5: no variable is called '.5'; a number starts with a digit"},
  });
  expectJustOneError({
      {"func fib() {}\ntest fob()", "2:6: no function is called 'fob'; did you mean 'fib'?"},
      {"fucn f() {\n ret\n}",
       "1:1: expected func, class, struct, data, const, test, expect or options, but found 'fucn'; did you mean "
       "'func'?"},
      {"options reg=4", "1:9: no option is called 'reg'; did you mean 'regs'?"},
      {"func f() {}\ntest f() traps div_zeor",
       "2:16: expected the name of a trap, but found 'div_zeor'; did you mean 'div_zero'?"},
      {"func f() {}\nexpect f.framesize == 0", "2:10: no size is called 'framesize'; did you mean 'frame_size'?"},
  });
}

TEST(Diagnostics, SayWhatWasExpected) {
  expectJustOneErrorInBody({
      {"y = add count", "2:5: 'add' takes 2 operands, not 1; expected 'add a, b'"},
      {"y = add count 1", "2:15: expected ',' or the end of the line, but found '1'"},
      {"y = add count, ; oops", "2:15: expected a variable or a number, but the line ends"},
      {"add count, 1", "2:1: the result of 'add' must be assigned"},
      {"y = print 1", "2:5: 'print' has no result to assign"},
      {"loop: ret", "2:7: a label stands on a line of its own"},
      {"a:\na:", "3:1: the label 'a' is already defined, on line 2"},
      {"nan = 1", "2:1: expected the name of a variable or a label, but found 'nan'; null, nan and inf are reserved"},
      {"print \"a", "2:7: this string has no closing quote"},
      {"print \"a\\q\"", "2:9: unknown escape '\\q'"},
      {"print “a", "2:7: '“' is a typographic quote"},
      {"é = –1", "2:5: '–' is a typographic dash"},
      {"a = slot i32[x]", "2:14: 'x' is f64, but a length must be an integer"},
      {"a = slot i32[-1]", "2:14: an array's length must be from 0"},
  });
  expectJustOneError({
      {"func f() {\n ret\nfunc g() {}", "1:6: 'f' has no closing '}'; expected one before line 3"},
      {"func f(a: i32, a: i32) {}", "1:16: two parameters are called 'a'"},
      {"func f(a) {\n print a\n}\ntest f(1)", "1:9: expected ':' and the parameter's type"},
      {"func f() {}\nfunc f() {}", "2:6: the function 'f' is already defined, on line 1"},
      {"x = 1",
       "1:1: expected func, class, struct, data, const, test, expect or options, but found 'x'; instructions go inside "
       "a function"},
      {"options regs=2", "1:14: regs cannot be '2'; expected all or a number from 3 up"},
      {"options max_frame=16777217",
       "1:19: max_frame cannot be '16777217'; expected a number from 0 to the limit of 16777216"},
      {"func f() {}\ntest f(1)", "2:6: 'f' takes 0 arguments, not 1"},
      {"func f() {}\ntest f() == 1", "2:13: 'f' has no result to compare"},
      {"func f() {}\nexpect f bytes \"4\"", "2:16: '4' is not a byte"},
  });
}

TEST(Diagnostics, DoNotCascadeFromHabitsOfOtherLanguages) {
  expectJustOneErrorInBody({
      {"loop: y = add count, 1\nprint y\njump loop", "2:7: a label stands on a line of its own"},
      {"jump a(1)\na(p):\nprint p", "3:4: expected ':' and the parameter's type"},
      {"jump a(1, 2)\na(p: int, q: i32):\nprint q", "3:6: no type is called 'int'"},
      {"y: int = 1", "2:4: no type is called 'int'"},
      {"if count > 1 {\nprint 1\n} else {\nprint 2\n}", "2:1: no operation is called 'if'"},
      {"options opt=0\nprint 1", "2:1: 'options' cannot be inside a function"},
      {"switch count, a, [a,\n a, a]\na:", "2:21: expected a label, but the line ends"},
      {"f(1, 2, 3)", "2:1: no operation is called 'f'; a call is written 'call f(...)'"},
  });
  expectJustOneError({
      {"fn f() {\n}\ntest f()",
       "1:1: expected func, class, struct, data, const, test, expect or options, but found 'fn'; did you mean 'func'?"},
      {"func f()\n{\n ret\n}", "1:9: expected '->' and a type, or '{', but the line ends"},
      {"func f(a: i32,\n       b: i32) {\n print b\n}", "1:15: expected a parameter's name, but the line ends"},
      {"func f() {\n ret\ntest f()", "1:6: 'f' has no closing '}'; expected one before line 3"},

  });
}

TEST(Diagnostics, HoldTypesApart) {
  expectJustOneErrorInBody({
      {"y = add count, wide", "2:16: 'wide' is i64, but the other operand is i32; convert it with narrow"},
      {"count = add wide, 1", "2:1: 'count' is i32, but this gives i64"},
      {"count: i8 = 1", "2:8: 'count' is already stated to be i32"},
      {"y = add count, 1.5", "2:16: '1.5' is a float, but an i32 is needed here"},
      {"y: i8 = 300", "2:9: '300' does not fit i8"},
      {"y = and x, x", "2:5: 'and' works on integers, not on f64"},
      {"y = sqrt 4", "2:5: 'sqrt' works on floats, not on i32; a float has a point"},
      {"y = sext count", "2:1: nothing gives 'y' a type; state it, as in 'y: i64 = ...'"},
      {"y: i64 = sext 1", "2:15: 'sext' takes a variable, not a literal"},
      {"y: i32 = sext wide", "2:10: 'sext' cannot turn i64 into i32"},
      {"y: i8 = ftoi x", "2:9: 'ftoi' cannot turn f64 into i8"},
      {"y: f32 = bitcast wide", "2:10: 'bitcast' cannot turn i64 into f32"},
      {"br x, a, a\na:", "2:4: 'x' is f64, but a condition must be an integer"},
      {"ret 1", "2:5: 'f' has no result"},
      {"y = call f(1, 2, 3)", "2:10: 'f' has no result to assign"},
      {"jump a\na(p: i32):", "2:6: 'a' takes 1 argument, not 0"},
      {"switch count, a, []\na(p: i32):", "2:15: 'a' has parameters, which a switch cannot pass"},
      {"y = load count, 0", "2:10: 'count' is not an array"},
      {"a = slot i8[2]\ny = load a, wide", "3:13: 'wide' is i64, but an index is i32"},
      {"a = slot i8[2]\nprint a", "3:7: 'a' is a stack array"},
      {"a = slot i8[2]\na = slot i8[2]", "3:1: 'a' is a stack array, so only its 'slot' may assign it"},
      {"ret\ny = add count, x", "3:16: 'x' is f64"},
  });
}

TEST(Diagnostics, FollowEveryPath) {
  expectJustOneErrorInBody({
      {"br 1, a, b\na:\ny = 1\nb:\nprint y", "6:7: 'y' may be unassigned here"},
      {"loop:\ny = add y, count\njump loop", "3:9: 'y' may be unassigned here"},
      {"total = add total, 1", "2:13: 'total' may be unassigned here"},
      {"ret\ny = z\nz = y", "3:1: nothing gives 'y' a type"},
      {"jump b\na = slot i8[1]\nb:\ny = len a", "5:9: 'a' may be unassigned here"},
      {"a(p: i32):", "2:1: the code above falls into 'a', which has parameters"},
  });
  expectJustOneError(
      {{"func f(c: i32) -> i32 {\n br c, a, b\na:\n ret 1\nb:\n}", "6:1: 'f' can reach its end without a result"}});
  EXPECT_THAT(diagnosticsOf("func f() -> i32 {\n ret 1\n print y\n y = 2\na(p: i32):\n}"), ElementsAre());
}

TEST(Diagnostics, ExplainMistakesWithObjects) {
  expectJustOneError(
      {{"q = new Nod", "3:9: no type is called 'Nod'; did you mean 'Node'?"},
       {"q = new i32", "3:12: expected '[' and the array's length"},
       {"q = new i32[x]", "3:13: 'x' is f64, but a length is i32"},
       {"q = null", "3:1: nothing gives 'q' a type"},
       {"p = 0", "3:5: a reference is needed here"},
       {"x = null", "3:5: null is a reference, but an f64 is needed here"},
       {"p = a", "3:1: 'p' is Node, but this gives i32[][]"},
       {"v = get p, vlaue", "3:12: 'Node' has no field called 'vlaue'; did you mean 'value'?"},
       {"v = get a, value", "3:9: 'a' has no fields; an array has"},
       {"v = get null, value", "3:9: nothing gives null a type here"},
       {"set p, next, a", "3:14: 'a' is i32[][], but the field is Node"},
       {"v = load p, 0", "3:10: 'p' is not an array"},
       {"q = add p, p", "3:5: 'add' works on numbers, not on Node"},
       {"c = lt p, p", "3:5: 'lt' works on numbers, not on Node"},
       {"c = eq p, a", "3:11: 'a' is i32[][], but the other operand is Node"},
       {"n: i64 = bitcast p", "3:10: 'bitcast' cannot turn Node into i64"},
       {"print p", "3:7: 'p' is Node, but 'print' takes numbers and strings"},
       {"guard p, on\non:", "3:7: 'p' is Node, but a condition must be an integer; compare it first"},
       {"throw x", "3:7: 'x' is f64, but 'throw' needs an object"},
       {"b = slot Node[2]", "3:10: a stack array holds scalars, pointers or structs; 'new' makes"},
       {"call f(p, a, x) catch h\nh:", "3:23: 'h' must have one parameter, of the class that it catches"},
       {"call f(p, a, x) catch h(p)", "3:24: 'catch' passes no arguments"}},
      "class Node { value: i64, next: Node }\nfunc f(p: Node, a: i32[][], x: f64) {\n", "\n}");
}

TEST(Diagnostics, HoldLocksAndSideExitsToEveryPath) {
  expectJustOneError(
      {{"unlock", "2:1: this function holds no lock here"},
       {"lock p\nunlock p", "3:8: expected the end of the line, but found 'p'; 'unlock' releases the innermost"},
       {"lock p", "3:1: 'f' returns here with 1 lock held"},
       {"a:\nlock p\njump a", "2:1: 'a' is reached with 0 locks held and also with 1"},
       {"lock p\nguard 1, a\nunlock\na:\ntrap", "5:1: 'a' is reached with"},
       {"guard 1, a\ny = 1\na:\nprint y", "5:7: 'y' may be unassigned here"},
       {"y = call g() catch h\nret\nh(e: i8[]):\nprint y", "5:7: 'y' may be unassigned here"}},
      "func f(p: i8[]) {\n", "\n}\nfunc g() -> i32 {\n ret 1\n}");
}

TEST(Diagnostics, ExplainMistakesInClasses) {
  std::string deep = "i8";
  for (int i = 0; i < 33; ++i) deep += "[]";
  expectJustOneError({{"class I32 { }", "1:7: 'I32' is a type already"},
                      {"class A { }\nclass A { }", "2:7: the class 'A' is already defined"},
                      {"class A { x: i8, x: i8 }", "1:18: two fields are called 'x'"},
                      {"class A { x: i8 y: i8 }", "1:17: expected ',' or the end of the line"},
                      {"class A { x: i8\nfunc f() {\n}", "1:7: 'A' has no closing '}'"},
                      {"class A { x: B }\nfunc f(a: A) {\n y = get a, x\n}", "1:14: no type is called 'B'"},
                      {"class A { x: " + deep + " }", "1:80: arrays may be nested at most 32 deep"}});
  // Classes, fields, variables and labels are named apart, and a class may be used above its declaration.
  EXPECT_THAT(diagnosticsOf(
                  "func f(Lock: Lock) {\n Lock: Lock = get Lock, Lock\nLock:\n}\nCLASS Lock { Lock: Lock, func: i8, }"),
              ElementsAre());
}

TEST(Diagnostics, ComeSeveralToARunAndInOrder) {
  EXPECT_THAT(
      diagnosticsOf(
          "test g()\nfunc f(a: i32) {\n x = ad a, 1\n y = add x, 1\n z = add a, 0.5\n jump nowhere\n}\noptions opt=7"),
      ElementsAre(StartsWith("1:6:"), StartsWith("3:6:"), StartsWith("5:13:"), StartsWith("6:7:"),
                  StartsWith("8:13:")));
}

TEST(Diagnostics, StopAtTheLimit) {
  std::string text = "func f() {\n";
  for (int i = 0; i < 500; ++i) text += "?\n";
  EXPECT_EQ(diagnosticsOf(text).size(), 100U);
}

TEST(Diagnostics, NameBothSizesOfAFrameThatIsTooLarge) {
  expectJustOneError({{"options max_frame=64\nfunc f() {\n a = slot i64[9]\n}",
                       "2:6: 'f' needs a frame of 72 bytes, above the maximum of 64"},
                      {"func f() {\n a = slot i64[2147483647]\n}",
                       "1:6: 'f' needs a frame of 17179869176 bytes, above the maximum of 1048576"}});
  expectJustOneError({{"options max_frame=7\nfunc f() {}",
                       "2:6: 'f' needs a frame of 8 bytes, above the maximum of 7, before that is left out"}});
  EXPECT_THAT(diagnosticsOf("options max_frame=8\nfunc f() {}"), ElementsAre());
}

TEST(Diagnostics, NameTheLimitsOnParametersAndSwitches) {
  std::string parameters = "p: i8";
  for (int i = 0; i < 255; ++i) parameters += fmt::format(", p{}: i8", i);
  std::string labels = "a";
  for (int i = 0; i < 65'536; ++i) labels += ",a";
  expectJustOneError(
      {{"func f(" + parameters + ") {}", "1:6: a function may have at most 255 parameters"},
       {"func f() {\nswitch 1, a, [" + labels + "]\na:\n}", "2:1: a switch may have at most 65536 labels"}});
}

}  // namespace
}  // namespace spillway
