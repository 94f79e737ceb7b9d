#include <gmock/gmock.h>

#include "core/ir/vector_literal.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using namespace testing_support;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(VectorDiagnostics, SayWhatIsWrongAndWhere) {
  const std::pair<std::string, std::string> cases[] = {
      {"r = add v, 1", "3:12: an i32x4 is needed here"},
      {"r = add v, x", "3:12: 'x' is i32, but the other operand is i32x4"},
      {"r = add v, [1, 2, 3]", "3:12: this has 3 lanes, but an i32x4 has 4"},
      {"r = add v, [1, 2, 3.5, 4]", "3:19: '3.5' is a float"},
      {"r = add v, [1, x, 3, 4]", "3:16: expected a number"},
      {"r = add x, [1, 2]", "3:12: '[1, 2]' is a vector, but an i32 is needed"},
      {"r = [1, 2, 3, 4]", "3:5: nothing gives this vector a type"},
      {"r = div v, v", "3:5: 'div' does not work on i32x4"},
      {"r = floor w", "3:5: 'floor' does not work on f32x16"},
      {"r = ult w, w", "3:5: 'ult' does not work on f32x16"},
      {"r = add m, m", "3:5: 'add' does not work on m8"},
      {"r = eq m, m", "3:5: 'eq' does not work on m8"},
      {"r = shl v, v", "3:12: 'v' is i32x4, but a count must be an integer"},
      {"r: m8 = lt w, w", "3:1: m8 has too few bits for the 16 lanes of f32x16"},
      {"r: i32 = lt v, v", "3:1: 'r' is i32, but this gives i32x4"},
      {"r = select m, w, w", "3:12: 'm' is m8, which cannot choose between two f32x16"},
      {"r = select v, w, w", "3:12: 'v' is i32x4, which cannot choose"},
      {"r = select v, x, x", "3:12: 'v' is i32x4, but a condition must be an integer"},
      {"r = splat x", "3:1: nothing gives 'r' a type"},
      {"r: i8x16 = splat x", "3:18: 'x' is i32, but a lane is i8"},
      {"r = extract v, 4", "3:16: i32x4 has no lane '4'"},
      {"r = extract v, -1", "3:16: i32x4 has no lane '-1'"},
      {"r = extract v, x", "3:16: a lane's number must be a literal"},
      {"r = extract x, 0", "3:13: 'extract' works on a vector"},
      {"r = shuffle v, [0, 1, 4, 3]", "3:23: i32x4 has no lane '4'"},
      {"r = shuffle w, w", "3:16: 'w' is f32x16, but the vector of lane numbers is i32x16"},
      {"r: f32x16 = itof v", "3:13: 'itof' cannot turn i32x4 into f32x16"},
      {"r: i64x4 = narrow_sat v", "3:12: 'narrow_sat' cannot turn i32x4 into i64x4"},
      {"r = signs x", "3:11: 'signs' works on a vector, which 'x' is not"},
      {"r = signs [1, 2]", "3:11: nothing gives this vector a type"},
      {"r = concat w, w", "3:5: 'concat' does not work on f32x16"},
      {"r = concat v, w", "3:15: 'w' is f32x16, but the other operand is i32x4"},
      {"r: i32x4 = low_half v", "3:1: 'r' is i32x4, but this gives i32x2"},
      {"r = fma v, v, v", "3:5: 'fma' does not work on i32x4"},
      {"r = add_overflows v, v", "3:5: 'add_overflows' does not work on i32x4"},
      {"r = sum w", "3:9: 'sum' works on a vector of integers"},
      {"r: i64 = bitcast v", "3:10: 'bitcast' cannot turn i32x4 into i64"},
      {"r: f32x4 = load a, 0", "3:1: 'r' is f32x4, but this gives i32"},
      {"store a, 0, w", "3:13: 'w' is f32x16, but the array's element is i32"},
      {"print v", "3:7: 'v' is i32x4, but 'print' takes numbers and strings"},
      {"r: m8 = 256", "3:9: '256' does not fit m8"},
  };
  for (const auto& [line, message] : cases) {
    const std::string text = "options cpu=v4\nfunc f(v: i32x4, w: f32x16, m: m8, x: i32, a: i32[]) {\n" + line + "\n}";
    EXPECT_THAT(diagnosticsOf(text), ElementsAre(StartsWith(message))) << line;
  }
}

TEST(VectorDiagnostics, NameTheOptionThatATypeNeeds) {
  EXPECT_THAT(diagnosticsOf("options cpu=v2\nfunc f(v: i32x8) {}"),
              ElementsAre(StartsWith("2:8: the type i32x8 needs cpu=v3")));
  EXPECT_THAT(diagnosticsOf("func f(v: i32x8, m: m8) {}"), ElementsAre(HasSubstr("'options cpu=v4'")));
  EXPECT_THAT(diagnosticsOf("func f() -> f64x8 {\ntrap\n}"), ElementsAre(HasSubstr("f64x8 needs cpu=v4")));
  EXPECT_THAT(diagnosticsOf("func f(a: f64[]) {\nstore a, 0, [1, 2, 3, 4, 5, 6, 7, 8]\n}"),
              ElementsAre(HasSubstr("cpu=v4")));
  EXPECT_THAT(diagnosticsOf("func f(m: m8) {}\noptions cpu=v4"), ElementsAre());
}

TEST(VectorLiterals, ReadBackAsTheyAreWritten) {
  EXPECT_EQ(valueText(*parseValue("[1,-2, 255 ,0x80]", Type::I8x4), Type::I8x4), "[1, -2, -1, -128]");
  EXPECT_EQ(valueText(*parseValue("[-0, nan]", Type::F64x2), Type::F64x2), "[-0, nan]");
  EXPECT_EQ(valueText(*parseValue("-1", Type::M16), Type::M16), "65535");
  for (const char* wrong : {"", "[", "[]", "[1, 2", "[1, 2,]", "[1 2]", "1", "[1, 2] 3"})
    EXPECT_FALSE(parseValue(wrong, Type::I64x2)) << wrong;
}

TEST(VectorLiterals, MatchByBitsExceptThatAnyNanIsANan) {
  EXPECT_TRUE(isSameValue({0x7ff8'0000'0000'0000, 1}, {0xffff'0000'0000'0001, 1, 99}, Type::F64x2));
  EXPECT_FALSE(isSameValue({0, 0}, {0, signBit(64)}, Type::F64x2));
}

}  // namespace
}  // namespace spillway
