#include "core/claims/verdict.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/ir/literal.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

/// Whether each text is found in the listing of `f`, by `contains` and by `lacks`.
void expectFound(const std::string& program, bool isFound, std::initializer_list<const char*> texts) {
  for (const char* text : texts) {
    const auto compilation = testing_support::compile(
        fmt::format("{0}expect f contains {1}\nexpect f lacks {1}\n", program, stringLiteral(text)));
    ASSERT_TRUE(compilation->ok());
    const auto holds = [&](size_t claim) {
      return judge(*compilation, compilation->claims().expectations[claim]).is == Verdict::Is::Passed;
    };
    EXPECT_TRUE(holds(0) == isFound && holds(1) != isFound) << text << "\n"
                                                            << compilation->intelListingOf(FunctionId{0});
  }
}

const std::string kChoice =
    "func f(a: i32, x: i32) -> i32 {\n c = eq a, x\n br c, y, n\ny:\n ret 112\nn:\n a = mul a, x\n ret a\n}\n";

TEST(ListingClaims, MindNeitherAliasesBasesSpacesNorCase) {
  expectFound(kChoice, true,
              {"jnz",
               "jne",
               "JNE",
               "j",
               "mov eax, 112",
               "mov eax, 0x70",
               "MOV EAX,70H",
               "mov eax, 0x0070",
               "mov eax, 0x",
               "cmp edi,esi",
               "cmp\tedi ,  esi",
               "cmp\u00a0edi",
               "IMUL",
               "imull",
               "mul",
               "cmpl edi",
               "retq",
               "112\nret",
               "\ncmp",
               "eax, 112\n"});
  expectFound(kChoice, false,
              {"je", "jz", "jna", "mov eax, 7", "mov eax, 0x7", "mov eax, -112", "imulq", "cmp esi, edi",
               "mov eax, 112\nimul"});
}

TEST(ListingClaims, TellConditionsApartThoughOneNameBeginsAnother) {
  const std::string program = "func f(a: i32, b: i32) -> i32 {\n c = gt a, b\n ret c\n}\n";
  expectFound(program, true, {"setg", "setnle", "set", "setn"});
  expectFound(program, false, {"setge", "setnl", "seta"});
}

TEST(ListingClaims, ReadNumbersAddressesAndSizesAsOtherToolsWriteThem) {
  const std::string program =
      "func f(i: i32, x: i8) -> i32 {\n a = slot i32[4]\n store a, i, -1\n y: i32 = zext x\n store a, 1, y\n r = load "
      "a, i\n ret r\n}\n";
  expectFound(program, true,
              {", -1", ", 0xffffffff", ", 4294967295", "mov [rsp + rax*4 + 8]", "DWORD PTR [rsp+rdi*4",
               "mov eax, dword ptr [rsp", "mov eax, dword [rsp", "movzbl", "movl"});
  expectFound(program, false, {", 0xff\n", ", 1\n", "mov eax, qword ptr [rsp", "movzwl", "[rsp+rdi*8"});
}

TEST(ListingClaims, FindPartsOfWordsAtTheirEnds) {
  const std::string program = "func f(x: f32, y: f32) -> f32 {\n x = add x, y\n ret x\n}\n";
  expectFound(program, true, {"addss", "add", "ss", "ss xmm0, xmm", "xmm1", "mm1\nre"});
  expectFound(program, false, {"add ", " addss", "xmm10", "ymm"});
}

TEST(ListingClaims, FindAMnemonicOrARegisterOnlyAsSuch) {
  std::string program = "func f() {\n call xchg()\n call divide()\n call rbx()\n call reset()\n}\n";
  for (const char* name : {"xchg", "divide", "rbx", "reset", "res"})
    program += fmt::format("func {}() noinline {{\n}}\n", name);
  expectFound(program, false, {"xchg", "div", "rbx", "set", "call res"});
  expectFound(program, true, {"call xchg", "divide", "call divide\ncall rbx", "call rese", "CALL xchg"});
}

TEST(ListingClaims, RefuseATextThatNoListingCanHold) {
  const auto errorsOf = [](const std::string& text) {
    return fmt::to_string(
        fmt::join(testing_support::diagnosticsOf("func f() {\n}\nexpect f lacks \"" + text + "\"\n"), "\n"));
  };
  EXPECT_EQ(errorsOf("imlu"), "3:16: no listing can contain 'imlu'; did you mean 'imul'?");
  EXPECT_THAT(errorsOf("mov %rsp, %rbp"), testing::HasSubstr("Intel's syntax"));
  EXPECT_THAT(errorsOf("mov eax 7"), testing::HasSubstr("comma"));
  EXPECT_THAT(errorsOf("jz loop"), testing::HasSubstr("not its label"));
  EXPECT_THAT(errorsOf("leave ret"), testing::HasSubstr("between two instructions"));
  EXPECT_THAT(errorsOf("mov exa, 1"), testing::HasSubstr("'eax'"));
  EXPECT_THAT(errorsOf(" "), testing::HasSubstr("nothing to look for"));
  EXPECT_EQ(errorsOf("call helper"), "3:16: no function is called 'helper'");
  EXPECT_EQ(errorsOf("cpuid"), "");
}

std::string verdictOnPrinting(const std::string& printed, const std::string& expected) {
  const auto compilation = testing_support::compile(
      fmt::format("func f() {{\n print \"{}\"\n}}\ntest f() prints \"{}\\n\"\n", printed, expected));
  const claims::Test& test = compilation->claims().tests[0];
  return judge(*compilation, test, Engine::Interpreter,
               testing_support::runToEnd(Engine::Interpreter, compilation, test.call))
      .message;
}

TEST(PrintsClaims, NameTheCharactersWhereTwoTextsLookAlike) {
  using testing::EndsWith;
  EXPECT_THAT(
      verdictOnPrinting("é 1", "é\u00a01"),
      EndsWith(": at character 2, the test has a no-break space (U+00A0) and the output has a plain space (U+0020)"));
  EXPECT_THAT(verdictOnPrinting("a\u200b", "a"),
              EndsWith("a new line (U+000A) and the output has an invisible character (U+200B)"));
  EXPECT_THAT(verdictOnPrinting("\u0430", "a"), EndsWith("'a' (U+0061) and the output has '\u0430' (U+0430)"));
  EXPECT_THAT(verdictOnPrinting("e\u0301", "é"), EndsWith("'é' (U+00E9) and the output has 'e' (U+0065)"));
  EXPECT_THAT(verdictOnPrinting("\u2013", "\u2014"), EndsWith("(U+2014) and the output has '\u2013' (U+2013)"));
  EXPECT_THAT(verdictOnPrinting("1O", "10"), EndsWith("'0' (U+0030) and the output has 'O' (U+004F)"));
  EXPECT_EQ(verdictOnPrinting("12", "13"), R"(expected it to print "13\n", but it printed "12\n")");
}

}  // namespace
}  // namespace spillway
