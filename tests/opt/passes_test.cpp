#include "core/opt/passes.h"

#include <regex>

#include <gmock/gmock.h>

#include "core/base/bits.h"
#include "core/interp/arithmetic.h"
#include "core/ir/literal.h"
#include "core/opt/evaluate.h"
#include "core/render/views.h"
#include "tests/support/compile.h"

namespace spillway::opt {
namespace {

/// The optimised body, without the numbers and types that the printer adds, and with `;` between lines.
std::string optimised(const std::string& body) {
  const auto compilation = testing_support::compile("func f(a: i32, b: i32, x: f64) -> i32 {\n" +
                                                    std::regex_replace(body, std::regex("; "), "\n") + "\n}");
  const std::string text = std::regex_replace(textOf(render::View::Opt, *compilation, FunctionId{0}),
                                              std::regex(R"(^.*\n *|\n\}\n$|\.\d+|: [if]\d+)"), "");
  return std::regex_replace(text, std::regex("\n *"), "; ");
}

TEST(Fold, ComputesConstantsAndAppliesIdentities) {
  EXPECT_EQ(optimised("c = mul 6, 7; d = c; ret d"), "ret 42");
  EXPECT_EQ(optimised("c = mul 1, a; c = or c, 0; c = shl c, 32; c = not c; c = not c; ret c"), "ret a");
  EXPECT_EQ(optimised("c = add 5, a; c = sub c, 2; ret c"), "c = add a, 3; ret c");
  EXPECT_EQ(optimised("c = udiv a, 8; c = urem c, 4; ret c"), "c = ushr a, 3; c = and c, 3; ret c");
  EXPECT_EQ(optimised("c = lt a, b; c = eq c, 0; ret c"), "c = ge a, b; ret c");
  EXPECT_EQ(optimised("w: i64 = sext a; c: i32 = narrow w; ret c"), "ret a");
}

TEST(Fold, LeavesAloneWhatNanOrATrapWouldChange) {
  EXPECT_EQ(optimised("c = eq x, x; ret c"), "c = eq x, x; ret c");
  EXPECT_EQ(optimised("c = lt x, 0; c = eq c, 0; ret c"), "c = lt x, 0; c = eq c, 0; ret c");
  EXPECT_EQ(optimised("c = div a, a; ret c"), "c = div a, a; ret c");
  EXPECT_EQ(optimised("c = div 1, 0; ret c"), "c = div 1, 0; ret c");
}

TEST(Fold, FollowsDecidedBranchesThroughPhis) {
  EXPECT_EQ(
      optimised("br 0, p, q; p:; a = 1; jump r; q:; a = 2; r:; switch a, p2, [p2, p2, q2]; p2:; trap; q2:; ret a"),
      "ret 2");
  EXPECT_EQ(optimised("c = 7; loop:; br 1, done, more; more:; c = 8; jump loop; done:; c = add c, 1; ret c"), "ret 8");
}

TEST(ValueNumbering, SharesWhatDominates) {
  EXPECT_EQ(optimised("c = mul a, b; d = mul b, a; e = sub c, d; ret e"), "ret 0");
  EXPECT_EQ(optimised("br a, p, q; p:; c = mul a, b; ret c; q:; d = mul a, b; ret d"),
            "br a, p, q; p:; c = mul a, b; ret c; q:; d = mul a, b; ret d");
}

TEST(DeadCode, KeepsOnlyEffects) {
  EXPECT_EQ(optimised("c = div a, 3; d = div a, b; ret 0"), "d = div a, b; ret 0");
  EXPECT_EQ(optimised("s = slot i8[2]; c = load s, 1; d = load s, 2; ret 0"), "s = slot i8[2]; d = load s, 2; ret 0");
  EXPECT_EQ(optimised("loop:; a = add a, 1; jump loop"), "jump loop; loop:; jump loop");
}

std::vector<uint64_t> edgesOf(Type type) {
  const uint64_t sign = signBit(widthOf(type));
  if (isInteger(type)) return {0, 1, 2, 9, widthOf(type), sign - 1, sign, sign + 1, lowMask(widthOf(type))};
  std::vector<uint64_t> edges;
  for (const char* text : {"0", "0.5", "2.5", "3", "1e-45", "0x1p31", "0x1p32", "0x1p63", "0x1p64", "inf", "nan"}) {
    edges.insert(edges.end(), {*parseLiteral(text, type), *parseLiteral(text, type) | sign});
  }
  return edges;
}

void expectSameAsInterpreter(Op op, Type from, Type to) {
  for (const uint64_t a : edgesOf(from)) {
    for (const uint64_t b : edgesOf(from)) {
      if (isDivision(op) && isInteger(from) && b == 0) continue;
      const uint64_t expected = interp::compute(op, from, to, a, b, a);
      const bool keepsBits = op == Op::Neg || op == Op::Abs || op == Op::Copysign || op == Op::Bitcast;
      ASSERT_EQ(evaluate(op, from, to, a, b, a), isNan(expected, to) && !keepsBits ? canonicalNan(to) : expected)
          << nameOf(op) << " " << a << " " << b;
    }
  }
}

TEST(Evaluate, AgreesWithTheInterpreterAndMakesOneNan) {
  for (const Op op : kOpsThat<isArithmetic>) {
    const OpInfo& info = infoOf(op);
    if (!hasName(op) || info.signature == Signature::Special || op == Op::Select) continue;
    for (const Type from : kTypesThat<isScalar>) {
      for (const Type to : kTypesThat<isScalar>) {
        const bool exists = info.signature == Signature::Conversion ? converts(op, from, to)
                                                                    : to == (givesTruth(op) ? Type::I32 : from);
        if (exists && contains(info.domain, from)) expectSameAsInterpreter(op, from, to);
      }
    }
  }
}

}  // namespace
}  // namespace spillway::opt
