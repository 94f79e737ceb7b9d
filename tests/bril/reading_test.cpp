#include <gmock/gmock.h>

#include "core/front/bril/json.h"
#include "core/front/bril/operations.h"
#include "core/front/languages.h"
#include "tests/bril/support.h"

namespace spillway::bril {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

void expectOnly(const std::string& text, const std::string& message) {
  EXPECT_THAT(messagesOf(text), ElementsAre(StartsWith(message))) << text;
}

TEST(BrilText, EachMistakeGetsOneMessageAtItsPlace) {
  for (const auto& [body, message] : {
           std::pair("a: int = const 1\nprint a;", "2:16: expected ';' after '1'"),
           {"a: int = const 1;\nprint a\nprint a;", "3:7: expected ';' after 'a'"},
           {"a: int = 1;", "2:10: expected an operation, not '1'; write 'const 1'"},
           {"a: int = const 1; b: int = a;", "2:28: no operation is called 'a'; 'id a' copies a variable"},
           {"a: int = const 1; b: int = add a 1;", "2:34: expected a variable, not '1'; only 'const' takes a literal"},
           {"a: int = const 1; b: int = add a, a;", "2:33: expected ';', not ','; only spaces part the arguments"},
           {"a: int = const 1; b: int = mull a a;", "2:28: no operation is called 'mull'; did you mean 'mul'?"},
           {"a: int = const 1; b: int = add a;", "2:28: 'add' takes 2 arguments, not 1; write it like"},
           {"a: i64 = const 1;", "2:4: expected a type, not 'i64'; Bril has int"},
           {"a: int = const 0x10;", "2:16: '0x10' is not a number"},
           {"a: int = const 9223372036854775808;", "2:16: '9223372036854775808' does not fit an int"},
           {"a: char = const 'ab';", "2:17: a char is one character"},
           {"top:\nnop;", "2:1: a label starts with a dot; write '.top:'"},
           {".exit:\njmp .exti;", "3:5: no label is called 'exti'; did you mean 'exit'?"},
           {".a:\n.a:", "3:1: two labels are called 'a'"},
           {"// nothing", "2:1: expected an instruction, not '/'; a comment starts with #"},
           {"größe = const 1;", "2:1: expected an instruction, not 'größe'; Bril's names and punctuation are ASCII"},
           {"call @mian;", "2:6: no function is called 'mian'; did you mean 'main'?"},
           {"a: int = call @main;", "2:15: 'main' has no result"},
           {"a: int = const 1; call @main a;", "2:24: 'main' takes 0 arguments, not 1"},
           {"a: int = const 1; p = alloc a;", "2:23: 'alloc' gives a pointer, whose type must be stated"},
           {"a: int = const 1; br a .x .x; .x:", "2:22: 'br' needs a bool here, but 'a' is an int"},
           {"a: float = const 1; i = const 1; b = add i a;",
            "2:44: 'add' needs an int here, but 'a' is a float; did you mean 'fadd'?"},
           {"n = const 1; p: ptr<bool> = alloc n; store p n;", "2:46: 'store' needs a bool here, but 'n' is an int"},
           {"total = const 1; print totl;", "2:24: warning: nothing assigns 'totl'; did you mean 'total'?"},
           {"a = const 1; b: int = eq a a;", "2:14: warning: 'b' is stated to be an int, but it gets a bool"},
           {"a: int = const -1.5;", "2:16: warning: '-1.5' is rounded down to the int -2"},
       }) {
    expectOnly(inMain(body), message);
  }
  expectOnly("@f {\nnop;\n@main {\n}", "1:1: 'f' has no closing '}'");
  expectOnly("@f {}\n@f {}", "2:1: the function 'f' is already defined, on line 1");
  expectOnly("@f(a) {}\n@main { call @f; }", "1:5: expected ':', not ')'; a parameter needs its type");
  expectOnly("@f(a: int) { ret a; }", "1:18: 'f' has no result");
  expectOnly("@f: int {}\n@main { call @f; }", "2:14: 'f' gives an int, which its call must assign");
  expectOnly("@main: int { a = const 1; ret a; }", "1:1: warning: in Bril, 'main' has no result");
}

TEST(BrilText, OtherExtensionsAreRefusedByName) {
  expectOnly(inMain("speculate;"), "2:1: 'speculate' belongs to Bril's speculation extension");
  expectOnly(inMain("a: any = const 1;"), "2:4: 'any' belongs to Bril's dynamic types extension");
  expectOnly("from \"lib.json\" import @f;\n@main {}", "1:1: 'from' belongs to Bril's import extension");
  expectOnly("struct point = { x: int; }\n@main {}", "1:1: 'struct' belongs to Bril's struct extension");
  expectOnly(R"({"functions": [], "imports": [{"path": "a"}]})", "1:30: 'imports' belongs to Bril's import extension");
}

TEST(BrilText, ReservesNoWordAndMindsNoLayout) {
  EXPECT_EQ(outputOf("@main(){add:int=const+2;%const.1=add\r\n\u00a0 add # and\r\n add;\r.int :print %const.1;}"),
            "4\n");
}

TEST(BrilText, EachOperationsUsageParses) {
  for (const OperationInfo& operation : operations()) {
    EXPECT_THAT(messagesOf(inMain(".top: " + std::string(operation.usage))),
                testing::Each(testing::AnyOf(HasSubstr("warning"), HasSubstr("is called"))))
        << operation.name;
  }
}

TEST(BrilJson, BecomesText) {
  EXPECT_EQ(textOfJson(R"({"functions": [
    {"instrs": [
      {"value": 9223372036854775807, "type": "int", "op": "const", "dest": "a-b", "pos": {"row": 1, "col": 2}},
      {"op": "const", "dest": "a_b", "type": "float", "value": -0},
      {"op": "const", "dest": "c", "type": "char", "value": "\ud83d\udc31"},
      {"op": "const", "dest": "c", "type": "char", "value": "\n"},
      {"label": "1"},
      {"op": "phi", "dest": "d", "type": "int", "args": ["a-b", "d"], "labels": ["x", "1"]},
      {"op": "call", "args": ["p"], "funcs": ["f"], "labels": []}],
     "name": "f", "args": [{"name": "p", "type": {"ptr": {"ptr": "bool"}}}], "type": "int"},
    {"name": "main", "args": [], "type": null, "instrs": []}]})"),
            R"(@f(p: ptr<ptr<bool>>): int {
  a_b.1: int = const 9223372036854775807;
  a_b: float = const -0.0;
  c: char = const '🐱';
  c: char = const '\n';
._1:
  d: int = phi a_b.1 .x d ._1;
  call @f p;
}

@main {
}
)");
  EXPECT_EQ(textOfJson("@main {}"), std::nullopt);
  EXPECT_EQ(textOfJson(R"({"name": "a package"})"), std::nullopt);
}

TEST(BrilJson, HasItsMistakesWhereTheyAreWritten) {
  const auto withInstruction = [](const std::string& instruction) {
    return "{\"functions\": [{\"name\": \"main\", \"instrs\": [\n  " + instruction + "\n]}]}";
  };
  expectOnly(withInstruction(R"({"op": "nop",})"), "2:16: this is not JSON: unexpected '}'");
  expectOnly(withInstruction(R"({"dest": "x"})"), R"(2:3: an instruction must be an object with "op" or "label")");
  expectOnly(withInstruction(R"({"op": "print", "args": "x"})"), R"(2:29: "args" must be a list)");
  expectOnly(withInstruction(R"({"op": "jmp", "labels": ["x"]})"), "2:3: no label is called 'x'");
  expectOnly(std::string(100'000, '['), "1:100: JSON may nest at most 100 deep");
  const Compiled unconverted = compileBril(withInstruction(R"({"op": "undef", "dest": "x", "type": "int"},
    {"op": "print", "args": ["x"]})"));
  EXPECT_EQ(outcomeOf(unconverted, Engine::Interpreter).line, Line(3));
}

TEST(BrilEditing, ColoursWordsByTheirPlaces) {
  using enum front::Role;
  std::vector<front::Role> roles;
  for (const front::ColouredToken& token :
       front::colourLine(".a: add: ptr<int> = call @f add; b = const true; jmp .a # c", Language::Bril)) {
    if (token.role != Symbol) roles.push_back(token.role);
  }
  EXPECT_THAT(roles, ElementsAre(Label, Variable, Type, Type, Operation, front::Role::Function, Variable, Variable,
                                 Operation, Number, Keyword, Label, Comment));
}

TEST(BrilEditing, IsToldFromOtherLanguages) {
  EXPECT_EQ(front::findTrueLanguage("# sum\n@sum(n: int): int {\n", Language::Sir), Language::Bril);
  EXPECT_EQ(front::findTrueLanguage(R"({"functions": [{"instrs": []}]})", Language::Sir), Language::Bril);
  EXPECT_EQ(front::findTrueLanguage("func f() {\n}\n", Language::Bril), Language::Sir);
}

TEST(BrilEditing, TheOutlineHasTheProgramsVariables) {
  const Compiled compiled =
      compileBril("@f(x: int): bool {\n.top:\n  set y x; y: int = get; x: bool = eq y x; ret x;\n}");
  const front::Outline::Function& outline = compiled->outline({}).functions[FunctionId{0}];
  EXPECT_EQ(outline.signature, "(int): bool");
  EXPECT_EQ(outline.labels.at(0).line, 2);
  std::vector<std::string> variables;
  for (const VariableId id : outline.variables.ids()) {
    const front::Outline::Variable& variable = outline.variables[id];
    const program::Variable& declared = compiled->program().functions[FunctionId{0}].variables[id];
    EXPECT_EQ(declared.name, variable.name);
    EXPECT_EQ(compiled->program().typeNameOf(declared), variable.type);
    variables.push_back(fmt::format("{}: {} {}", variable.name, variable.type, variable.mentions.size()));
  }
  EXPECT_THAT(variables, ElementsAre("x: int 3", "x: bool 2", "y: int 2"));
  EXPECT_EQ(compileBril("@f { n: int = const 1; oops")->outline({}).functions[FunctionId{0}].variables.size(), 1);
}

}  // namespace
}  // namespace spillway::bril
