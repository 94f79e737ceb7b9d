// Programs that no text was parsed for, as another language's front end would make them.

#include "core/program/builder.h"

#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/claims/verdict.h"
#include "core/front/sir/parser.h"
#include "core/render/views.h"
#include "shell/hardware/hardware.h"
#include "tests/support/compile.h"

namespace spillway::program {
namespace {

using testing::ElementsAre;
using testing_support::behaviourOf;

constexpr FunctionId kFirstBuilt{0};

//   1  struct point { int x; unsigned y; };
//   2  int walk(int n) {
//   3    struct point p = {n, -1};
//   4    {
//   5      long n = p.x * 2;
//   6      speculate(n != 14);
//   7      print(n);
//   8    }
//   9    return n + p.x;
//  10  }
std::shared_ptr<const Program> buildWalk(const Options& options) {
  using Is = SourceType::Is;
  Builder builder(options);
  const FileId file = builder.addFile("walk.c");
  const auto line = [&](uint32_t number) { return builder.at({file, number, 3}); };
  const SourceTypeId integer = builder.addType({Is::Number, "int", 4, Type::I32});
  const SourceTypeId natural = builder.addType({Is::Unsigned, "unsigned", 4, Type::I32});
  const SourceTypeId point = builder.addType(
      {.is = Is::Record, .name = "struct point", .size = 8, .members = {{"x", integer, 0}, {"y", natural, 4}}});

  FunctionBuilder code = builder.define(builder.declare("walk", Type::I32, line(2)));
  const auto number = [&](int value) { return code.literal(Type::I32, value); };
  const VariableId n = code.variable("n", Type::I32, integer);
  code.takes({n});

  const VariableId p = code.at(line(3)).stackArray("p", Type::I32, 2, point);
  code.assign(p, Op::Slot);
  code.perform(Op::Store, {p, number(0), n});
  code.perform(Op::Store, {p, number(1), number(-1)});

  code.openScope();
  const VariableId inner = code.at(line(5)).variable("n", Type::I64);
  const VariableId temporary = code.variable("", Type::I32);
  code.assign(temporary, Op::Load, {p, number(0)});
  code.assign(temporary, Op::Mul, {temporary, number(2)});
  code.assign(inner, Op::Sext, {temporary});
  const LabelId next = code.at(line(6)).label("");
  code.assign(temporary, Op::Ne, {inner, code.literal(Type::I64, 14)});
  code.guard(temporary, {next});
  code.place(next);
  code.at(line(7)).perform(Op::Print, {code.text("n is"), inner});
  code.closeScope();

  const VariableId sum = code.at(line(9)).variable("", Type::I32);
  code.assign(sum, Op::Load, {p, number(0)});
  code.assign(sum, Op::Add, {n, sum});
  code.ret(sum);
  code.at(line(10)).end();
  return builder.finish();
}

//  main.c                                       share.c
//  1  int main(int n) {                         7  int share(int n) {
//  2    return share(n);                        8    return 12 / n;
std::shared_ptr<const Program> buildFromTwoFiles(const Options& options) {
  Builder builder(options);
  const FileId first = builder.addFile("main.c");
  const FileId second = builder.addFile("share.c");
  const FunctionId main = builder.declare("main", Type::I32, builder.at({first, 1, 5}));
  const FunctionId share = builder.declare("share", Type::I32, builder.at({second, 7, 5}));

  FunctionBuilder caller = builder.define(main);
  const VariableId argument = caller.variable("n", Type::I32);
  caller.takes({argument});
  caller.at(builder.at({first, 2, 10})).call(argument, share, {argument});
  caller.ret(argument);
  caller.end();

  FunctionBuilder callee = builder.define(share);
  const VariableId n = callee.variable("n", Type::I32);
  callee.takes({n});
  callee.at(builder.at({second, 8, 13})).assign(n, Op::Div, {callee.literal(Type::I32, 12), n});
  callee.ret(n);
  callee.end();
  return builder.finish();
}

class Built : public testing::TestWithParam<Options> {
 protected:
  static std::shared_ptr<const Compilation> compiled(std::shared_ptr<const Program> (*build)(const Options&)) {
    return std::make_shared<const Compilation>(build(GetParam()), GetParam(), CompileSettings{.verify = true});
  }

  static std::vector<Engine> engines() {
    if (hardware::whyUnavailable(GetParam().cpu)) return {Engine::Interpreter, Engine::Stepper};
    return {Engine::Interpreter, Engine::Stepper, Engine::Native};
  }
};

INSTANTIATE_TEST_SUITE_P(, Built,
                         testing::Values(Options{.opt = 0, .locals = Locals::Stack}, Options{}, Options{.opt = 2}),
                         [](const auto& each) { return fmt::format("opt{}", each.param.opt); });

// With 7 the guard fails, so the runner's own interpreter takes over.
TEST_P(Built, AStructAndAShadowedNameRunOnEveryEngine) {
  const auto compilation = compiled(buildWalk);
  ASSERT_TRUE(compilation->ok());
  for (const Engine engine : engines()) {
    EXPECT_EQ(behaviourOf(engine, compilation, {kFirstBuilt, {4}}), "returned 8\nn is 8\n") << nameOf(engine);
    EXPECT_EQ(behaviourOf(engine, compilation, {kFirstBuilt, {7}}), "returned 14\nn is 14\n") << nameOf(engine);
  }
}

TEST_P(Built, ItsPrintedFormsCompileAgain) {
  const auto compilation = compiled(buildWalk);
  for (const render::View view : {render::View::Ssa, render::View::Opt}) {
    const auto again = testing_support::compile(textOf(view, *compilation, kFirstBuilt));
    ASSERT_TRUE(again->ok());
    EXPECT_EQ(behaviourOf(Engine::Interpreter, again, {kFirstBuilt, {7}}), "returned 14\nn is 14\n");
  }
}

TEST_P(Built, TwoFilesMakeOneProgram) {
  const auto compilation = compiled(buildFromTwoFiles);
  ASSERT_TRUE(compilation->ok());
  for (const Engine engine : engines()) {
    EXPECT_EQ(behaviourOf(engine, compilation, {kFirstBuilt, {4}}), "returned 3\n") << nameOf(engine);
    EXPECT_EQ(behaviourOf(engine, compilation, {kFirstBuilt, {0}}), "trapped div_zero on line 8 of share.c\n")
        << nameOf(engine);
  }
  const Program& program = compilation->program();
  EXPECT_EQ(program.fileOf(program.functions[FunctionId{1}].statements[0].position), "share.c");
}

TEST(BuiltProgram, TakesClaimsThatWereStatedElsewhere) {
  Diagnostics diagnostics;
  const claims::Stated stated = sir::parse("test share(5) == 2\nexpect share contains \"idiv\"", diagnostics).claims;
  const auto compilation = std::make_shared<const Compilation>(buildFromTwoFiles({}), Options());
  const claims::Claims bound = claims::Binder(compilation->program()).bindAll(stated, diagnostics);
  ASSERT_FALSE(diagnostics.hasErrors());
  const claims::Test& test = bound.tests.at(0);
  const Outcome outcome = testing_support::runToEnd(Engine::Stepper, compilation, test.call);
  EXPECT_EQ(judge(*compilation, test, Engine::Stepper, outcome).is, Verdict::Is::Passed);
  EXPECT_EQ(judge(*compilation, bound.expectations.at(0)).is, Verdict::Is::Passed);
}

TEST(BuiltProgram, ShowsInEachScopeWhatItsSourceCanName) {
  const std::shared_ptr<const Program> program = buildWalk({});
  const Function& walk = program->functions[kFirstBuilt];
  const auto visibleOn = [&](uint32_t line) {
    const auto isOnLine = [&](const Statement& each) { return program->lineOf(each.position) == line; };
    std::vector<std::string> declarations;
    for (const VariableId id :
         walk.variablesVisibleIn(std::find_if(walk.statements.begin(), walk.statements.end(), isOnLine)->scope))
      declarations.push_back(program->typeNameOf(walk.variables[id]) + " " + walk.variables[id].name);
    return declarations;
  };
  EXPECT_THAT(visibleOn(7), ElementsAre("struct point p", "i64 n"));
  EXPECT_THAT(visibleOn(9), ElementsAre("int n", "struct point p"));
}

TEST(SourceTypes, ReadBytesAsTheSourceWould) {
  using Is = SourceType::Is;
  SourceTypes types;
  const SourceTypeId small = types.add({Is::Number, "signed char", 1, Type::I8});
  const SourceTypeId natural = types.add({Is::Unsigned, "unsigned short", 2, Type::I16});
  const SourceTypeId real = types.add({Is::Number, "float", 4, Type::F32});
  const SourceTypeId pair = types.add({.is = Is::Array, .name = "unsigned short[2]", .size = 4, .element = natural});
  const SourceTypeId all = types.add({.is = Is::Record,
                                      .name = "struct all",
                                      .size = 12,
                                      .members = {{"a", small, 0}, {"b", pair, 2}, {"c", real, 8}}});
  const std::vector<uint8_t> bytes = {0xff, 9, 0xff, 0xff, 2, 0, 9, 9, 0, 0, 0x20, 0x40};
  EXPECT_EQ(valueText(bytes, all, types), "{a: -1, b: [65535, 2], c: 2.5}");
}

TEST(SourceTypes, MayNestDeeply) {
  constexpr size_t kDepth = 100'000;
  SourceTypes types;
  SourceTypeId type = types.add({SourceType::Is::Number, "char", 1, Type::I8});
  for (size_t i = 0; i < kDepth; ++i) type = types.add({.is = SourceType::Is::Array, .size = 1, .element = type});
  EXPECT_EQ(valueText(std::vector<uint8_t>{7}, type, types), std::string(kDepth, '[') + "7" + std::string(kDepth, ']'));
}

}  // namespace
}  // namespace spillway::program
