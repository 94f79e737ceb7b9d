#include "core/render/gas.h"

#include <cstdlib>
#include <filesystem>

#include <gmock/gmock.h>

#include "core/render/byte_text.h"
#include "tests/assembled/programs.h"
#include "tests/decode/binutils.h"
#include "tests/shell/scratch.h"

namespace spillway::assembled {
namespace {

using decode::Syntax;
using testing::HasSubstr;

Result<std::string> gasOf(const Compiled& compilation, Syntax syntax = Syntax::Intel) {
  EXPECT_EQ(errorsOf(compilation), "");
  return render::gasSourceOf(*compilation, syntax, linesOfTests(compilation->claims()));
}

void expectGnuToAccept(const std::string& source) {
  if (!binutils::areInstalled()) return;
  const testing_support::Scratch scratch;
  scratch.write("a.s", source);
  EXPECT_EQ(binutils::outputOf(fmt::format("as -o /dev/null '{}' 2>&1", scratch.path("a.s"))), "") << source;
}

TEST(GasSource, OfEachExamplePassesItsTestsUnlessItNeedsTheRuntime) {
  size_t written = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SPILLWAY_SOURCE_DIR "/assets/examples")) {
    const std::string name = entry.path().filename().string();
    if (!languageOfFile(name)) continue;
    SCOPED_TRACE(name);
    const Compiled original = attempt({{name, testing_support::readProjectFile("assets/examples/" + name)}});
    const Result<std::string> source = gasOf(original, name.size() % 2 == 0 ? Syntax::Intel : Syntax::Att);
    if (!source) {
      EXPECT_THAT(source.error(), HasSubstr("needs the managed runtime"));
      continue;
    }
    ++written;
    expectGnuToAccept(*source);
    const Compiled again = attempt({{"a.s", *source}});
    EXPECT_EQ(again->claims().tests.size(), original->claims().tests.size());
    EXPECT_EQ(failuresOf(again).empty(), failuresOf(original).empty()) << failuresOf(again) << *source;
  }
  EXPECT_GE(written, 20U);
}

TEST(GasSource, HasTypesLabelsDataAndClaims) {
  const Compiled compilation = attempt({{"a.sir", R"(options abi=win64 regs=4
const greeting: i8[] = "hi"
func ratio(a: i32, b: i32) -> i32 {
  call puts((addr greeting))
  ret (div a, b)
}
test ratio(1, 0) traps div_zero points 2
)"}});
  const std::string source = *gasOf(compilation);
  for (const char* part :
       {"#: options abi=win64\n", "#: func ratio(a: i32, b: i32) -> i32\n", "[rip+greeting]", ".string \"hi\"",
        "call runtime.trap_div_zero", "#: test ratio(1, 0) traps div_zero points 2\n"})
    EXPECT_THAT(source, HasSubstr(part));
  EXPECT_EQ(failuresOf({{"a.s", source}}), "");
}

TEST(GasSource, AvoidsNamesThatIntelsSyntaxReserves) {
  const std::string source = *gasOf(attempt(
      {{"a.sir",
        "func mod() -> i32 noinline {\n  ret 4\n}\nfunc si() -> i32 {\n  ret (call mod())\n}\ntest si() == 4\n"}}));
  expectGnuToAccept(source);
  EXPECT_EQ(failuresOf({{"a.s", source}}), "");
}

TEST(GasSource, IsRefusedWithTheReason) {
  EXPECT_EQ(gasOf(attempt({{"a.sir", "func f(n: i32) -> i32[] {\n  a = new i32[n]\n  ret a\n}\n"}})).error(),
            "'f' allocates on line 2, so it needs the managed runtime, which assembly cannot have");
}

TEST(GasSource, OfPastedBytesGivesThemBack) {
  const std::string hex = "31 c0 48 85 ff 74 08 48 01 f8 48 ff cf 75 f8 c3 e8 00 01 00 00 06 07";
  for (const Syntax syntax : {Syntax::Intel, Syntax::Att}) {
    const std::string source = render::gasSourceOf(decode::readHex(hex), syntax);
    expectGnuToAccept(source);
    const Compiled compilation = attempt({{"a.s", source + "#: test pasted(4) == 10\n"}});
    ASSERT_EQ(failuresOf(compilation), "") << source;
    EXPECT_EQ(textOf(compilation->function({}).code, render::ByteForm::Hex), hex);
  }
}

TEST(CopiedBytes, CanBePastedBackInEveryForm) {
  std::vector<uint8_t> bytes;
  for (int i = 0; i < 30; ++i) bytes.push_back(static_cast<uint8_t>(37 * i));
  for (const render::ByteForm form : {render::ByteForm::Hex, render::ByteForm::CArray, render::ByteForm::String})
    EXPECT_THAT(decode::readHex(textOf(bytes, form)).runs, testing::ElementsAre(decode::ByteRun{.bytes = bytes}));
  EXPECT_EQ(textOf(std::vector<uint8_t>{0x90, 0x0c}, render::ByteForm::String), R"("\x90\x0c")");
}

}  // namespace
}  // namespace spillway::assembled
