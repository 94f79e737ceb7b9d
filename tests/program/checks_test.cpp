// What the Builder refuses, whatever front end asks.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/limits.h"
#include "core/program/builder.h"

namespace spillway::program {
namespace {

/// A function `f` with a parameter of each sort, whose body a test writes, from line 2 on.
struct Sketch {
  Sketch() {
    builder.defineClass(node, {{"value", Type::I32}});
    code.takes({narrow, wide, real, vector, object, array});
    code.assign(slot, Op::Slot);
    code.at(line(2));
  }

  PositionId line(uint32_t number) { return builder.at({file, number, 1}); }

  /// Each as "line: message", or else "accepted".
  std::string finish() {
    code.at(line(9)).end();
    const std::shared_ptr<const Program> program = builder.finish();
    const Draft& draft = program ? *program : builder.draft();
    std::vector<std::string> said;
    for (const Problem& problem : builder.problems().take())
      said.push_back(fmt::format("{}: {}", draft.lineOf(problem.place.position).number(), problem.message));
    if (program) said.emplace_back("accepted");
    return fmt::format("{}", fmt::join(said, "\n"));
  }

  Builder builder{Options()};
  FileId file = builder.addFile("f.c");
  Type node = builder.declareClass("Node");
  FunctionId self = builder.declare("f", Type::None, line(1));
  FunctionBuilder code = builder.define(self);
  VariableId narrow = code.variable("narrow", Type::I32);
  VariableId wide = code.variable("wide", Type::I64);
  VariableId real = code.variable("real", Type::F64);
  VariableId vector = code.variable("vector", Type::I32x4);
  VariableId object = code.variable("object", node);
  VariableId array = code.variable("array", arrayOf(Type::I64));
  VariableId slot = code.stackArray("slot", Type::I32, 4);
};

class BuilderChecks : public testing::Test, protected Sketch {};

TEST_F(BuilderChecks, AcceptTheSketchItself) { EXPECT_EQ(finish(), "accepted"); }

struct Breach {
  std::string_view message;
  void (*write)(Sketch&);
};

const Breach kBreaches[] = {
    {"'add' cannot take (i32, i64) and give i32",
     [](Sketch& s) {
       s.code.assign(s.narrow, Op::Add, {s.narrow, s.wide});
     }},
    {"'add' cannot take (i32) and give i32", [](Sketch& s) { s.code.assign(s.narrow, Op::Add, {s.narrow}); }},
    {"'add' cannot take (i32, i32)",
     [](Sketch& s) {
       s.code.perform(Op::Add, {s.narrow, s.narrow});
     }},
    {"'xor' cannot take (f64, f64) and give f64",
     [](Sketch& s) {
       s.code.assign(s.real, Op::Xor, {s.real, s.real});
     }},
    {"'shl' cannot take (i64, f64) and give i64",
     [](Sketch& s) {
       s.code.assign(s.wide, Op::Shl, {s.wide, s.real});
     }},
    {"'lt' cannot take (i64, i64) and give i64",
     [](Sketch& s) {
       s.code.assign(s.wide, Op::Lt, {s.wide, s.wide});
     }},
    {"'sext' cannot take (i64) and give i32", [](Sketch& s) { s.code.assign(s.narrow, Op::Sext, {s.wide}); }},
    {"'select' cannot take (f64, i64, i64) and give i64",
     [](Sketch& s) {
       s.code.assign(s.wide, Op::Select, {s.real, s.wide, s.wide});
     }},
    {"'phi' cannot take (i64) and give i64", [](Sketch& s) { s.code.assign(s.wide, Op::Phi, {s.wide}); }},
    {"'copy' cannot take (a stack array) and give i32", [](Sketch& s) { s.code.assign(s.narrow, s.slot); }},
    {"'copy' cannot take (i32) and give a stack array", [](Sketch& s) { s.code.assign(s.slot, s.narrow); }},
    {"'copy' cannot take (Node) and give Node", [](Sketch& s) { s.code.assign(s.object, s.code.literal(s.node, 8)); }},
    {"'slot' cannot take () and give i32", [](Sketch& s) { s.code.assign(s.narrow, Op::Slot); }},
    {"'extract' cannot take (i32x4, i32) and give i32",
     [](Sketch& s) {
       s.code.assign(s.narrow, Op::Extract, {s.vector, s.code.literal(Type::I32, 4)});
     }},
    {"'load' cannot take (i64[], i32) and give i32",
     [](Sketch& s) {
       s.code.assign(s.narrow, Op::Load, {s.array, s.narrow});
     }},
    {"'store' cannot take (a stack array, i64, i32)",
     [](Sketch& s) {
       s.code.perform(Op::Store, {s.slot, s.wide, s.narrow});
     }},
    {"'get' cannot take (Node, nothing) and give i32", [](Sketch& s) { s.code.get(s.narrow, s.object, 1); }},
    {"'set' cannot take (Node, i32, i64)", [](Sketch& s) { s.code.set(s.object, 0, s.wide); }},
    {"'new' cannot take (i64[]) and give i64[]", [](Sketch& s) { s.code.newObject(s.array, arrayOf(Type::I64)); }},
    {"'print' cannot take (a string, Node)",
     [](Sketch& s) {
       s.code.perform(Op::Print, {s.code.text("p"), s.object});
     }},
    {"'throw' cannot take (i64)", [](Sketch& s) { s.code.perform(Op::Throw, {s.wide}); }},
    {"'ret' cannot take (i64)", [](Sketch& s) { s.code.ret(s.wide); }},
    {"'f' cannot take (i32)", [](Sketch& s) { s.code.call(kNo<VariableId>, s.self, {s.narrow}); }},
    {"a temporary has no type", [](Sketch& s) { s.code.variable("", Type::None); }},
    {"'p' has 4 bytes, but its type long needs 8",
     [](Sketch& s) {
       s.code.variable("p", Type::I32, s.builder.addType({SourceType::Is::Number, "long", 8, Type::I64}));
     }},
    {"no label is called 'out'", [](Sketch& s) { s.code.jump({s.code.label("out")}); }},
    {"this function holds no lock here for 'unlock' to release", [](Sketch& s) { s.code.perform(Op::Unlock); }},
    {"'g' is declared, but never defined", [](Sketch& s) { s.builder.declare("g", Type::None, s.line(2)); }},
    {"the function 'f' is already defined, on line 1",
     [](Sketch& s) { s.builder.declare("f", Type::None, s.line(2)); }},
};

TEST(BuilderRules, RefuseEachBreachOnItsLine) {
  for (const Breach& breach : kBreaches) {
    Sketch sketch;
    breach.write(sketch);
    EXPECT_EQ(sketch.finish(), fmt::format("2: {}", breach.message));
  }
}

TEST(BuilderRules, TakeNoSourceTypeThatWouldBeReadPastItsEnd) {
  using Is = SourceType::Is;
  SourceTypes types;
  const SourceTypeId word = types.add({Is::Number, "int", 4, Type::I32});
  EXPECT_TRUE(isWellFormed({.is = Is::Record, .size = 8, .members = {{"x", word, 4}}}, types));
  EXPECT_FALSE(isWellFormed({.is = Is::Record, .size = 8, .members = {{"x", word, 5}}}, types));
  EXPECT_FALSE(isWellFormed({.is = Is::Array, .size = 8, .element = SourceTypeId{1}}, types));
  EXPECT_FALSE(isWellFormed({Is::Unsigned, "huge", 16, Type::I64}, types));
}

TEST_F(BuilderChecks, HoldAJumpToItsLabelsParameters) {
  const LabelId next = code.label("next");
  code.jump({next, {real}});
  code.place(next, {wide});
  EXPECT_EQ(finish(), "2: 'next' cannot take (f64)");
}

TEST_F(BuilderChecks, PointAtTheOperandThatMayBeUnassigned) {
  const VariableId late = code.variable("late", Type::I64);
  const LabelId next = code.label("next");
  const LabelId other = code.label("other");
  code.branch(narrow, {other}, {next, {wide, late}});
  code.place(next, {wide, late});
  code.place(other);
  code.end();
  const std::vector<Problem> problems = builder.problems().take();
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_THAT(problems[0].message, testing::StartsWith("'late' may be unassigned here"));
  EXPECT_EQ(problems[0].place.operand, 2U);
  EXPECT_EQ(builder.finish(), nullptr);
}

TEST_F(BuilderChecks, HoldTypesToTheProcessor) {
  code.variable("mask", Type::M8);
  EXPECT_THAT(finish(), testing::StartsWith("2: the type m8 needs cpu=v4"));
}

TEST_F(BuilderChecks, HoldASwitchToItsLimit) {
  const LabelId next = code.label("next");
  code.switchOn(narrow, next, std::vector(limits::kSwitchLabels + 1, next));
  code.place(next);
  EXPECT_EQ(finish(), "2: a switch may have at most 65536 labels");
}

TEST_F(BuilderChecks, OnlyWarnOfARequestThatCannotBeGranted) {
  code.request(wide, Reg::Rsp);
  EXPECT_EQ(finish(), "2: 'wide' cannot be kept in rsp: that is the stack pointer\naccepted");
}

}  // namespace
}  // namespace spillway::program
