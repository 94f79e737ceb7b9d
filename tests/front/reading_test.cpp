#include "core/front/reading.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/front/compile.h"
#include "core/render/views.h"

namespace spillway::front {
namespace {

std::string placeOf(PositionId id, const program::Program& program) {
  return fmt::format("{}:{}:{}", program.fileOf(id), program.lineOf(id).number(), program.positions[id].column);
}

TEST(Reading, GivesPositionsTheFilesNameAndColumnsInBytes) {
  const auto compiled = compile(
      oneFile("func f() { print \"π\" } func größe(é: i32) {\r\n\té = neg é\rnext:\n}", Language::Sir, "a.sir"));
  ASSERT_TRUE(compiled->ok());
  const program::Program& program = compiled->program();
  const program::Function& second = program.functions[FunctionId{1}];
  EXPECT_EQ(placeOf(program.functions[FunctionId{0}].statements[0].position, program), "a.sir:1:12");
  EXPECT_EQ(placeOf(second.position, program), "a.sir:1:30");
  EXPECT_EQ(placeOf(second.variables[VariableId{0}].position, program), "a.sir:1:38");
  EXPECT_EQ(placeOf(second.statements[0].position, program), "a.sir:2:7");
  EXPECT_EQ(placeOf(second.labels[program::LabelId{0}].position, program), "a.sir:3:1");
  EXPECT_EQ(placeOf(second.statements[1].position, program), "a.sir:4:1");
  EXPECT_EQ(textOf(render::View::Source, *compiled, FunctionId{0}, decode::Syntax::Intel, compiled->text()),
            "func f() { print \"π\" }\n");
}

TEST(Reading, OutlivesItsText) {
  std::string text = "class Node { next: Node }\nfunc f(n: i32) {\nagain:\n}\ntest f(1)";
  const Reading reading = read(oneFile(text));
  text.assign(text.size(), '?');
  const program::Function& function = reading.program->functions[FunctionId{0}];
  EXPECT_EQ(function.name + function.variables[VariableId{0}].name + function.labels[program::LabelId{0}].name,
            "fnagain");
  EXPECT_EQ(declarationOf(reading.program->classes[ClassId{0}], reading.program->classes), "class Node { next: Node }");
  EXPECT_EQ(reading.claims.tests.at(0).title, "f(1)");
}

TEST(Outline, HasTheProgramsIdsThoughANameIsALiteral) {
  const std::string text = "func f() -> f64 {\n  x = add NaN, 1.0\n  y = x\n  ret y\n}";
  const auto compiled = compile(text);
  ASSERT_TRUE(compiled->ok());
  const auto& variables = compiled->program().functions[FunctionId{0}].variables;
  const Outline::Function& outline = compiled->outline().functions[FunctionId{0}];
  ASSERT_EQ(outline.variables.size(), 2U);
  for (const VariableId id : variables.ids()) {
    ASSERT_EQ(outline.variables[id].mentions.size(), 2U);
    for (const Span mention : outline.variables[id].mentions) EXPECT_EQ(mention.of(text), variables[id].name);
  }
}

TEST(Outline, HasWhatCanBeReadOfATextWithErrors) {
  const auto compiled = compile("func f(n: i64) -> i32 {\n  twice = add n, n\n  ret tw +\ndone:\n");
  ASSERT_FALSE(compiled->ok());
  const Outline::Function& outline = compiled->outline().functions[FunctionId{0}];
  EXPECT_EQ(outline.signature, "(i64) -> i32");
  ASSERT_EQ(outline.variables.size(), 2U);
  EXPECT_EQ(outline.variables[VariableId{1}].type, "i64");
  EXPECT_EQ(outline.labels.at(0).line, 4U);
}

}  // namespace
}  // namespace spillway::front
