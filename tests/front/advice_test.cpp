#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tests/support/compile.h"

/// Messages must lead to the mend, and name each cause once.
namespace spillway {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using testing_support::diagnosticsOf;

using Rows = std::vector<std::pair<std::string, std::string>>;

/// The text starts on line 6.
std::vector<std::string> diagnosticsOfBody(const std::string& body) {
  return diagnosticsOf(
      "class P { v: i32 }\nfunc g(k: i32) -> i32 {\nret k\n}\n"
      "func f(x: i32, n: i32, w: i64, d: f64, a: i32[], b: i8[], p: P) -> i32 {\n" +
      body + "\nret 0\n}\n");
}

void expectAdvice(const Rows& rows) {
  for (const auto& [body, advice] : rows) EXPECT_THAT(diagnosticsOfBody(body), ElementsAre(HasSubstr(advice))) << body;
}

TEST(Advice, RewritesALineIntoOneThatCompiles) {
  const Rows rows = {{"x += 1", "x = add x, 1"},
                     {"x >>>= n;", "x = ushr x, n"},
                     {"x++", "x = add x, 1"},
                     {"--x;", "x = sub x, 1"},
                     {"let s = 0", "s = 0"},
                     {"let mut s: u64 = w * 2;", "s: i64 = mul w, 2"},
                     {"unsigned long int s;", "s: i64 = 0"},
                     {"double e = sqrt(d);", "e: f64 = sqrt d"},
                     {"int e[8];", "e = new i32[8]"},
                     {"P q = new P();", "q = new P"},
                     {"s := g(x)", "s = call g(x)"},
                     {"c = x <= n", "c = le x, n"},
                     {"c = x≠n", "c = ne x, n"},
                     {"c = x-1", "c = sub x, 1"},
                     {"c = x%n", "c = rem x, n"},
                     {"c = x mod n", "c = rem x, n"},
                     {"c = (x << 2)", "c = shl x, 2"},
                     {"c = -x", "c = neg x"},
                     {"c = !x", "c = eq x, 0"},
                     {"c = x ? n : 1", "c = select x, n, 1"},
                     {"c = n if x else 1", "c = select x, n, 1"},
                     {"c = a[x]", "c = load a, x"},
                     {"c = p->v", "c = get p, v"},
                     {"c = max(x, n)", "c = max x, n"},
                     {"a[x] = 5", "store a, x, 5"},
                     {"p->v = n", "set p, v, n"},
                     {"p.v = 5", "set p, v, 5"},
                     {"c = p.v", "x = get p, v"},
                     {"c = a.length", "n = len a"},
                     {"print(\"x\", x)", "print \"x\", x"},
                     {"ret add x, 1", "t = add x, 1"},
                     {"ret load a, x", "t = load a, x"},
                     {"ret call g(x)", "t = call g(x)"},
                     {"c = call g(g(x))", "t = call g(x)"},
                     {"c = call g(x - 1)", "t = sub x, 1"},
                     {"c = add x, mul n, 2", "t = mul n, 2"},
                     {"br x < n, l, l\nl:", "t = lt x, n"}};
  for (const auto& [body, mended] : rows) {
    EXPECT_THAT(diagnosticsOfBody(body), ElementsAre(HasSubstr("'" + mended + "'"))) << body;
    EXPECT_THAT(diagnosticsOfBody(mended), ElementsAre()) << mended;
  }
}

TEST(Advice, ExplainsWhatHasNoCounterpart) {
  expectAdvice({{"let s = 0\nprint s", "without 'let'"},
                {"c = w < 1\nret c", "'c = lt w, 1'"},
                {"c = x * n + 1", "one to a line, as in 't = mul a, b'"},
                {"c = x && n", "if each is 1 or 0"},
                {"c = true", "write 1"},
                {"c = *a", "'x: i32 = read p'"},
                {"c = (long) x", "'y: i64 = sext x'"},
                {"c: i8 = trunc x", "'narrow'"},
                {"c: f16 = 1", "the floats are f32 and f64"},
                {"c: size_t = 1", "did you mean 'i64'?"},
                {"x, n = n, x", "assigns one variable"},
                {"%1 = add nsw i32 %x, 1", "without a sign or a type"},
                {"ret i32 0", "operands stand bare"},
                {"if (x) { print 1; }", "'br c, yes, no'"},
                {"for (int k = 0; k < n; k++) {\nprint k\n}", "a loop is a label"},
                {"loop\njump loop", "a label ends with ':'"},
                {"printf(\"%d\", x);", "'print' takes"},
                {"c = 1; e = 2\nprint e", "';' starts a comment"},
                {"c = x // 2", "'div x, 2'"},
                {"c ＝ 1\nprint c", "only looks like '='"},
                {"c = x\u200e", "an invisible character (U+200E)"}});
}

TEST(Advice, SparesWhatIsMeant) {
  for (const char* body :
       {"p.old = p\nlock p.old\nunlock", "x.1 = x", "c = x // a copy", "c = 0 // n", "let = 1\nint = let"})
    EXPECT_THAT(diagnosticsOfBody(body), ElementsAre()) << body;
}

TEST(Advice, SuggestsOnlyAnOperationThatMeansTheSame) {
  const Rows rows = {{"lte", "le"},    {"gte", "ge"},    {"leq", "le"},     {"geq", "ge"},         {"neq", "ne"},
                     {"ltu", "ult"},   {"GEU", "uge"},   {"ulte", "ule"},   {"sle", "le"},         {"sltu", "ult"},
                     {"divu", "udiv"}, {"umod", "urem"}, {"minu", "umin"},  {"i64.shr_u", "ushr"}, {"srl", "ushr"},
                     {"ror", "rotr"},  {"fadd", "add"},  {"uitof", "utof"}, {"mull", "mul"},       {"laod", "load"}};
  for (const auto& [word, meant] : rows) {
    EXPECT_THAT(diagnosticsOfBody(fmt::format("c = {} x, n", word)),
                ElementsAre(EndsWith(fmt::format("; did you mean '{}'?", meant))));
  }
  for (const char* word : {"sin", "nor", "nand", "adc", "sbb", "bsr", "sqr", "rsqrt", "cmp", "jle", "eqz", "uabs"})
    EXPECT_THAT(diagnosticsOfBody(fmt::format("c = {} x, n", word)), ElementsAre(Not(HasSubstr("did you mean"))));
  EXPECT_THAT(diagnosticsOf("options frame_pointer=no"), ElementsAre(EndsWith("expected off or on")));
}

TEST(Advice, MendsATypeWhereALiteralGaveIt) {
  EXPECT_THAT(diagnosticsOf("func f(a: i64[]) -> i64 {\ns = 0\nx = load a, 0\ns = add s, x\nret s\n}"),
              ElementsAre("2:1: 's' is i32, as its literal is, but line 4 needs i64; state the type: 's: i64 = 0'"));
  expectAdvice({{"s = 0\ns = add w, s", "'s: i64 = 0'"},
                {"s = 0\ns = add s, 0.5", "'s: f64 = 0'"},
                {"s = shl 1, 4\nc = lt s, w", "'s: i64 = shl 1, 4'"},
                {"s = 0\nt = 1\nu = add s, t\nw = u", "'s: i64 = 0' and 't: i64 = 1'"},
                {"s = 65\nstore b, 0, s", "'s: i8 = 65'"},
                {"h = 2166136261\nh = xor h, x\nret h", "'h: i32 = 2166136261'"}});
}

TEST(Advice, ConvertsWhereTheTypeIsNeededAsItIs) {
  expectAdvice({{"i = 0\ne = load a, i\nc = lt i, w", "narrow"},
                {"s: i32 = 0\nc = add s, w", "narrow"},
                {"s = 0\ns = add s, x\nc = add w, s", "sext"},
                {"s = 0\ne = load b, 0\ns = add s, e", "sext"},
                {"s = 1\ns = shl s, 1\nd = mul d, s", "itof"},
                {"s = 0.5\nx = add x, s", "ftoi"}});
}

TEST(Advice, NamesWhatCameAlongWithAPaste) {
  const std::vector<std::string> lines = {"func f(x: i32) -> i32 {", "  y = add x, 1", "", "  ret y", "}", "test f(1)"};
  for (const auto& [form, cause] : Rows{{"{0:6}\t{1}\n", "line numbers"},
                                        {"{0}: {1}\n", "line numbers"},
                                        {"{0}. {1}\n", "line numbers"},
                                        {"{0} | {1}\n", "line numbers"},
                                        {"{0}{1}\n", "line numbers"},
                                        {"{0}\n{1}\n", "line numbers"},
                                        {"> {1}\n", "a quotation"},
                                        {"\x1b[1;32m{1}\x1b[0m\n", "colour codes"},
                                        {"+{1}\n", "a diff"}}) {
    std::string text;
    for (size_t i = 0; i < lines.size(); ++i) text += fmt::format(fmt::runtime(form), i + 1, lines[i]);
    EXPECT_THAT(diagnosticsOf(text), ElementsAre(AllOf(StartsWith("1:"), HasSubstr(cause)))) << text;
  }
  EXPECT_THAT(diagnosticsOf(fmt::format("Try this:\n```sir\n{}\n```\nGood luck!", fmt::join(lines, "\n"))),
              ElementsAre(StartsWith("2:1: '```' is a Markdown fence")));
}

TEST(Advice, IsOneMessageForOneCause) {
  for (const auto& [text, cause] :
       Rows{{"func f(x: i32) → i32 {\nret x\n}\ntest f(1) == 1", "only looks like '->'"},
            {"func f(long n) {\nprint n\n}", "as in 'n: i64'"},
            {"func f(x: i32) -> i32:\n  ret x\n\ntest f(1) == 1", "a function starts like"},
            {"func f() -> i32 { x = 1; ret x }", "';' starts a comment"},
            {"class P { int x; }", "as in 'value: i64'"},
            {"/* One,\n two. */\nfunc f() {}", "there are no /* comments"},
            {"x = 1\ny = add x, 1\nprint y\nfunc f() {}\ntest f()", "instructions go inside a function"},
            {"long twice(long a) {\n  long s = a * 2;\n  return s;\n}", "looks like C,"},
            {"def f(x):\n  return x + 1\n\nprint(f(1))", "looks like Python"},
            {"fn f(x: i32) -> i32 {\n  let y = x + 1;\n  y\n}", "looks like Rust"},
            {"define i32 @f(i32 %x) {\n  ret i32 %x\n}\ndeclare void @g()", "looks like LLVM IR"}})
    EXPECT_THAT(diagnosticsOf(text), ElementsAre(HasSubstr(cause))) << text;
}

TEST(Advice, CopesWithAnyLine) {
  const std::vector<std::string> words = {"x",  "w",   "a",   "p.v", "s",  "1",    "-1", "2.5", "\"t\"", "=",   "=",
                                          "+=", "+",   "-",   "*",   "<",  "%",    "++", "->",  "(",     ")",   "[",
                                          "]",  ",",   ":",   "?",   "'",  ";",    "//", "{",   "}",     "let", "long",
                                          "if", "add", "ret", "new", "br", "call", "\n", "→",   "@",     "as",  "s ="};
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string body;
    for (uint32_t count = random.between(1, 8); count > 0; --count)
      body += words[random.below(words.size())] + (random.oneIn(3) ? "" : " ");
    for (const std::string& message : diagnosticsOfBody(body)) ASSERT_THAT(message, Not(EndsWith("''"))) << body;
  }
}

}  // namespace
}  // namespace spillway
