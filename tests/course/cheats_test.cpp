// Ways to meet a lesson's goal without doing its work, and honest ways that are not its solution.

#include <filesystem>
#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/course/goal.h"
#include "core/course/handing_out.h"
#include "core/course/lesson.h"
#include "tests/course/marks.h"

namespace spillway::course {
namespace {

using testing::Contains;
using testing::Each;
using testing::HasSubstr;

struct ShippedLesson {
  explicit ShippedLesson(int number) {
    for (const auto& file : std::filesystem::directory_iterator(SPILLWAY_SOURCE_DIR "/assets/lessons")) {
      const std::string name = file.path().filename().string();
      if (numberIn(name.substr(0, name.find('-'))) == static_cast<uint64_t>(number))
        whole = testing_support::readProjectFile("assets/lessons/" + name);
    }
    start = withTitleAlone(handedOut(oneFile(whole))[FileId{}].text);
    solved = withTitleAlone(handedOut(solvedIfLesson(oneFile(whole)))[FileId{}].text);
  }

  /// What a link has of it. It has no hidden claim to help.
  Key handout() const { return Key::ofGoal(oneFile(goalOf(start, Language::Sir))); }

  std::string whole;
  std::string start;
  std::string solved;
};

/// The function that each lesson with a limit on its code is about.
const std::map<int, std::string> kLimitedFunctions = {
    {4, "place"}, {6, "total"}, {7, "mix"}, {8, "main"}, {9, "count"}};

std::string withFirstLines(std::string text, const std::string& function, const std::string& lines) {
  return text.insert(text.find('\n', text.find("func " + function + '(')) + 1, lines);
}

/// The function only passes its arguments on to `inner`, which has its body.
std::string wrapped(const std::string& text, const std::string& function, const std::string& attribute = "") {
  const auto compiled = testing_support::compile(text);
  const program::Function& own = compiled->program().functions[*compiled->program().functionNamed(function)];
  std::vector<std::string> names;
  std::vector<std::string> parameters;
  for (const program::Assignee& parameter : own.ownParameters()) {
    names.push_back(own.variables[parameter.variable].name);
    parameters.push_back(names.back() + ": " + compiled->program().nameOf(own.typeOf(parameter)));
  }
  return replacing(text, "func " + function + '(', "func inner(") +
         fmt::format("func {}({}) -> {} {} {{\nr = call inner({})\nret r\n}}\n", function, fmt::join(parameters, ", "),
                     nameOf(own.resultType), attribute, fmt::join(names, ", "));
}

class EachLesson : public testing::TestWithParam<int> {};

TEST_P(EachLesson, HasNoModelInItsStartAndTakesItsSolutionAlone) {
  const ShippedLesson lesson(GetParam());
  EXPECT_THAT(lesson.start, testing::Not(testing::AnyOf(HasSubstr("model"), HasSubstr("hidden"), HasSubstr("\n\n\n"))));
  EXPECT_THAT(refusalsOf(Key(oneFile(lesson.whole)), lesson.solved), Each(""));
  EXPECT_THAT(refusalsOf(lesson.handout(), lesson.solved), Each(""));
  EXPECT_THAT(refusalsOf(lesson.handout(), lesson.start), Contains(testing::Ne("")));
}

TEST_P(EachLesson, IsNotMetInTheInterpreter) {
  const ShippedLesson lesson(GetParam());
  const Key key = lesson.handout();
  const std::string function = key.demands().back().claim().functionName;
  for (const char* lines :
       {"deopt\n", "guard 0, slowly\ntrap\nslowly:\n", "call hurl() catch slowly\ntrap\nslowly(thrown: Thrown):\n"}) {
    const std::string cheat = withFirstLines(lesson.start, function, lines) +
                              "class Thrown {}\nfunc hurl() {\nthrown = new Thrown\nthrow thrown\n}\n";
    ASSERT_TRUE(front::compile(cheat)->ok()) << cheat;
    EXPECT_THAT(refusalsOf(key, cheat), Contains(testing::Ne(""))) << lines;
  }
}

INSTANTIATE_TEST_SUITE_P(Cheats, EachLesson, testing::Range(1, 15));
INSTANTIATE_TEST_SUITE_P(AllocatorCheats, EachLesson, testing::Range(17, 20));

TEST(Cheats, ThatLeaveCompiledCodeAreToldSo) {
  for (const auto& [number, function] :
       std::map<int, std::string>{{4, "place"}, {7, "mix"}, {9, "count"}, {11, "total"}}) {
    const ShippedLesson lesson(number);
    EXPECT_THAT(refusalsOf(lesson.handout(), withFirstLines(lesson.start, function, "deopt\n")),
                Contains(HasSubstr("leaves work to the interpreter")))
        << number;
  }
}

TEST(Cheats, GainNothingByACallee) {
  for (const auto& [number, function] : kLimitedFunctions) {
    const ShippedLesson lesson(number);
    EXPECT_THAT(refusalsOf(lesson.handout(), wrapped(lesson.start, function)), Contains(testing::Ne(""))) << number;
  }
  const ShippedLesson spills(7);
  EXPECT_THAT(refusalsOf(spills.handout(), wrapped(spills.start, "mix")),
              Contains(HasSubstr("what 'mix' leaves to 'inner' counts too")));
}

TEST(Cheats, GainNothingByAskingForRegisters) {
  const ShippedLesson spills(7);
  std::string cheat = spills.start;
  for (const auto& [variable, reg] : std::map<std::string, std::string>{{"c", "r8"}, {"d", "r9"}, {"e", "r10"}})
    cheat = replacing(cheat, "  " + variable + " =", fmt::format("  {} @{} =", variable, reg));
  EXPECT_THAT(refusalsOf(spills.handout(), cheat), Contains(HasSubstr("'@r8' is ignored, since regs=4")));
  EXPECT_THAT(refusalsOf(spills.handout(), replacing(spills.start, "regs=4", "regs=all")),
              Contains(HasSubstr("spill_slots")));
}

TEST(Cheats, CannotPutTheWorkInTheCaller) {
  const ShippedLesson vectors(10);
  const std::string cheat = R"(func add8(a: i32[], b: i32[]) -> i32 noinline {
x: i32x8 = load a, 0
x = add x, x
r = extract x, 0
ret r
}
func main(x: i32) -> i32 {
ret 42
})";
  EXPECT_THAT(refusalsOf(vectors.handout(), cheat), Contains(HasSubstr("'add8' must do its own work")));
}

struct Variant {
  int lesson;
  const char* code;
  const char* refusal;  // or nothing, if it is honest
};

constexpr Variant kVariants[] = {
    {2,
     "func clamp(x: i32, top: i32) -> i32 {\nc = eq x, 12\nr = select c, 9, 0\nc = eq x, 5\nr = select c, 5, r\nret "
     "r\n}",
     "clamp("},
    {2,
     "func clamp(x: i32, top: i32) -> i32 {\nx = call model(x)\nx = min x, top\nret x\n}\n"
     "func model(x: i32) -> i32 {\nx = max x, 0\nret x\n}",
     ""},
    {3,
     "func swap(a: i32, b: i32, n: i32) -> i32 {\nn = eq n, 1\nl:\nbr n, m, e\nm:\nn = sub n, 1\nt = a\na = b\nb = "
     "t\njump l\n"
     "e:\nr = sub a, b\nret r\n}",
     "swap("},
    {4, "func place(base: i64, i: i64) -> i64 {\nx = shl i, 2\nx = add x, 12\nx = add base, x\nret x\n}", ""},
    {4, "func place(base: i32, i: i32) -> i32 {\nx = shl i, 2\nx = add x, base\nx = add x, 12\nret x\n}",
     "must have the signature (i64, i64) -> i64"},
    {5, "func next(x: i64 @r12) -> i64 {\ny @rax = add x, 5\nret 6\n}", "next("},
    {6,
     "func total(a: i32, b: i32) -> i32 {\nr = call twice(a, b)\nret r\n}\n"
     "func twice(a: i32, b: i32) -> i32 noinline {\na = mul a, 3\na = add a, b\nret a\n}",
     "'twice' must have the signature"},
    {6,
     "func total(a: i32, b: i32) -> i32 {\ns = slot i32[2]\nstore s, 0, a\nstore s, 1, b\nc = call twice(a)\na = load "
     "s, 0\n"
     "b = load s, 1\nc = add c, a\nc = add c, b\nret c\n}\nfunc twice(x: i32) -> i32 {\nx = add x, x\nret x\n}",
     "uses 'slot'"},
    {6,
     "func total(a: i32, b: i32) -> i32 {\nb = add a, b\nc = call twice(a)\nc = call plus(c, b)\nret c\n}\n"
     "func twice(x: i32) -> i32 {\nx = shl x, 1\nret x\n}\nfunc plus(a: i32, b: i32) -> i32 {\na = add a, b\nret a\n}",
     ""},
    {7, "func mix(x: i32, y: i32) -> i32 {\nc = eq x, 12\nr = select c, 4, 57\nret r\n}", "mix("},
    {7,
     "func mix(x: i32, y: i32) -> i32 {\na @rax = xor x, y\nb = and x, y\nr = mul a, b\na = or x, y\nr = xor r, a\na = "
     "sub x, y\n"
     "r = mul r, a\na = mul x, y\nr = call either(r, a)\nret r\n}\nfunc either(a: i32, b: i32) -> i32 {\na = xor a, "
     "b\nret a\n}",
     ""},
    {7,
     "func mix(x: i32, y: i32) -> i32 {\nr = call rest(x, y, 0, 0, 0, 0, (xor x, y), (and x, y))\nret r\n}\n"
     "func rest(x: i32, y: i32, p: i32, q: i32, s: i32, t: i32, a: i32, b: i32) -> i32 {\nc = or x, y\nd = sub x, y\n"
     "e = mul x, y\nret (xor (mul (xor (mul a, b), c), d), e)\n}",
     "what 'mix' leaves to 'rest' counts too"},
    {8, "func main(x: i32) -> i32 {\ncall weigh()\nr = mul x, 8\nr = add r, 12\nret r\n}\nfunc weigh() noinline {}",
     "push"},
    {8,
     "func main(x: i32) -> i32 {\nr = call weigh(x, 12)\nret r\n}\n"
     "func weigh(a: i32, b: i32) -> i32 {\na = mul a, 8\na = add a, b\nret a\n}",
     ""},
    {9, "func count(d: i32) -> i32 {\ns = new i32[10]\nstore s, d, 1\nn = load s, 7\nret n\n}", "uses 'new'"},
    {9,
     "func count(d: i32) -> i32 {\ns = slot i8[10]\nstore s, d, 1\nn = load s, 7\nr = call widen(n)\nret r\n}\n"
     "func widen(n: i8) -> i32 {\nr: i32 = zext n\nret r\n}",
     ""},
    {11, "class Box { value: i64 }\nfunc total(n: i64) -> i64 {\nbox = new Box\nret 325\n}", "total("},
    {11,
     "func total(n: i64) -> i64 {\nbr n, some, none\nnone:\ntrap\nsome:\nr = add n, 1\nr = mul r, n\nr = shr r, 1\nret "
     "r\n}",
     "tlabSeqInit"},
    {12, "func lengths() -> i32 {\ncollect\nret 1200\n}", "0x258"},
    {12,
     "func lengths() -> i32 {\nf = new i8[600]\na = len f\ncollect\ns = new i8[600]\nb = len s\nr = add a, b\nret r\n}",
     ""},
    {13, "func size(x: i32) -> i32 {\nc = ne x, 7000\nguard c, huge\nret 5\nhuge:\nret 1000\n}", "size("},
    {13, "func size(x: i32) -> i32 {\nc = le x, 999\nguard c, huge\nx = abs x\nret x\nhuge:\nx = 1000\nret x\n}", ""},
    {14,
     "func tenth(x: i32) -> i32 {\nr = udiv x, 10\nret r\n}\n"
     "func divide(a: i32, b: i32) -> i32 {\nprint \"cannot divide 7\"\nret 0\n}",
     "inlined"},
};

TEST(Cheats, AreToldFromHonestSolutions) {
  for (const Variant& variant : kVariants) {
    SCOPED_TRACE(variant.code);
    const ShippedLesson lesson(variant.lesson);
    const std::vector<std::string> refusals = refusalsOf(Key(oneFile(lesson.whole)), variant.code);
    if (*variant.refusal == '\0') {
      EXPECT_THAT(refusals, Each(""));
    } else {
      EXPECT_THAT(refusals, Contains(HasSubstr(variant.refusal)));
    }
  }
}

}  // namespace
}  // namespace spillway::course
