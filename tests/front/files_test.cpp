#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/front/compile.h"
#include "core/front/languages.h"
#include "core/front/settings.h"
#include "tests/support/compile.h"

namespace spillway::front {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using NamedText = std::pair<std::string, std::string>;

Sources filesOf(std::initializer_list<NamedText> files) {
  Sources sources;
  for (const auto& [name, text] : files) sources.add({name, *languageOfFile(name), text});
  return sources;
}

std::vector<std::string> complaintsAbout(std::initializer_list<NamedText> files) {
  const std::shared_ptr<const CompiledSource> compiled = compile(filesOf(files));
  std::vector<std::string> messages;
  for (const Diagnostic& each : compiled->diagnostics())
    messages.push_back(fmt::format("{}:{}: {}", each.file, each.line.number(), each.message));
  return messages;
}

std::string endingOfMain(std::initializer_list<NamedText> files, Engine engine) {
  const std::shared_ptr<const CompiledSource> compiled = compile(filesOf(files), {.verify = true});
  if (!compiled->ok()) return compiled->describeFirstError();
  const Call call = {*compiled->program().functionNamed("main")};
  return describe(*compiled, call, testing_support::runToEnd(engine, compiled, call));
}

TEST(SeveralFiles, ShareFunctionsDataClassesAndStructs) {
  const NamedText first = {"a.sir", R"(options opt=2
class Other { x: i8 }
class Cell { value: i32, next: Cell }
struct Pair { a: i32, b: i32 }
func main() -> i32 {
  cell = call wrap(30)
  pair = call both(5)
  ret (add (add (get cell, value), (i32: read (offset pair, Pair.b))), (add (i32: read (addr shared)), (i32: narrow (call strlen("a")))))
})"};
  const NamedText second = {"b.sir", R"(struct Unused { c: i8 }
struct Pair { a: i32, b: i32 }
class Cell { value: i32, next: Cell }
data shared: i32 = 6
func wrap(value: i32) -> Cell {
  cell = new Cell
  set cell, value, value
  set cell, next, null
  ret cell
}
func both(x: i32) -> Pair {
  pair = slot Pair
  write (offset pair, Pair.b), x
  call strlen("other")
  ret pair
})"};
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper}) {
    EXPECT_EQ(endingOfMain({first, second}, engine), "returned 42");
    EXPECT_EQ(endingOfMain({second, first}, engine), "returned 42");
  }
}

TEST(SeveralFiles, NameTheFileOfALineThatTraps) {
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper}) {
    EXPECT_EQ(endingOfMain({{"a.sir", "options opt=2\nfunc main() -> i32 { ret (call part(0)) }"},
                            {"b.sir", "\n\nfunc part(x: i32) -> i32 { ret (div 1, x) }"}},
                           engine),
              "trapped div_zero on line 3 of b.sir");
  }
}

TEST(SeveralFiles, CallAssemblyWithItsOwnTypesAnExternsOrElseWords) {
  const std::string sum = ".globl sum\nsum: lea (%rdi,%rsi), %rax\nret\n";
  const std::string narrow = "func main() -> i32 { ret (call sum(40, 2)) }";
  EXPECT_EQ(endingOfMain({{"a.sir", narrow}, {"b.s", "#: func sum(a: i32, b: i32) -> i32\n" + sum}}, Engine::Stepper),
            "returned 42");
  EXPECT_EQ(
      endingOfMain({{"a.sir", "extern func sum(a: i32, b: i32) -> i32\n" + narrow}, {"b.s", sum}}, Engine::Stepper),
      "returned 42");
  EXPECT_EQ(
      endingOfMain({{"a.sir", "func main() -> i64 { ret (call sum(0x100000000, 2)) }"}, {"b.s", sum}}, Engine::Stepper),
      "returned 4294967298");
}

TEST(SeveralFiles, WidenANarrowArgumentForAssembly) {
  EXPECT_EQ(endingOfMain({{"a.sir", "func main() -> i32 { ret (call whole((i8: narrow (call atoi(\"511\"))))) }"},
                          {"b.s", "#: func whole(a: i8) -> i32\n.globl whole\nwhole: movl %edi, %eax\nret\n"}},
                         Engine::Stepper),
            "returned -1");
}

TEST(SeveralFiles, AreToldWhereTheyDisagree) {
  EXPECT_THAT(complaintsAbout({{"a.sir", "\nfunc f() {}"}, {"b.sir", "func f() {}"}}),
              ElementsAre("b.sir:1: 'f' is also defined on line 2 of a.sir"));
  EXPECT_THAT(complaintsAbout({{"a.sir", "options opt=0"}, {"b.sir", "options regs=4 opt=2"}}),
              ElementsAre(HasSubstr("b.sir:1: a.sir has opt=0")));
  EXPECT_THAT(complaintsAbout({{"a.sir", "options opt=0"}, {"b.sir", "options opt=0"}}), IsEmpty());
  EXPECT_THAT(complaintsAbout({{"a.sir", "class C { x: i32 }\nfunc f(c: C) -> i32 { ret (get c, x) }"},
                               {"b.sir", "class C { y: f64, x: i64, z: i8 }\nfunc g(c: C) -> i8 { ret (get c, z) }"}}),
              ElementsAre(HasSubstr("b.sir:1: another file declares class C")));
  EXPECT_THAT(complaintsAbout({{"a.sir", "func f() { call g(null) }"}, {"b.sir", "class C {}\nfunc g(c: C) {}"}}),
              ElementsAre(HasSubstr("a.sir:1: 'g' takes or gives 'C', which this file must declare")));
  EXPECT_THAT(complaintsAbout({{"a.sir", "extern func g(x: f64)"}, {"b.sir", "func g(x: i32) {}"}}),
              ElementsAre(HasSubstr("a.sir:1: line 1 of b.sir defines 'g' as (i32)")));
}

TEST(ClaimsInComments, AreReadWhereTheyStand) {
  const std::shared_ptr<const CompiledSource> compiled = compile(filesOf(
      {{"a.sir", "func g() {}"},
       {"b.asm", "; test the sum\r\n;:::::\r\n  ;: options abi=win64\r\nglobal f\r\nf: ret ;: no\r\n;:test f()\r\n"}}));
  ASSERT_TRUE(compiled->ok()) << compiled->describeFirstError();
  EXPECT_EQ(compiled->options().abi, Abi::Win64);
  ASSERT_EQ(compiled->claims().tests.size(), 1U);
  EXPECT_EQ(compiled->claims().tests[0].line, Line(6, FileId{1}));
  EXPECT_THAT(complaintsAbout({{"a.s", "f: ret # é\n#: tset f()\n#: lesson: One"}}),
              ElementsAre(testing::EndsWith("did you mean 'test'?"), HasSubstr("';;' after the mark")));
  EXPECT_THAT(complaintsAbout({{"a.s", "f: ret #: test f() == 1\n# a #: in a comment\n"}}),
              ElementsAre("a.s:1: this is passed over, since a claim needs a line to itself"));
}

TEST(ClaimsInComments, TakeASettingInTheFileThatHasIt) {
  Sources sources = filesOf({{"a.s", "f: ret\n"}, {"b.asm", ";: options abi=win64 ; why\n"}});
  EXPECT_EQ(writeSetting(sources, "abi", "sysv"), FileId{1});
  EXPECT_EQ(writeSetting(sources, "opt", "0"), FileId{0});
  writeSetting(sources, "regs", "4");
  EXPECT_EQ(sources, filesOf({{"a.s", "#: options opt=0 regs=4\nf: ret\n"}, {"b.asm", ";: options abi=sysv ; why\n"}}));
}

TEST(AnotherLanguage, GetsOneMessageThatNamesIt) {
  const std::pair<Language, std::string> texts[] = {
      {Language::Sir, "func f(x: i32) -> i32 {\n  y = add x, 1\n  ret y\n}\n"},
      {Language::Gas, "  .globl f\nf:\n  movl %edi, %eax\n  addl $1, %eax\n  ret\n"},
      {Language::Nasm, "section .text\nglobal f\nf:\n  mov eax, edi\n  ret\n"},
      {Language::Bril, "@f(x: int): int {\n  one: int = const 1;\n  y: int = add x one;\n  ret y;\n}\n"}};
  for (const auto& [meant, text] : texts) {
    for (const LanguageInfo& stated : kLanguages) {
      const std::shared_ptr<const CompiledSource> compiled = compile(oneFile(text, stated.language));
      const bool isRight = stated.language == meant;
      EXPECT_EQ(compiled->diagnostics().size(), isRight ? 0U : 1U) << stated.name << '\n' << text;
      EXPECT_EQ(compiled->meantLanguageOf(FileId{}), isRight ? std::nullopt : std::optional(meant))
          << stated.name << text;
    }
  }
}

}  // namespace
}  // namespace spillway::front
