#include "web/model/help.h"

#include <gmock/gmock.h>

#include "core/amd64/mnemonic.h"
#include "core/base/utf8.h"
#include "core/decode/fields.h"
#include "core/decode/hex_text.h"
#include "core/meta/registers.h"
#include "shell/fuzz/random.h"
#include "shell/fuzz/random_program.h"
#include "tests/decode/hex.h"
#include "tests/support/compile.h"
#include "web/model/pasted_code.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Help, EveryOperationShowsHowItIsWritten) {
  for (const OpInfo& info : operationTable()) {
    if (!hasName(info.op)) continue;
    const Help help = helpOn(info.op);
    const std::optional<Help> inItsOwnExample = helpInSource(help.heading, help.heading.find(info.name));
    EXPECT_EQ(inItsOwnExample.value_or(Help()).text, help.text) << info.name;
    EXPECT_TRUE(help.text.ends_with('.'));
  }
  EXPECT_FALSE(helpInSource("len = len a", 0));
}

TEST(Help, EveryMnemonicOfTheEncoderHasSome) {
  for (size_t index = 0; index < amd64::kMnemonicCount; ++index) {
    std::string name;
    for (const char letter : amd64::nameOf(static_cast<amd64::Mnemonic>(index))) name += asciiLower(letter);
    EXPECT_TRUE(name.ends_with("cc") || helpOnMnemonic(name)) << name;
  }
  for (const uint8_t row : {0x40, 0x80, 0x90}) {
    for (uint8_t condition = 0; condition < 16; ++condition)
      EXPECT_TRUE(helpOnInstruction(std::vector<uint8_t>{0x0f, static_cast<uint8_t>(row + condition), 0, 0, 0, 0}));
  }
  EXPECT_THAT(helpOnMnemonic("vpminuw")->text, HasSubstr("smaller of each pair of unsigned 16-bit lanes"));
  EXPECT_FALSE(helpOnMnemonic("cpuid"));
}

TEST(Help, CoversWhatZydisCallsTheEmittedCodeInBothSyntaxes) {
  for (uint64_t seed = 0; seed < 6; ++seed) {
    const auto compilation = testing_support::compile(
        fuzz::randomProgram(seed, {.objects = seed % 2 == 0, .vectorsOf = static_cast<Cpu>(seed % 3)}));
    const FunctionReport function =
        reportOn(*compilation, compilation->functionsToShow().back(), static_cast<decode::Syntax>(seed % 2));
    for (const InstructionReport& instruction : function.instructions) {
      const std::string_view first = piecesOfAssembly(instruction.text)[0];
      EXPECT_TRUE(helpOnWord(first, instruction.text, function.bytesOf(instruction), {})) << instruction.text;
    }
  }
}

TEST(Help, EveryRegisterHasItsRoleUnderBothConventions) {
  for (const Reg reg : registersAt(Cpu::V4) - RegisterSet{Reg::Rsp}) {
    for (const unsigned size : {16, 32, 64})
      EXPECT_THAT(helpOnRegister(nameOf(reg, size), {}).value().text,
                  AllOf(StartsWith("System V: "), HasSubstr("Win64: ")));
  }
  EXPECT_EQ(helpOnRegister("sil", {})->heading, "sil: the low 8 bits of rsi");
  EXPECT_EQ(helpOnRegister("rsi", {.abi = Abi::Win64})->text,
            "Win64: callee-saved, so a call preserves it.\nSystem V: integer or reference argument 2; caller-saved, so "
            "a call may overwrite it.");
  EXPECT_THAT(helpOnRegister("ymm6", {})->text, HasSubstr("only its low 16 bytes"));
  EXPECT_THAT(helpOnRegister("r15d", {})->text, AllOf(HasSubstr("runtime"), HasSubstr("zeroes the upper")));
  EXPECT_TRUE(helpOnRegister("rsp", {}) && helpOnRegister("rip", {}));
  EXPECT_FALSE(helpOnRegister("cr0", {}) || helpOnRegister("ptr", {}));
}

TEST(PastedBytes, MayBeSpeltInAnyUsualWay) {
  for (const char* text :
       {"48 89 e5 0c", "4889E50C", "0x4889e50c", "{0x48, 0x89, 0XE5, 0xc}", R"(b"\x48\x89\xe5\x0c")",
        "db 48h, 89h, 0E5h, 0ch", ".byte 0x48,0x89,0xe5,0x0c // mov", "48:89:e5:0c", "48-89-E5-0C",
        "$48 $89\r\n$e5 $0c\n", "0000000000001129 <f>:\n    1129:\t48 89 e5    \tmov    %rsp,%rbp\n    112c:\t0c\n",
        "loop:\n    1a  48 89 e5     mov rbp, rsp    ; line 3\n    1d  0c    add    ; line 4"}) {
    const Result<std::vector<uint8_t>> bytes = decode::parseHex(text);
    ASSERT_TRUE(bytes) << text << ": " << bytes.error();
    EXPECT_EQ(*bytes, fromHex("48 89 e5 0c")) << text;
  }
  EXPECT_EQ(*decode::parseHex("db e3"), fromHex("db e3"));
}

TEST(PastedBytes, AreReadAsFarAsTheyCanBe) {
  const PastedCode code = PastedCode::of("55 48 89 e5 48 8b", decode::Syntax::Att);
  ASSERT_EQ(code.instructions.size(), 2);
  EXPECT_EQ(code.instructions[1].text, "mov %rsp, %rbp");
  EXPECT_EQ(code.problem, "No instruction starts at offset 0x4 (48 8b): the bytes end before the instruction does.");

  const auto problemWith = [](const std::string& text) { return PastedCode::of(text, decode::Syntax::Intel).problem; };
  EXPECT_EQ(problemWith("c3"), "");
  EXPECT_THAT(problemWith("06"), HasSubstr("64-bit mode has no instruction"));
  EXPECT_THAT(problemWith("f0 90"), HasSubstr("lock prefix"));
  EXPECT_THAT(problemWith("48 c5 f8 77"), HasSubstr("REX may not come before VEX"));
  EXPECT_THAT(problemWith("mov rax"), HasSubstr("'mov' is not hexadecimal"));
  EXPECT_THAT(problemWith("48 8"), HasSubstr("odd number of digits"));
  EXPECT_THAT(problemWith("{}"), HasSubstr("no bytes"));
  EXPECT_THAT(problemWith(std::string(2 * decode::kMostPastedBytes + 2, '9')), HasSubstr("limit"));
}

// The compiler emits few of the instructions that a user may paste.
TEST(PastedBytes, OfAnyInstructionAreTiledByFields) {
  const std::vector<std::string> starts = {"",       "0f ",    "0f 38 ",    "0f 3a ", "66 ",
                                           "67 ",    "f3 48 ", "48 66 ",    "c5 ",    "c4 e2 ",
                                           "c4 e3 ", "62 ",    "62 f2 7d ", "8f e8 ", "0f 0f "};
  fuzz::Random random(1);
  size_t explained = 0;
  for (size_t round = 0; round < 12'000; ++round) {
    std::vector<uint8_t> bytes = fromHex(starts[round % starts.size()]);
    while (bytes.size() < 15) bytes.push_back(static_cast<uint8_t>(random.below(256)));
    const auto instruction = decode::instructionAt(bytes, 0, static_cast<decode::Syntax>(round % 2));
    if (!instruction) continue;
    size_t end = 0;
    for (const decode::Field& field : decode::fieldsOf(bytes)) {
      size_t bits = 0;
      for (const decode::BitGroup& group : field.groups) bits += group.bits.size();
      ASSERT_TRUE(field.offset == end && (bits == 0 || bits == 8U * field.size)) << instruction->text;
      end += field.size;
    }
    ASSERT_EQ(end, instruction->length) << instruction->text;
    ++explained;
  }
  EXPECT_GT(explained, 3000);
}

}  // namespace

}  // namespace spillway::web
