#include <regex>

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/base/utf8.h"
#include "core/front/compile.h"
#include "core/front/settings.h"
#include "core/front/sir/colouring.h"
#include "core/program/options.h"
#include "shell/fuzz/random_program.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

std::string withSetting(std::string text, std::string_view key, std::string_view value) {
  Sources sources = oneFile(std::move(text));
  return sources[front::writeSetting(sources, key, value)].text;
}

using namespace fuzz;
using namespace testing_support;
using front::Role;
using testing::ElementsAre;

const std::string kClean = "func größe(n: i32) -> i32 {\n  print \"é\t😀\" ; note\n  n = add n, 1\n  ret n\n}\n";

std::string replaced(const std::string& from, const std::string& to) {
  return std::regex_replace(kClean, std::regex(from), to);
}

std::string asUtf16(bool bigEndian) {
  std::string bytes;
  for (const char16_t unit :
       std::u16string(u"\ufefffunc größe(n: i32) -> i32 {\r\n  print \"é\t😀\"\r\n  n = add n, 1\r\n  ret n\r\n}")) {
    bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
    bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Text, MeansTheSameHoweverItWasSaved) {
  const auto clean = compile(kClean);
  for (const std::string& bytes : {replaced("\n", "\r\n"),
                                   replaced("\n", "\r"),
                                   "\xef\xbb\xbf" + kClean,
                                   asUtf16(false),
                                   asUtf16(true),
                                   replaced("  ", "\t"),
                                   replaced(" ", "\xc2\xa0"),
                                   replaced("\n$", ""),
                                   replaced("note", std::string("\xff\0\"\xc3", 4)),
                                   replaced(";", "#"),
                                   replaced(";", "//"),
                                   replaced("add", "ADD"),
                                   replaced("func", "Func"),
                                   replaced("i32", "I32"),
                                   replaced("\n", "\u2028"),
                                   replaced("\n", "\u2029"),
                                   replaced("\n", "\v"),
                                   replaced("\n", "\f"),
                                   replaced("\n", "\xc2\x85"),
                                   replaced("note\n", "a \"b\u2028"),
                                   "\f" + replaced("\n", "\f\n")}) {
    const auto compilation = compile(decodeText(bytes));
    ASSERT_TRUE(compilation->ok());
    EXPECT_EQ(compilation->image()->bytes, clean->image()->bytes) << bytes;
    EXPECT_EQ(inspect::reportOn(*compilation, FunctionId{0}).lastLine, 5U);
  }
}

TEST(Text, KeepsASoftBreakOnlyInAString) {
  EXPECT_EQ(decodeText("print \"a\u2028\\\";\v\"\vx"), "print \"a\u2028\\\";\v\"\nx");
  EXPECT_EQ(decodeText("; \"a\vprint \"b\v\" # \"\v\""), "; \"a\nprint \"b\v\" # \"\n\"");
  EXPECT_EQ(decodeText("print \"a\vx"), "print \"a\nx");
  EXPECT_EQ(decodeText("; not UTF-8: \x85 x"), "; not UTF-8: \x85 x");
}

TEST(Text, LosesNothingAfterHalfACharacter) {
  using namespace std::string_literals;
  EXPECT_EQ(decodeText("\xff\xfe\x3d\xd8\n\0\0\xde\x3d\xd8\0\xde\x3d\xd8x"s), "\ufffd\n\ufffd😀\ufffd\ufffd");
  EXPECT_EQ(printable("\xed\xa0\x80 \xc0\xaf \xe2\x80"), "\ufffd\ufffd\ufffd \ufffd\ufffd \ufffd\ufffd");
}

TEST(Text, HasOneRuleForWidth) {
  EXPECT_EQ(cellsOf("aéक→"), 4U);
  EXPECT_EQ(cellsOf("変😀⌚"), 6U);
  EXPECT_EQ(cellsOf("e\u0301"), 1U);
  EXPECT_EQ(cellsOf("\x01\xff"), 2U);
}

TEST(Text, HasNamesInEveryScriptButNoneOfSymbols) {
  const auto assigning = [](const std::string& name) { return diagnosticsOf("func f() {\n" + name + " = 1\n}"); };
  for (const char* name :
       {"größe", "e\u0301", "µ", "x₁", "人々", "データ・ベース", "བོད་ཡིག", "می\u200cرود", "ＡＢ", "t℃", "𝑥"})
    EXPECT_THAT(assigning(name), ElementsAre()) << name;
  for (const char* name : {"a→", "a€", "a😀", "a×", "a\u037e", "a\u202e", "a，"})
    EXPECT_THAT(assigning(name), testing::SizeIs(1)) << name;
}

TEST(Text, CountsColumnsInCharactersAndAnyLineEndAsOne) {
  EXPECT_THAT(diagnosticsOf("func 関数() {\r\n\r  変数 = ?\n}"), ElementsAre(testing::StartsWith("3:8:")));
}

std::vector<std::string> typesIn(const std::string& body) {
  std::vector<std::string> types;
  for (const inspect::VariableReport& variable : reportOnLast("func f(w: i64, b: i8) {\n" + body + "\n}").variables) {
    if (variable.name != "w" && variable.name != "b") types.push_back(variable.name + ":" + variable.type.name);
  }
  return types;
}

TEST(Inference, GivesLiteralsTheTypeOfTheirPlace) {
  EXPECT_THAT(typesIn("p = 1\nq = 1.0\nr = add 1, 2.5\ns = add 1, w\nt = lt 1, w"),
              ElementsAre("p:i32", "q:f64", "r:f64", "s:i64", "t:i32"));
  EXPECT_THAT(typesIn("p = shl 1, w\nq = select b, 1, 2\nr = select 1, b, 200"), ElementsAre("p:i32", "q:i32", "r:i8"));
}

TEST(Inference, WidensANumberThatNothingGivesAType) {
  EXPECT_THAT(typesIn("p = 2147483647\nq = 2_147_483_648\nr = -2147483648\ns = -2147483649\nt = add 1, 4000000000"),
              ElementsAre("p:i32", "q:i64", "r:i32", "s:i64", "t:i64"));
  EXPECT_THAT(typesIn("p = 0xffffffff\nq = 0x100000000\nr: i32 = 4000000000\ns = add r, 4000000000\nt = 00000000001"),
              ElementsAre("p:i32", "q:i64", "r:i32", "s:i32", "t:i32"));
}

TEST(Inference, TakesAStatedTypeFromAnywhere) {
  EXPECT_THAT(typesIn("p = 5000000000\np: i64 = 1"), ElementsAre("p:i64"));
}

TEST(Inference, WaitsForOperandsThatAreAssignedFurtherDown) {
  EXPECT_THAT(typesIn("jump z\ny:\np = add q, 1\np = 0\nret\nz:\nq = w\njump y"), ElementsAre("p:i64", "q:i64"));
  EXPECT_THAT(typesIn("jump z\ny:\np = add p, 1\nret\nz:\np = b\njump y"), ElementsAre("p:i8"));
  EXPECT_THAT(typesIn("p = sext b\np = w"), ElementsAre("p:i64"));
}

TEST(Settings, AreWrittenInWithTheLeastChange) {
  EXPECT_EQ(withSetting("func f() {}\r\n", "opt", "0"), "options opt=0\r\nfunc f() {}\r\n");
  EXPECT_EQ(withSetting("options cpu=v2 ; why\n", "opt", "0"), "options cpu=v2 opt=0 ; why\n");
  EXPECT_EQ(withSetting("options opt=1\n?\nOPTIONS Opt = 2\n", "opt", "0"), "options opt=1\n?\nOPTIONS Opt = 0\n");
  EXPECT_EQ(withSetting("func f() {\n options = 1\n}", "regs", "4"), "options regs=4\nfunc f() {\n options = 1\n}");
}

TEST(Settings, GoIntoALineThatIsStillBeingTyped) {
  const std::pair<const char*, const char*> cases[] = {
      {"options", "options regs=4"},
      {"options ; soon\n", "options regs=4 ; soon\n"},
      {"options regs", "options regs=4"},
      {"options regs=\n", "options regs=4\n"},
      {"options regs= opt=2", "options regs=4 opt=2"},
      {"options op", "options regs=4 op"},
      {"options opt=2, cpu=", "options opt=2 regs=4, cpu="},
      {"options cpu=v9 regs=5", "options cpu=v9 regs=4"},
      {"options regs=5\noptions opt=", "options regs=4\noptions opt="},
      {"; options\noptions:\n", "options regs=4\n; options\noptions:\n"},
  };
  for (const auto& [before, after] : cases) EXPECT_EQ(withSetting(before, "regs", "4"), after);
}

TEST(Settings, TheLastWinsAndAnOverrideComesLast) {
  const auto compilation = front::compile("options regs=4 abi=WIN64\noptions regs=all opt=0",
                                          {.overrides = {*program::parseOverride("opt=2")}});
  EXPECT_EQ(compilation->options().regs, kAllRegisters);
  EXPECT_EQ(compilation->options().abi, Abi::Win64);
  EXPECT_EQ(compilation->options().opt, 2);
}

std::vector<Role> rolesOfWords(std::string_view line) {
  std::vector<Role> roles;
  for (const front::ColouredToken& token : sir::colourLine(line)) {
    if (token.role != Role::Symbol) roles.push_back(token.role);
  }
  return roles;
}

TEST(Colouring, GoesByPositionSinceNoWordIsReserved) {
  EXPECT_THAT(rolesOfWords("len: i32 = len i32 ; c"),
              ElementsAre(Role::Variable, Role::Type, Role::Operation, Role::Variable, Role::Comment));
  EXPECT_THAT(rolesOfWords("br add, ret(x), func"),
              ElementsAre(Role::Operation, Role::Variable, Role::Label, Role::Variable, Role::Label));
  EXPECT_THAT(rolesOfWords("test f(-1) traps ?"),
              ElementsAre(Role::Keyword, Role::Function, Role::Number, Role::Keyword, Role::Invalid));
  EXPECT_THAT(rolesOfWords("test like(any, i8[0..9]) like any hidden"),
              ElementsAre(Role::Keyword, Role::Function, Role::Keyword, Role::Type, Role::Number, Role::Keyword,
                          Role::Function, Role::Keyword));
  EXPECT_THAT(rolesOfWords("expect f avoids mul, qsort points 2"),
              ElementsAre(Role::Keyword, Role::Function, Role::Keyword, Role::Operation, Role::Function, Role::Keyword,
                          Role::Number));
}

TEST(Colouring, FollowsInstructionsIntoParentheses) {
  using enum Role;
  EXPECT_THAT(rolesOfWords("ret (add len, (i64: read p))"),
              ElementsAre(Operation, Operation, Variable, Type, Operation, Variable));
  EXPECT_THAT(rolesOfWords("br (call f(len, 'a')), done"),
              ElementsAre(Operation, Operation, Function, Variable, Number, Label));
  EXPECT_THAT(rolesOfWords("call *f(x) into p catch l"),
              ElementsAre(Operation, Variable, Variable, Keyword, Variable, Keyword, Label));
  EXPECT_THAT(rolesOfWords("switch c, d, [1: one]"), ElementsAre(Operation, Variable, Label, Number, Label));
  EXPECT_THAT(rolesOfWords("a = slot i8[n] align 8"),
              ElementsAre(Variable, Operation, Type, Variable, Keyword, Number));
  EXPECT_THAT(rolesOfWords("tail(n: i32): ; c"), ElementsAre(Label, Variable, Type, Comment));
  EXPECT_THAT(rolesOfWords("extern func f(p: ptr)"), ElementsAre(Keyword, Keyword, Function, Variable, Type));
}

void damage(std::string& text, Random& random) {
  const size_t at = random.below(text.size());
  const size_t from = random.below(text.size());
  const size_t length = random.below(12);
  if (random.oneIn(3)) {
    text[at] = static_cast<char>(random.bits());
  } else {
    text.replace(at, random.below(8), text.substr(from, length));
  }
}

TEST(Text, EitherCompilesOrGetsALocatedErrorHoweverItIsDamaged) {
  Random random(1);
  for (uint64_t seed = 0; seed < 400; ++seed) {
    std::string text = randomProgram(seed % 40);
    for (uint32_t count = random.between(1, 3); count > 0; --count) damage(text, random);
    const auto compilation = front::compile(text, {.verify = true});
    ASSERT_NE(compilation->ok(), !compilation->diagnostics().empty()) << text;
    for (const Diagnostic& diagnostic : compilation->diagnostics()) {
      ASSERT_LE(diagnostic.span.end(), text.size());
      ASSERT_EQ(diagnostic.message, printable(diagnostic.message));
    }
  }
}

}  // namespace
}  // namespace spillway
