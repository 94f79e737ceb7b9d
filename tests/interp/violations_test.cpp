// Each kind of undefined behaviour, and what the student is told. A program's first line is the one after R"(.

#include <string>

#include <gmock/gmock.h>

#include "tests/support/compile.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

/// The message with which `f()` is stopped on the interpreter, or else how it ends.
std::string accusationOf(const std::string& text) {
  const auto compilation = testing_support::compile(text.substr(1));
  const Call call = *parseCall(*compilation, "f", {});
  const Outcome outcome = testing_support::runToEnd(Engine::Interpreter, compilation, call);
  if (outcome.status != Status::Trapped || outcome.trap != Trap::Undefined)
    return describe(*compilation, call, outcome);
  EXPECT_THAT(outcome.message.substr(0, 32), HasSubstr("line " + std::to_string(outcome.line.number())));
  return outcome.message;
}

/// The same for the body of a function `f() -> i32` whose header is line 1. Anything else comes after it.
std::string accusationOfBody(const std::string& body, const std::string& rest = "") {
  return accusationOf("\nfunc f() -> i32 {\n" + body + "\nret 0\n}\n" + rest);
}

TEST(Violation, Overruns) {
  EXPECT_EQ(accusationOfBody("p = call malloc(10)\n write (offset p, 8), 5"),
            "line 3 writes past the end of a block (10 bytes, made by malloc on line 2): 4 bytes at offset 8");
  EXPECT_EQ(accusationOfBody("a = slot i32[2]\n x: i8 = read (offset (addr a), -1)"),
            "line 3 reads before the start of the slot 'a' of 'f' (8 bytes, made on line 2): 1 byte at offset -1");
  EXPECT_EQ(accusationOfBody("x: i32x4 = read (addr d)", "data d: i32[3]"),
            "line 2 reads past the end of the data 'd' (12 bytes, declared on line 5): 16 bytes at offset 0");
  EXPECT_EQ(accusationOfBody("n = 3\n a = slot i8[n]\n fill (addr a), 0, 4"),
            "line 4 writes past the end of the slot 'a' of 'f' (3 bytes, made on line 3): 4 bytes at offset 0");
  EXPECT_THAT(accusationOfBody("a = slot i8[4]\n copy (addr a), \"abc\", (i64: -1)"),
              HasSubstr("reads past the end of a string (4 bytes"));
  EXPECT_THAT(accusationOfBody("a = slot i8[4]\n call strcpy((addr a), \"four\")"),
              HasSubstr("strcpy on line 3 writes past the end of the slot 'a' of 'f' (4 bytes, made on line 2)"));
  EXPECT_THAT(accusationOfBody("a = slot i8[4]\n fill (addr a), 'x', 4\n call strlen((addr a))"),
              HasSubstr("strlen on line 4 reads past the end of the slot 'a'"));
}

TEST(Violation, PointersStayTheirObjects) {
  const std::string two = "p = call calloc(1, 8)\n q = call calloc(1, 8)\n";
  const std::string intoOther = two + "r = offset p, (sub (i64: bitcast q), (i64: bitcast p))\n";
  EXPECT_THAT(accusationOfBody(intoOther + "write r, 1"), HasSubstr("of a block (8 bytes, made by calloc on line 2)"));
  EXPECT_THAT(accusationOfBody(intoOther + "call strlen(r)"), HasSubstr("made by calloc on line 2"));
  EXPECT_THAT(accusationOfBody(two + "write (offset p, (i64: 0x100000000)), 1"), HasSubstr("at offset 4294967296"));
  EXPECT_THAT(accusationOfBody(two + "i: i64 = bitcast p\n write (ptr: bitcast (add i, 8)), 1"),
              HasSubstr("past the end of a block (8 bytes, made by calloc on line 2)"));
}

TEST(Violation, NullAndWildPointers) {
  EXPECT_EQ(accusationOfBody("p: ptr = null\n x: i32 = read p"), "line 3 reads through 'p', which is null");
  EXPECT_EQ(accusationOfBody("p: ptr = null\n write (offset p, 8), 1"), "line 3 writes through a null pointer plus 8");
  EXPECT_EQ(accusationOfBody("p: ptr = bitcast (i64: 0x6161616161616161)\n write p, 1"),
            "line 3 writes through 'p' (0x6161616161616161), which points at nothing");
  EXPECT_EQ(accusationOfBody("call puts(null)"), "puts on line 2 reads through a null pointer");
}

TEST(Violation, DeadObjects) {
  EXPECT_EQ(accusationOfBody("p = call malloc(4)\n call free(p)\n call malloc(4)\n x: i32 = read p"),
            "line 5 reads a block (4 bytes, made by malloc on line 2), which was freed on line 3");
  EXPECT_EQ(accusationOfBody("p = call malloc(4)\n call realloc(p, 2)\n write p, (i8: 1)"),
            "line 4 writes to a block (4 bytes, made by malloc on line 2), which was freed by realloc on line 3");
  EXPECT_EQ(accusationOfBody("p: ptr = null\nloop:\n a = slot i32\n br (ne p, null), use\n p = addr a\n release a\n "
                             "jump loop\nuse:\n write p, 1"),
            "line 10 writes to the slot 'a' of 'f' (4 bytes, made on line 4), which was released on line 7");
  EXPECT_EQ(accusationOfBody("n = 1\n a = slot i32[n]\n b = slot i32[n]\n release a\n store b, 0, 1"),
            "line 6 writes to the slot 'b' of 'f' (4 bytes, made on line 4), which was released on line 5");
  EXPECT_THAT(accusationOfBody("n = 1\n a = slot i32[n]\n release a\n release a"),
              HasSubstr("already released on line 4"));
  EXPECT_EQ(
      accusationOfBody("write (call g()), 1", "func g() -> ptr {\n a = slot i32\n ret (addr a)\n}"),
      "line 2 writes to the slot 'a' of 'g' (4 bytes, made on line 6), after that function has returned on line 7");
  EXPECT_THAT(
      accusationOfBody("call g()", "func g() {\n a = slot i32\n tail h((addr a))\n}\nfunc h(p: ptr) {\n write p, 1\n}"),
      HasSubstr("after a tail call has left that function on line 7"));
  EXPECT_THAT(accusationOf(R"(
class E { code: i32 }
data kept: ptr
func g() {
  a = slot i32
  write (addr kept), (addr a)
  throw (new E)
}
func f() {
  call g() catch caught
  ret
caught(e: E):
  write (ptr: read (addr kept)), 1
})"),
              HasSubstr("after a throw has left that function on line 6"));
}

TEST(Violation, LongAfterwards) {
  const auto usingBlock = [](const std::string& number) {
    return accusationOfBody(
        "i = 0\n kept: ptr = null\nloop:\n p = call malloc(4)\n call free(p)\n kept = select (eq i, " + number +
        "), p, kept\n i = add i, 1\n br (lt i, 40000), loop\n write kept, 1");
  };
  EXPECT_THAT(usingBlock("0"), HasSubstr("made by malloc on line 5), which was freed on line 6"));
  EXPECT_THAT(usingBlock("1000"), HasSubstr("a block that was freed long ago"));
}

TEST(Violation, BadFrees) {
  EXPECT_EQ(accusationOfBody("p = call malloc(4)\n call free(p)\n call free(p)"),
            "free on line 4 frees a block (4 bytes, made by malloc on line 2), which was already freed on line 3");
  EXPECT_EQ(accusationOfBody("p = call malloc(4)\n call free((offset p, 1))"),
            "free on line 3 frees offset 1 of a block (4 bytes, made by malloc on line 2), but only a block's start "
            "can be freed");
  EXPECT_EQ(accusationOfBody("a = slot i64\n call realloc((addr a), 16)"),
            "realloc on line 3 frees the slot 'a' of 'f' (8 bytes, made on line 2), which did not come from malloc");
}

TEST(Violation, ConstantsAndCode) {
  EXPECT_EQ(accusationOfBody("write (addr c), 1", "const c: i32 = 5"),
            "line 2 writes to the constant 'c' (4 bytes, declared on line 5), which cannot be changed");
  EXPECT_THAT(accusationOfBody("call strcpy(\"abc\", \"x\")"), HasSubstr("strcpy on line 2 writes to a string"));
  EXPECT_EQ(accusationOfBody("x: i8 = read (addr f)"), "line 2 reads the function 'f', which is not data");
}

TEST(Violation, Calls) {
  const std::string g = "func g(x: i32) -> i32 {\n ret x\n}";
  EXPECT_EQ(accusationOfBody("p = addr g\n y: i32 = call *p((i64: 1))", g),
            "line 3 calls the function 'g' as (i64) -> i32, but it is (i32) -> i32");
  EXPECT_THAT(accusationOfBody("p = addr g\n y: f64 = call *p(1)", g), HasSubstr("as (i32) -> f64, but"));
  EXPECT_THAT(accusationOfBody("p = addr g\n tail *p(1, 2)", g), HasSubstr("as (i32, i32) -> i32, but"));
  EXPECT_THAT(accusationOfBody("p = addr printf\n call *p(\"x\")"),
              HasSubstr("the library's function 'printf' as (ptr), but it is (ptr, ...) -> i32"));
  EXPECT_EQ(accusationOfBody("p = offset (addr g), 1\n call *p(1)", g),
            "line 3 calls offset 1 of the function 'g', which is not a function");
  EXPECT_THAT(accusationOfBody("a = slot i8[4]\n p = addr a\n call *p()"), HasSubstr("which is not a function"));
  EXPECT_EQ(accusationOfBody("p: ptr = null\n call *p()"), "line 3 calls 'p', which is null");
  EXPECT_EQ(accusationOfBody("a = slot i32[2]\n call qsort((addr a), 2, 4, (addr g))", g),
            "qsort on line 3 calls the function 'g' as (ptr, ptr) -> i32, but it is (i32) -> i32");
}

TEST(Violation, FurtherArguments) {
  const auto taking = [](const std::string& body) {
    return accusationOfBody("call g(0, 5)",
                            "func g(n: i32, ...) {\n list = slot i64[3]\n p = addr list\n" + body + "\n}");
  };
  EXPECT_EQ(
      taking("va_start p\n x: f64 = va_arg p"),
      "line 9 takes number 1 of the further arguments of 'g' (called on line 2) as f64, but it was passed as i32");
  EXPECT_EQ(taking("va_start p\n x: i32 = va_arg p\n x = va_arg p"),
            "line 10 takes more than the further arguments of 'g' (called on line 2): the call passed 1");
  EXPECT_THAT(taking("x: i32 = va_arg p"), HasSubstr("a va_list that va_start has not filled"));
  EXPECT_THAT(taking("va_start p\n call vprintf(\"%d\", p)\n call vprintf(\"%d\", p)"), HasSubstr("has used up"));
  EXPECT_THAT(taking("va_start (offset p, 8)"), HasSubstr("writes past the end of the slot 'list'"));
  EXPECT_THAT(accusationOfBody("list = slot i64[3]\n call g((addr list), 5)\n x: i32 = va_arg (addr list)",
                               "func g(p: ptr, ...) {\n va_start p\n}"),
              HasSubstr("after that function has returned"));
  EXPECT_THAT(accusationOfBody("call printf(\"%s\", 5)"), MatchesRegex("on line 2, printf.*%s.*i32.*"));
  EXPECT_THAT(accusationOfBody("call printf(\"%d %d\", 5)"), MatchesRegex("on line 2, printf.*%d.*"));
}

TEST(Violation, AWin64ListIsOneWord) {
  const auto printing = [](const std::string& argument) {
    return accusationOfBody(
        "call g(\"%d\", 5)",
        "func g(format: ptr, ...) {\n list = slot ptr\n va_start (addr list)\n call vprintf(format, " + argument +
            ")\n}\noptions abi=win64");
  };
  EXPECT_EQ(printing("(addr list)"), "returned 0");
  EXPECT_THAT(printing("(load list, 0)"), HasSubstr("vprintf on line 8"));
}

TEST(Violation, Overlap) {
  EXPECT_EQ(accusationOfBody("a = slot i8[8]\n p = addr a\n copy (offset p, 2), p, 4"),
            "line 4 copies 4 bytes from offset 0 to offset 2 of the slot 'a' of 'f' (8 bytes, made on line 2), and the "
            "two overlap; memmove allows that");
  EXPECT_THAT(accusationOfBody("a = slot i8[8]\n p = addr a\n call memcpy((offset p, 2), p, 4)"), HasSubstr("overlap"));
}

TEST(Violation, WhatAnUnsetValueMayNotDecide) {
  const auto with = [](const std::string& use) { return accusationOfBody("x: i32 = unset\n" + use); };
  EXPECT_EQ(with("br x, a\na:"), "line 3 branches on 'x', which was left unset on line 2");
  EXPECT_EQ(with("y = add x, 1\n br (eq y, 12345), a\na:"),
            "line 4 branches on a value that was never set: it comes from 'x', left unset on line 2");
  EXPECT_THAT(with("switch x, a, [7: b]\na:\nb:"), HasSubstr("branches on 'x'"));
  EXPECT_THAT(with("guard x, a\na:"), HasSubstr("branches on 'x'"));
  EXPECT_THAT(with("y = div 5, x"), HasSubstr("divides by 'x'"));
  EXPECT_THAT(with("print x"), HasSubstr("prints 'x'"));
  EXPECT_THAT(with("br 0, a\n ret x\na:"), HasSubstr("ends the run by returning 'x'"));
  EXPECT_THAT(with("a = slot i32[2]\n y = load a, (and x, 1)"), HasSubstr("indexes with a value"));
  EXPECT_THAT(with("a = slot i32[x]"), HasSubstr("takes a length from 'x'"));
  EXPECT_THAT(with("a = new i32[x]"), HasSubstr("takes a length from 'x'"));
  EXPECT_THAT(with("a = slot i32[2]\n fill (addr a), 0, x"), HasSubstr("takes a length from 'x'"));
  EXPECT_EQ(with("a = slot i32[2]\n p = offset (addr a), (and x, 4)\n write p, 1"),
            "line 5 writes through 'p', whose value was never set: it comes from 'x', left unset on line 2");
  EXPECT_EQ(
      with("call printf(\"%d\", x)"),
      "printf on line 3 is given a value that was never set, as argument 2: it comes from 'x', left unset on line 2");
  EXPECT_EQ(accusationOfBody("p = call malloc(4)\n write p, (i8: 'a')\n call puts(p)"),
            "puts on line 4 reads byte 1 of a block (4 bytes, made by malloc on line 2), which was never set");
  EXPECT_EQ(accusationOfBody("p: ptr = unset\n call *p()"), "line 3 calls 'p', which was left unset on line 2");
}

TEST(Violation, UnsetAnswers) {
  EXPECT_EQ(accusationOf("\nfunc f() -> i32[] {\n a = new i32[2]\n x: i32 = unset\n store a, 1, x\n ret a\n}"),
            "line 5 ends the run by returning an array whose element 1 was never set: it comes from 'x', left unset on "
            "line 3");
  EXPECT_THAT(accusationOfBody("a = slot i32[2]\n call qsort((addr a), 2, 4, (addr g))",
                               "func g(a: ptr, b: ptr) -> i32 {\n ret (i32: unset)\n}"),
              HasSubstr("line 7 answers a comparison with a value that was never set"));
}

// Such a frame keeps only what is live while it waits for a call.
TEST(Violation, InAFrameWithThousandsOfVariables) {
  std::string body;
  for (int i = 0; i < 2100; ++i) body += "v" + std::to_string(i) + " = 1\n";
  body += "x: i32 = unset\n a = slot i8[3]\n call qsort((addr a), 3, 1, (addr g))\n print (load a, 2), x";
  EXPECT_EQ(accusationOfBody(body, "func g(a: ptr, b: ptr) -> i32 {\n y: i32 = unset\n ret 1\n}"),
            "line 2105 prints 'x', which was left unset on line 2102");
}

TEST(Violation, UnsetBitsAreFollowed) {
  const std::string source = "it comes from the slot 'u', made on line 2";
  const auto printing = [](const std::string& steps, const std::string& rest = "") {
    return accusationOfBody("u = slot i32[4] unset\n x = load u, 0\n" + steps + "\n print y", rest);
  };
  EXPECT_THAT(printing("y = and (rotl (and x, 1), 9), 512"), HasSubstr(source));
  EXPECT_THAT(printing("y = ushr (i64: sext (shl x, 31)), 63"), HasSubstr(source));
  EXPECT_THAT(printing("y = select x, 1, 2"), HasSubstr(source));
  EXPECT_THAT(printing("y = mul (f64: itof x), 2.0"), HasSubstr(source));
  EXPECT_THAT(printing("v: i32x4 = splat 1\n y = extract (add (insert v, 2, x), v), 2"), HasSubstr(source));
  EXPECT_THAT(printing("jump a(1, x)\na(z: i32, y: i32):"), HasSubstr(source));
  EXPECT_THAT(printing("y = call g(x)", "func g(a: i32) -> i32 {\n ret a\n}"), HasSubstr(source));
  EXPECT_THAT(printing("y = call g(0, x)",
                       "func g(a: i32, ...) -> i32 {\n l = slot i64[3]\n va_start (addr l)\n"
                       "ret (i32: va_arg (addr l))\n}"),
              HasSubstr(source));
  EXPECT_THAT(printing("r = call g((addr u))\n y: i32 = read (addr r)",
                       "struct S { a: i32 }\nfunc g(s: S) -> S {\n ret (addr s)\n}"),
              HasSubstr(source));
  EXPECT_THAT(printing("p = call calloc(1, 4)\n copy p, (addr u), 4\n y: i32 = read (call realloc(p, 64))"),
              HasSubstr(source));
  EXPECT_THAT(
      printing("dead = new C\n o = new C\n set o, v, x\n collect\n collect\n y = get o, v", "class C { v: i32 }"),
      HasSubstr(source));
  EXPECT_THAT(printing("a = new i32[3]\n store a, 2, x\n collect\n y = load a, 2"), HasSubstr(source));
  EXPECT_THAT(accusationOfBody("n = 0\nloop:\n u = slot i32 unset\n br n, use\n store u, 0, 1\n n = 1\n jump "
                               "loop\nuse:\n print (load u, 0)"),
              HasSubstr("the slot 'u', made on line 4"));
  EXPECT_THAT(printing("p = call realloc((call calloc(1, 4)), 8)\n y: i64 = read p"),
              HasSubstr("it comes from a block that was allocated on line 4"));
}

}  // namespace
}  // namespace spillway
