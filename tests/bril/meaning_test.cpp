#include <gmock/gmock.h>

#include "tests/bril/support.h"

namespace spillway::bril {
namespace {

using testing::HasSubstr;

uint64_t countOf(const std::string& text, const std::string& call = "main()") {
  return outcomeOf(compileBril(text), Engine::Interpreter, call).instructions.value_or(UINT64_MAX);
}

std::string objectionTo(const std::string& text, const std::string& call = "main()") {
  const Outcome outcome = outcomeOf(compileBril(text), Engine::Interpreter, call);
  EXPECT_EQ(outcome.trap, Trap::Undefined) << outcome.message;
  EXPECT_THAT(outcome.message, testing::StartsWith(fmt::format("line {} ", outcome.line.number())));
  return outcome.message;
}

TEST(BrilMeaning, IntegersHaveAll64BitsAndWrap) {
  const std::string text = R"(@main(a: int, b: int) {
    s: int = add a b; d: int = sub a b; p: int = mul a b; q: int = div a b;
    exact: int = const 9007199254740993;
    print s d p q exact;
  })";
  EXPECT_EQ(outputOf(text, "main(-7, 2)"), "-5 -9 -14 -3 9007199254740993\n");
  EXPECT_EQ(outputOf(text, "main(-9223372036854775808, -1)"),
            "9223372036854775807 -9223372036854775807 -9223372036854775808 -9223372036854775808 9007199254740993\n");
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper})
    EXPECT_EQ(outcomeOf(compileBril(text), engine, "main(1, 0)").trap, Trap::DivZero);
}

// The right sides are what JavaScript's toFixed and toExponential give.
TEST(BrilMeaning, FloatsPrintAsInBrili) {
  const Compiled compiled = compileBril("@main(x: float) { print x; }");
  for (const auto& [argument, printed] : {
           std::pair("0.1", "0.10000000000000001"),
           {"-.5", "-0.50000000000000000"},
           {"+3", "3.00000000000000000"},
           {"-0.0", "-0.00000000000000000"},
           {"0x1p-18", "0.00000381469726563"},  // a half, which printf would round down
           {"-0x1p-18", "-0.00000381469726563"},
           {"9999999999.999979", "9999999999.99997901916503906"},
           {"9999999999.99998", "9.99999999999998093e+9"},
           {"1e10", "1.00000000000000000e+10"},
           {"1e-10", "1.00000000000000004e-10"},
           {"2e-10", "0.00000000020000000"},
           {"1e153", "1.00000000000000000e+153"},  // eighteen nines and more
           {"5e-324", "4.94065645841246544e-324"},
           {"-inf", "-Infinity"},
           {"nan", "NaN"},
       }) {
    EXPECT_EQ(outcomeOf(compiled, Engine::Stepper, fmt::format("main({})", argument)).output,
              printed + std::string("\n"));
  }
}

TEST(BrilMeaning, FloatsCompareAndCast) {
  EXPECT_EQ(outputOf(inMain(R"(z: float = const 0; one: float = const +1.; n: float = fdiv z z;
    a: bool = feq n n; b: bool = flt n one; c: bool = fge n one; d: bool = not c; e: bool = fle z one;
    bits: int = float2bits one; back: float = bits2float bits;
    print a b c d e bits back;)")),
            "false false false true true 4607182418800017408 1.00000000000000000\n");
}

TEST(BrilMeaning, CharactersAreCodePoints) {
  const std::string text = R"(@main(c: char) {
    quote: char = const '''; slash: char = const '\'; hash: char = const '#'; tab: char = const '\t';
    n: int = char2int c; again: char = int2char n; less: bool = clt hash c;
    print quote slash hash tab n again less;
    print;
  })";
  EXPECT_EQ(outputOf(text, "main('🐱')"), "' \\ # \t 128049 🐱 true\n\n");
  EXPECT_THAT(outputOf(text, R"(main('\''))"), HasSubstr(" 39 ' "));
}

TEST(BrilMeaning, APointerMayLeaveItsBlockUntilItIsUsed) {
  EXPECT_EQ(outputOf(inMain(R"(two: int = const 2; far: int = const 1000000000000; back: int = const -999999999999;
    flags: ptr<bool> = alloc two; table: ptr<ptr<bool>> = alloc two;
    away: ptr<bool> = ptradd flags far;
    store table away;
    kept: ptr<bool> = load table;
    second: ptr<bool> = ptradd kept back;
    yes: bool = const true; no: bool = const false;
    store second yes; store flags no;
    a: bool = load flags; b: bool = load second;
    print a b flags;
    free flags; free table;)")),
            "false true [object Object]\n");
}

constexpr const char* kSometimesAssigned = R"(@main(assigns: bool, reads: bool) {
  br assigns .assign .next;
.assign:
  x: int = const 7;
.next:
  br reads .read .done;
.read:
  y: int = id x;
  print y;
.done:
})";

TEST(BrilMeaning, AVariableMayBeUnassignedOnAPathThatIsNotTaken) {
  EXPECT_EQ(outputOf(kSometimesAssigned, "main(true, true)"), "7\n");
  EXPECT_EQ(outputOf(kSometimesAssigned, "main(false, false)"), "");
  EXPECT_EQ(objectionTo(kSometimesAssigned, "main(false, true)"),
            "line 8 uses 'x', which is undefined: nothing has assigned it");
}

TEST(BrilMeaning, AVariableMayChangeItsType) {
  EXPECT_EQ(outputOf(inMain("x = const 2; x = mul x x; print x; x = lt x x; print x; x: float = const 1; print x;")),
            "4\nfalse\n1.00000000000000000\n");
  const std::string byPath = R"(@main(c: bool, adds: bool) {
    x: int = const 3;
    br c .change .join;
  .change:
    x: float = const 0.5;
  .join:
    y = id x;
    print y c;
    br adds .add .done;
  .add:
    z: int = add x x;
  .done:
  })";
  EXPECT_EQ(outputOf(byPath, "main(false, true)"), "3 false\n");
  EXPECT_EQ(outputOf(byPath, "main(true, false)"), "0.50000000000000000 true\n");
  EXPECT_EQ(objectionTo(byPath, "main(true, true)"), "line 11 uses 'x' as int, but it got another type on line 5");
}

TEST(BrilMeaning, SetAndGetSwap) {
  const std::string text = inMain(R"(one: int = const 1; two: int = const 2; yes: bool = const true;
    nothing: int = undef;
    set a one; set b two; set again yes; set spare nothing;
  .top:
    a: int = get; b: int = get; again: bool = get; spare: int = get;
    print a b;
    no: bool = const false;
    set a b; set b a; set again no;
    br again .top .done;
  .done:)");
  EXPECT_EQ(outputOf(text), "1 2\n2 1\n");
  EXPECT_EQ(countOf(text), 8 + 2 * 10);
}

TEST(BrilMeaning, PhisRunOneAfterTheOther) {
  const std::string text = inMain(R"(.entry:
    one: int = const 1; two: int = const 2; yes: bool = const true;
  .top:
    a: int = phi one .entry b .top;
    b: int = phi two a .entry .top;
    again: bool = phi yes .entry no .top;
    spare: int = phi __undefined .entry a .top;
    no: bool = const false;
    print a b;
    br again .top .done;
  .done:)");
  EXPECT_EQ(outputOf(text), "1 2\n2 2\n");
  EXPECT_EQ(countOf(text), 3 + 2 * 7);
  EXPECT_THAT(messagesOf(text), testing::Contains(HasSubstr("6:22: warning: this is the 'a' that the phi above")));
}

TEST(BrilMeaning, CountsEachInstructionOnceAndNothingElse) {
  EXPECT_EQ(countOf("@main {}"), 0);
  EXPECT_EQ(countOf("@main { .a: nop; .b: nop; jmp .c; nop; .c: ret; }"), 4);
  EXPECT_EQ(countOf("@f { nop; } @main { call @f; call @f; }"), 4);
  EXPECT_EQ(countOf(inMain("n: int = const 1; p: ptr<int> = alloc n; q: ptr<int> = ptradd p n; print n n n; free p;")),
            5);
  EXPECT_EQ(countOf(kSometimesAssigned, "main(true, true)"), 5);
  EXPECT_FALSE(outcomeOf(compileBril("@main {}"), Engine::Stepper).instructions);
  EXPECT_FALSE(outcomeOf(testing_support::compile("func main() {}"), Engine::Interpreter).instructions);
}

TEST(BrilMeaning, ErrorsOfMemoryAreToldInCells) {
  const auto after = [](const std::string& rest) {
    return objectionTo(inMain("n: int = const 2; m: int = const -1;\np: ptr<bool> = alloc n;\n" + rest));
  };
  const std::string block = "a block (2 cells, allocated on line 3)";
  EXPECT_EQ(after("x = load p;"), "line 4 loads cell 0 of " + block + ", which is uninitialised: no store has set it");
  EXPECT_EQ(after("q = ptradd p n; x = load q;"), "line 4 loads cell 2 of " + block + ", which is out of bounds");
  EXPECT_EQ(after("q = ptradd p m; b = eq n n; store q b;"),
            "line 4 stores to cell -1 of " + block + ", which is out of bounds");
  EXPECT_EQ(after("free p;\nx = load p;"), "line 5 loads from " + block + ", which was freed on line 4");
  EXPECT_EQ(after("free p;\nfree p;"), "line 5 frees " + block + ", which was already freed on line 4");
  EXPECT_THAT(after("q = ptradd p n; free q;"), HasSubstr("line 4 frees a pointer to cell 2 of " + block));
  EXPECT_EQ(after("q: ptr<int> = alloc m;"), "line 4 allocates -1 cells, but a block needs at least 1");
  EXPECT_EQ(after("nop;"), "line 5 ends the program with a leak: " + block + " was never freed");
  EXPECT_THAT(after("q: ptr<int> = alloc n; ret;"), HasSubstr(block + " and 1 other were never freed"));
}

TEST(BrilMeaning, OnlyMainMustFreeItsBlocks) {
  EXPECT_EQ(outputOf("@make(n: int): ptr<int> { p: ptr<int> = alloc n; ret p; }", "make(3)"), "");
  const Compiled compiled = compileBril("@main(n: int) { p: ptr<int> = alloc n; free p; }");
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper})
    EXPECT_EQ(outcomeOf(compiled, engine, "main(2305843009213693953)").trap, Trap::OutOfMemory);
}

TEST(BrilMeaning, OtherErrorsAreToldAtTheirLines) {
  EXPECT_EQ(objectionTo(inMain("x: int = undef;\ny: int = id x;\nz: int = add y y;")),
            "line 4 uses 'y', whose value is from the 'undef' on line 2 and may only be copied");
  EXPECT_EQ(objectionTo(inMain("x: int = get;")), "line 2 gets 'x', but no 'set' has given it a value");
  EXPECT_EQ(objectionTo(inMain("n: int = const 55296; c: char = int2char n;")),
            "line 2 converts 55296 to a char, but Unicode has no such character");
  for (const char* ending : {"ret; }", "}"}) {
    EXPECT_EQ(objectionTo(fmt::format("@main {{ x: int = call @f; }}\n@f: int {{\n{}", ending)),
              "line 3 leaves 'f' without a result, but its type is int");
  }
  const Compiled halfSet = compileBril(inMain("a: int = const 1; print a; b: int = undef; print a b;"));
  EXPECT_EQ(outcomeOf(halfSet, Engine::Interpreter).output, "1\n");
}

TEST(BrilMeaning, LogicLooksNoFurtherThanItMust) {
  EXPECT_EQ(outputOf(inMain("u: bool = undef; t = const true; a = or t u; f = not a; b = and f u; print a f b;")),
            "true false false\n");
}

TEST(BrilMeaning, CallsAndIsCalledByOtherFiles) {
  Sources sources = oneFile(
      "@main { n: int = const 4; b: bool = call @is_big n; print b; }\n"
      "@twice(n: int): int { n: int = add n n; ret n; }",
      Language::Bril);
  sources.add({"big.sir", Language::Sir, "func is_big(n: i64) -> i32 {\n  m = call twice(n)\n  ret (gt m, 7)\n}\n"});
  const Compiled compiled = front::compile(sources);
  EXPECT_EQ(outcomeOf(compiled, Engine::Stepper).output, "true\n");
  EXPECT_EQ(outcomeOf(compiled, Engine::Interpreter).instructions, 5);
}

TEST(BrilCode, HasNoBookkeeping) {
  const Compiled compiled = compileBril(R"(@at(p: ptr<int>, i: int): int {
    nop;
    x: bool = const true;
    q: ptr<int> = ptradd p i;
    x: int = load q;
    set y x;
    y: int = get;
    ret y;
  })");
  std::vector<std::string> listing;
  for (const auto& instruction : inspect::reportOn(*compiled, FunctionId{0}).instructions)
    listing.push_back(instruction.text);
  EXPECT_THAT(listing, testing::ElementsAre("mov rax, [rdi+rsi*8]", "ret"));
}

}  // namespace
}  // namespace spillway::bril
