// Every operation on every vector and mask type at every level that has the type, with edge values in the lanes.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/decode/decoded.h"
#include "core/ir/vector_literal.h"
#include "core/render/views.h"
#include "shell/fuzz/random_vectors.h"
#include "shell/hardware/hardware.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using namespace fuzz;
using namespace testing_support;

/// Lines that compute `r` from the vectors or masks `a` and `b`, the lane `x` and the integer `n`.
struct Case {
  Type result;
  std::string lines;
};

class Cases {
 public:
  Cases(Type type, Cpu level, Random& random) : type_(type), lane_(laneTypeOf(type)), level_(level), random_(random) {
    for (const Op op : kOpsThat<hasName>) {
      if (op != Op::Select && worksOn(op, type)) addOperation(op);
    }
    add(type, "select n, a, b");
    addBitcasts();
    if (!isVector(type)) return;
    addLaneOperations();
    addConversions();
    addReshapings();
  }

  const std::vector<Case>& all() const { return cases_; }

 private:
  void add(Type result, const std::string& expression, const std::string& before = "") {
    cases_.push_back({result, fmt::format("{}r: {} = {}\n", before, nameOf(result), expression)});
  }

  void addOperation(Op op) {
    const OpInfo& info = infoOf(op);
    if (info.signature == Signature::Comparison) return addComparison(op);
    std::vector<std::string> operands = {info.signature == Signature::Unary ? "a" : "a, b"};
    if (info.signature == Signature::Ternary) operands = {"a, b, a", "b, b, a"};
    if (info.signature == Signature::Shift) operands = {"a, n", fmt::format("a, {}", random_.below(200))};
    for (const std::string& each : operands) {
      const std::string expression = fmt::format("{} {}", info.name, each);
      add(type_, expression);
      if (level_ != Cpu::V4 || isMask(type_)) continue;
      const std::string before = fmt::format("m: {} = lt a, b\nt = {}\n", nameOf(maskFor(type_)), expression);
      const std::array<std::string, 3> others = {"a", "b", valueText({}, type_)};
      add(type_, "select m, t, " + random_.pick(others), before);
    }
  }

  void addComparison(Op op) {
    const OpInfo& info = infoOf(op);
    const std::string comparison = fmt::format("{} a, b", info.name);
    add(truthVectorOf(type_), comparison);
    if (level_ == Cpu::V4) add(random_.oneIn(2) ? maskFor(type_) : Type::M64, comparison);
    if (op == Op::Le) add(type_, "select c, b, a", "c = " + comparison + "\n");
  }

  void addBitcasts() {
    for (const Type other : kTypesThat<isNumeric>) {
      if (sizeOf(other) != sizeOf(type_) || levelOf(other) > level_) continue;
      if (sizeOf(type_) > 8 && other != truthVectorOf(type_)) continue;
      add(other, "bitcast a");
      if (isScalar(other))
        add(type_, "bitcast s",
            fmt::format("t: {0} = bitcast a\ns: {0} = {1} t\n", nameOf(other), isFloat(other) ? "neg" : "not"));
    }
  }

  void addConversions() {
    for (const Op op : kOpsThat<isConversion>) {
      for (const Type other : kTypesThat<isVector>) {
        if (op != Op::Bitcast && levelOf(other) <= level_ && converts(op, type_, other))
          add(other, fmt::format("{} a", nameOf(op)));
      }
    }
  }

  void addReshapings() {
    for (const Op op : {Op::Signs, Op::LowHalf, Op::HighHalf, Op::Concat}) {
      const Type result = resultOfVectorOp(op, type_);
      if (result != Type::None && levelOf(result) <= level_)
        add(result, fmt::format("{} {}", nameOf(op), op == Op::Concat ? "a, b" : "a"));
    }
    add(type_, "shuffle a, numbers", fmt::format("numbers: {} = bitcast b\n", nameOf(truthVectorOf(type_))));
    if (type_ != Type::I16x8 && type_ != Type::I32x4) return;
    const Type half = type_ == Type::I16x8 ? Type::I8x8 : Type::I16x4;
    for (const char* narrowing : {"narrow_sat", "narrow_usat"}) {
      add(resultOfVectorOp(Op::Concat, half), "concat p, q",
          fmt::format("p: {0} = {1} a\nq: {0} = {1} b\n", nameOf(half), narrowing));
    }
  }

  void addLaneOperations() {
    const unsigned count = laneCountOf(type_);
    add(type_, "splat x");
    add(type_, "select c, a, b", fmt::format("c: {} = bitcast b\n", nameOf(vectorOf(Type::I8, sizeOf(type_)))));
    if (isInteger(lane_)) add(lane_, "sum a");
    if (level_ == Cpu::V4) add(type_, "select m, a, b", "m: m64 = bitcast n\n");
    for (const unsigned index : {0U, count - 1, random_.below(count)}) {
      add(lane_, fmt::format("extract a, {}", index));
      add(type_, fmt::format("insert a, {}, x", index));
    }
    for (unsigned style = 0; style < kShuffleStyles; ++style)
      add(type_, "shuffle a, " + randomShuffle(type_, style, random_));
    for (const char* maker : {"slot", "new"}) {
      const std::string before =
          fmt::format("array = {} {}[{}]\ni: i32 = narrow n\ni = and i, 3\nstore array, i, a\nt: {} = load array, 1\n",
                      maker, nameOf(lane_), count + 2, nameOf(type_));
      add(type_, "sub b, t", before);
    }
  }

  Type type_;
  Type lane_;
  Cpu level_;
  Random& random_;
  std::vector<Case> cases_;
};

// Each case is there four times: plain; with everything spilled, and the result taken over by the interpreter; with a
// constant operand; and folded.
std::string programOf(Type type, Cpu level, Random& random) {
  const Type lane = isMask(type) ? Type::I32 : laneTypeOf(type);
  const std::string parameters = fmt::format("a: {0}, b: {0}, x: {1}, n: i64", nameOf(type), nameOf(lane));
  std::string text = fmt::format("options cpu=v{}\nfunc rest() noinline {{\n}}\n", 2 + static_cast<int>(level));
  const auto arguments = [&] {
    const std::vector<std::string> texts = {edgeLiteral(type, random), edgeLiteral(type, random),
                                            edgeLiteral(lane, random), edgeLiteral(Type::I64, random)};
    return fmt::format("{}", fmt::join(texts, ", "));
  };
  size_t number = 0;
  const Cases cases(type, level, random);
  for (const Case& each : cases.all()) {
    const auto addFunction = [&](const std::string& before, const std::string& after, int testCount) {
      text += fmt::format("func f{}({}) -> {} {{\n{}{}{}ret r\n}}\n", ++number, parameters, nameOf(each.result), before,
                          each.lines, after);
      for (int i = 0; i < testCount; ++i) text += fmt::format("test f{}({})\n", number, arguments());
    };
    const std::string constantB = fmt::format("b = {}\n", edgeLiteral(type, random));
    addFunction("", "", 4);
    addFunction("call rest()\n", "call rest()\nnever = eq n, 12345\nguard never, late\nlate:\n", 1);
    addFunction(constantB, "", 1);
    addFunction(fmt::format("{}a = {}\nn = 5\n", constantB, edgeLiteral(type, random)), "", 1);
  }
  return text;
}

/// By the instruction set that Zydis gives, so that the encoder's own opinion of its forms does not count.
int levelNeededBy(const decode::Decoded& decoded) {
  static constexpr std::pair<std::string_view, int> kSets[] = {
      {"I86", 2},  {"I186", 2}, {"I386", 2}, {"LONGMODE", 2}, {"CMOV", 2}, {"FAT_NOP", 2}, {"POPCNT", 2},
      {"SSE", 2},  {"SSE2", 2}, {"SSE3", 2}, {"SSSE3", 2},    {"SSE4", 2}, {"SSE42", 2},   {"AVX", 3},
      {"AVX2", 3}, {"BMI1", 3}, {"BMI2", 3}, {"LZCNT", 3},    {"FMA", 3},  {"I486REAL", 2}};
  const std::string_view set = ZydisISASetGetString(decoded.info.meta.isa_set);
  for (const auto& [name, level] : kSets) {
    if (set == name) return level;
  }
  return set.starts_with("AVX512F_") || set.starts_with("AVX512BW_") || set.starts_with("AVX512DQ_") ? 4 : 5;
}

void expectWithinLevel(const Compilation& compilation) {
  const int level = 2 + static_cast<int>(compilation.options().cpu);
  for (const FunctionId id : compilation.functionsToShow()) {
    const object::Function& machine = compilation.function(id);
    for (const uint32_t offset : machine.instructionOffsets) {
      const decode::Decoded decoded = decode::decodeFirst(std::span(machine.code).subspan(offset)).value();
      ASSERT_LE(levelNeededBy(decoded), level)
          << decoded.mnemonic() << " is of " << ZydisISASetGetString(decoded.info.meta.isa_set);
    }
  }
}

class VectorMatrix : public testing::TestWithParam<std::tuple<Cpu, Engine>> {
 protected:
  void expectAgreement(Engine engine, const std::string& text) {
    const auto compilation = compile(text);
    ASSERT_TRUE(compilation->ok());
    if (engine == Engine::Stepper) expectWithinLevel(*compilation);
    for (const claims::Test& test : compilation->claims().tests) {
      const Call call = test.call;
      const auto context = [&] {
        return describe(*compilation, call) + "\n" +
               textOf(render::View::Source, *compilation, test.call.function, decode::Syntax::Intel, text);
      };
      ASSERT_EQ(behaviourOf(engine, compilation, call), behaviourOf(Engine::Interpreter, compilation, call))
          << context();
    }
  }
};

TEST_P(VectorMatrix, AgreesWithTheInterpreterAndKeepsToItsLevel) {
  const auto [level, engine] = GetParam();
  if (const auto reason = hardware::whyUnavailable(level); reason && engine == Engine::Native) GTEST_SKIP() << *reason;
  Random random(GTEST_FLAG_GET(random_seed) + static_cast<int>(engine));
  for (const Type type : kTypesThat<isVectorOrMask>) {
    if (levelOf(type) <= level) expectAgreement(engine, programOf(type, level, random));
  }
}

INSTANTIATE_TEST_SUITE_P(Level, VectorMatrix,
                         testing::Combine(testing::Values(Cpu::V2, Cpu::V3, Cpu::V4),
                                          testing::Values(Engine::Stepper, Engine::Native)));

TEST(VectorLevels, AreToldApart) {
  const auto levelOfBytes = [](const std::vector<uint8_t>& bytes) {
    return levelNeededBy(decode::decodeFirst(bytes).value());
  };
  EXPECT_EQ(levelOfBytes({0x66, 0x0f, 0xfe, 0xc1}), 2);              // paddd
  EXPECT_EQ(levelOfBytes({0xc5, 0xf9, 0xfe, 0xc1}), 3);              // the same with VEX
  EXPECT_EQ(levelOfBytes({0x62, 0xf1, 0x7d, 0x08, 0xfe, 0xc1}), 4);  // and with EVEX
  EXPECT_EQ(levelOfBytes({0x62, 0xf2, 0x7d, 0x48, 0x8d, 0xc1}), 5);  // vpermb
}

}  // namespace
}  // namespace spillway
