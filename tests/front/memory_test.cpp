#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/front/reading.h"
#include "core/program/declarations.h"
#include "tests/support/compile.h"

/// The text of pointers, data, structs and calls.
namespace spillway {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing_support::diagnosticsOf;

using Refusals = std::vector<std::pair<std::string, std::string>>;

constexpr const char* kItemsOfAllKinds = R"(struct Point { x: f64, y: f64 }
struct Line {
  from: Point, to: Point
  tag: i8[3]
}
struct Word { i: i32 @0, f: f32 @0 } align 8
data origin: Point = {1.0, 2.0}
const table: ptr[] = [
  flip, (offset origin, 8),
  "text\0\xff", null,
]
data mixed: {i8, ptr, i16[2]} align 32 = {'a', table, [1]}
extern func puts(s: ptr) -> i32
func flip(v: Point) -> Point {
  r = slot Point unset
  write r, Point.x, (read v, Point.y)
  write volatile r, Point.y, (read v, Point.x)
  ret r
}
func total(n: i32, ...) -> i32 {
  list = slot i64[3]
  va_start (addr list)
  br (eq n, 0), none
  ret (va_arg (addr list))
none:
  u: i32 = unset
  switch n, none, ['a': none, -5: none]
}
)";

std::shared_ptr<const program::Program> programOf(const std::string& text) {
  return front::read(oneFile(text)).program;
}

void expectRefusalsInBody(const Refusals& rows) {
  for (const auto& [body, message] : rows) {
    const std::string text =
        std::string(kItemsOfAllKinds) + "class C { v: i32 }\nfunc f(p: ptr, n: i32, c: C) {\n" + body + "\n}\n";
    EXPECT_THAT(diagnosticsOf(text), ElementsAre(HasSubstr(message))) << body;
  }
}

TEST(Data, IsLaidOutAsCDoesIt) {
  const auto program = programOf(kItemsOfAllKinds);
  ASSERT_NE(program, nullptr);
  EXPECT_THAT(
      program::declarationsOf(*program),
      ElementsAre("struct Point { at0_0: f64 @0, at8_1: f64 @8 } align 8", HasSubstr("at34_6: i8 @34 } align 8"),
                  "struct Word { at0_0: i32 @0, at0_1: f32 @0 } align 8",
                  R"(data origin: i8[16] align 8 = "\x00\x00\x00\x00\x00\x00\xf0?\x00\x00\x00\x00\x00\x00\x00@")",
                  R"(const table: {ptr @0, ptr @8, ptr @16, i8[8]} align 8 = {flip, (offset origin, 8), .str0, ""})",
                  R"(data mixed: {i8[8], ptr @8, i8[8]} align 32 = {"a", table, "\x01"})",
                  R"(const .str0: i8[7] align 1 = "text\x00\xff")"));
}

TEST(Data, IsPrintedAsTextThatMeansTheSame) {
  const std::vector<std::string> lines = program::declarationsOf(*programOf(kItemsOfAllKinds));
  std::string text = "func flip() {}\n";
  for (const std::string& line : lines) text += line + '\n';
  EXPECT_EQ(program::declarationsOf(*programOf(text)), lines);
}

TEST(Data, HasOneLocatedErrorForEachMistake) {
  const Refusals rows = {
      {"data n = 5", "1:8: expected ':' and a type"},
      {"const n: i32", "1:13: expected '=' and the constant's value"},
      {"data a: i8[2] = [1, 2, 3]", "1:24: there is room for only 2 elements"},
      {"data a: i8[2] = \"abc\"", "this has 3 bytes, but there is room for 2"},
      {"data a: i8[2] = [\n1,\n300,\n4]\nfunc f() {}", "3:1: '300' does not fit i8"},
      {"data p: ptr = nowhere", "1:15: no slot, data or function is called 'nowhere'"},
      {"data p: ptr = 5", "1:15: expected a name, a string or null"},
      {"data f: i32\nfunc f() {}", "1:6: 'f' is also defined on line 2"},
      {"data a: i32 align 3", "an alignment is a power of two"},
      {"data a: i64[2000000000]", "larger than the limit of 256 MiB"},
      {"data a: i8[200000000]\ndata b: i8[200000000]", "2:6: this takes the program past the limit"},
      {"class C { v: i32 }\ndata c: C", "raw memory cannot hold references"},
      {"func f(p: i32*) {}", "a pointer's type is written 'ptr'"},
      {"struct N { next: N }", "a link to one is a 'ptr'"},
      {"struct P { x: i32, x: i32 }", "two fields are called 'x'"},
      {"struct P { x: i32 }\nstruct P { y: i32 }", "2:8: the struct 'P' is already defined"},
      {"struct P { x: i32\nfunc f() {}", "'P' has no closing '}'"},
      {"extern func gone()\nfunc f() {\ncall gone()\n}", "3:6: 'gone' is declared extern, but neither"},
      {"extern func f(n: i64)\nfunc f(n: i32) {}", "line 2 defines 'f' as (i32)"},
      {"extern func malloc(n: i32) -> ptr", "the library's 'malloc' is (i64) -> ptr"},
      {"data a: " + std::string(200, '{') + "i8", "nested at most 100 deep"}};
  for (const auto& [text, message] : rows) EXPECT_THAT(diagnosticsOf(text), ElementsAre(HasSubstr(message))) << text;
}

TEST(Pointers, HaveOneErrorForEachMistake) {
  expectRefusalsInBody({{"x = read p", "nothing gives 'x' a type; state it, as in 'x: i32 = ...'"},
                        {"print (read p)", "state it, as in '(i32: read ...)'"},
                        {"q = add p, 1", "'offset' moves one"},
                        {"q = addr n", "'n' has no address"},
                        {"exp = 1\nq = addr exp", "'exp' has no address"},
                        {"call malloc((sub p, p))", "'offset' moves one"},
                        {"l = slot Line\ncall *p((Point: l))", "'l' is Line, but what is stated is Point"},
                        {"call fopen(p, p)", "it has no files"},
                        {"q = addr c", "the collector moves objects"},
                        {"a = new i32[4]\nq = addr a", "the collector moves objects"},
                        {"x = p.y", "a field is read by 'x = read p, Point.y'"},
                        {"p.y = 1.5", "a field is written by 'write p, Point.y, 1.5'"},
                        {"l = slot Line\nl.tag = 1", "a field is written by 'write l, Line.tag, 1'"},
                        {"origin = 5", "that is written by 'write (addr origin), x'"},
                        {"print p", "'call puts(p)' prints a string"},
                        {"q = call maloc(8)", "did you mean 'malloc'?"},
                        {"q = addr orign", "did you mean 'origin'?"},
                        {"x: f64 = read origin", "it is data: its address is '(addr origin)'"},
                        {"x = read p, Point.z", "no variable is called 'Point.z'"},
                        {"x = read p, Line.from", "this field is a struct"},
                        {"write p, Point.x, n", "'n' is i32, but the field is f64"},
                        {"write p, c", "raw memory cannot hold references"},
                        {"d: C = read p", "raw memory cannot hold references"},
                        {"q: ptr = bitcast c", "a ptr goes to and from i64 alone"},
                        {"call puts(c)", "no ptr can be made to one"},
                        {"d: C = unset", "a reference cannot be unset"},
                        {"release p", "'call free(p)'"},
                        {"br p, l\nl:", "compare it first"},
                        {"x = get p, v", "'x = read p, Point.x'"},
                        {"x = copy n", "a variable's copy is written 'x = y'"},
                        {"x = add n, \"s\"", "is ptr, but the other operand is i32"},
                        {"x = 'é'", "a character is one byte"},
                        {"print 'x'", "a string is written in double quotes"},
                        {"switch n, l, [1: l, 0x1: l]\nl:", "has the key 1 already"},
                        {"x = add n, (mul n)", "'mul' takes 2 operands, not 1"},
                        {"x = add n, (mul n, 2", "expected ')'"},
                        {"call malloc((add n, 1))", "'(add n, 1)' is i32, but the parameter is i64"},
                        {"br (eq y, 0), l\ny = 1\nl:", "'y' may be unassigned here"}});
}

TEST(Data, MayShareItsNameWithAVariableThatIsUsedAsOne) {
  EXPECT_THAT(diagnosticsOf("data n: i32\nfunc f() {\nn: i32 = read (addr n)\nn = add n, 1\nprint n\n}"), IsEmpty());
  EXPECT_THAT(diagnosticsOf("data n: i32\nfunc f(n: i32) {\nn = add n, 1\n}"), IsEmpty());
  EXPECT_THAT(diagnosticsOf("data n: i32\nfunc f() {\nn = add n, 1\n}"),
              testing::Contains(HasSubstr("this assigns a variable called 'n', and not the data")));
}

TEST(Calls, HaveOneErrorForEachMistake) {
  expectRefusalsInBody({{"call p()", "'call *p(...)'"},
                        {"call *n()", "'n' is i32, but a function's address is ptr"},
                        {"x = call *p()", "nothing gives 'x' a type"},
                        {"call origin()", "'origin' is data"},
                        {"call printf()", "takes 1 argument, not 0; more may follow"},
                        {"call printf(p, c)", "'...' takes scalars, pointers and structs"},
                        {"tail total(1)", "'total' gives i32, but 'f' returns nothing"},
                        {"lock c\ntail f(p, n, c)", "returns here with 1 lock held"},
                        {"va_start p", "'f' is not variadic"},
                        {"x: i8 = va_arg p", "the caller has widened it"},
                        {"l = slot Line\ncall flip(l)", "'l' is Line, but the parameter is Point"},
                        {"r = call flip(p)\nr = call flip(p)", "only one line may assign it"},
                        {"r: Point = p", "only a call can give a whole struct"},
                        {"call puts(p) into p", "gives no struct"},
                        {"call *p() into p", "nothing says which struct"}});
}

TEST(NestedOperands, HaveALimit) {
  const auto nested = [](size_t depth) {
    std::string text = "func f(x: i32) -> i32 {\nret ";
    for (size_t i = 0; i < depth; ++i) text += "(neg ";
    return text + "x" + std::string(depth, ')') + "\n}\n";
  };
  EXPECT_THAT(diagnosticsOf(nested(100)), IsEmpty());
  EXPECT_THAT(diagnosticsOf(nested(100'000)), ElementsAre(HasSubstr("nested at most 100 deep")));
}

TEST(NewWords, ReserveNothing) {
  const auto program = programOf(R"(class Ptr { data: i32, struct: i32, const: Ptr }
func malloc(read: i32, ...: i32) -> Ptr {
  data = read
  unset = data
  sizeof = unset
  volatile = add sizeof, ...
  jump tail(volatile)
tail(extern: i32):
  p: Ptr = new Ptr
  set p, data, extern
  ret p
}
func f() -> i32 {
  p = call malloc(1, 2)
  addr = get p, data
  ret addr
})");
  ASSERT_NE(program, nullptr);
  EXPECT_TRUE(isClass(program->functions[FunctionId{0}].resultType));
  EXPECT_EQ(program->functions[FunctionId{1}].statements[0].op, Op::Call);
}

TEST(NewWords, GiveAProgramOrAnErrorHoweverTheyAreDamaged) {
  const std::string whole = std::string(kItemsOfAllKinds) + R"(func f(p: ptr, n: i8) -> f64 {
  a = slot i32[n] align 16
  q = call flip((addr origin))
  z: Point = call *(addr flip)((Point: p))
  call *p("%d", ..., (call total(2, n)), (ptr: q)) into (Point: z)
  copy p, q, (sizeof Line)
  release a
  br (i8: read p), l((add 1, 2))
  tail f(p, (narrow (i32: 5)))
l(k: i64):
  ret (read (call flip(q)), Point.y)
})";
  ASSERT_NE(programOf(whole), nullptr);
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    std::string text = whole;
    for (uint32_t count = random.between(1, 2); count > 0; --count) {
      const std::string piece = text.substr(random.below(text.size()), random.below(12));
      const size_t at = random.below(text.size());
      text.replace(at, random.below(8), piece);
    }
    const front::Reading reading = front::read(oneFile(text));
    ASSERT_NE(reading.program != nullptr, reading.hasErrors()) << text;
  }
}

TEST(Upstream, LastsFromItsCommentToTheNext) {
  const auto program = programOf(
      "func f() {\n;@ a.toy:12\nprint \";@ b:1\"\n;@ just a note\nprint 2 ;@ C:\\my dir\\b.c:7:3 x = y\n;@\nprint "
      "3\n}\n");
  EXPECT_EQ(program->describeLine(1), "line 1");
  EXPECT_EQ(program->describeLine(3), "line 3 (a.toy:12)");
  EXPECT_EQ(program->describeLine(4), "line 4 (a.toy:12)");
  EXPECT_EQ(program->describeLine(5), "line 5 (C:\\my dir\\b.c:7)");
  EXPECT_EQ(program->describeLine(7), "line 7");
}

}  // namespace
}  // namespace spillway
