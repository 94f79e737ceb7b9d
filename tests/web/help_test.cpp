#include "web/reference/help.h"

#include <gmock/gmock.h>

#include "core/amd64/mnemonic.h"
#include "core/base/random.h"
#include "core/base/utf8.h"
#include "core/meta/registers.h"
#include "core/stepper/semantics.h"
#include "shell/fuzz/random_program.h"
#include "tests/decode/hex.h"
#include "tests/support/compile.h"
#include "web/encoding/pasted_code.h"
#include "web/source/language_aids.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::optional<Help> helpInSource(const std::string& text, size_t offset) {
  return helpOnSource(Document(oneFile(text)), 0, offset);
}

TEST(Help, EveryOperationShowsHowItIsWritten) {
  for (const Op op : kOpsThat<hasName>) {
    const Help help = helpOn(op);
    ASSERT_THAT(help.heading, HasSubstr(nameOf(op))) << "docs/reference/language.md needs a row for it";
    const std::optional<Help> inItsOwnExample = helpInSource(help.heading, help.heading.find(nameOf(op)));
    EXPECT_EQ(inItsOwnExample.value_or(Help()).text, help.text) << nameOf(op);
    EXPECT_TRUE(help.text.ends_with('.'));
  }
  EXPECT_FALSE(helpInSource("len = len a", 0));
}

TEST(Help, AFunctionOfTheLibraryShowsItsDeclaration) {
  const std::string line = "n = call strlen(strlen)";
  EXPECT_EQ(helpInSource(line, 10).value_or(Help()).heading, "size_t strlen(const char *text)");
  EXPECT_FALSE(helpInSource(line, 17));
  EXPECT_FALSE(helpInSource(line + "\nfunc strlen() {}\n", 10));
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
  EXPECT_FALSE(helpOnMnemonic("aesenc"));
}

TEST(Help, EveryMnemonicThatTheStepperHasHasSome) {
  for (const auto table : stepper::kSemanticTables) {
    for (const stepper::Semantics& row : table()) {
      const std::string_view name = ZydisMnemonicGetString(row.mnemonic);
      EXPECT_TRUE(helpOnMnemonic(name)) << name;
    }
  }
  EXPECT_THAT(helpOnMnemonic("vfnmadd132sd")->text, HasSubstr("operands 1 and 3 are the factors"));
  EXPECT_THAT(helpOnInstruction(fromHex("d9 e8"))->text, HasSubstr("x87"));
}

TEST(Help, CoversWhatZydisCallsTheEmittedCodeInBothSyntaxes) {
  for (uint64_t seed = 0; seed < 6; ++seed) {
    const auto compilation = testing_support::compile(
        fuzz::randomProgram(seed, {.objects = seed % 2 == 0, .vectorsOf = static_cast<Cpu>(seed % 3)}));
    const inspect::FunctionReport function =
        inspect::reportOn(*compilation, compilation->functionsToShow().back(), static_cast<decode::Syntax>(seed % 2));
    for (const inspect::InstructionReport& instruction : function.instructions) {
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
            "a call may overwrite it. A vector of 4 bytes counts as an integer.");
  EXPECT_THAT(helpOnRegister("xmm1", {.abi = Abi::Win64})->text,
              StartsWith("Win64: argument 2, if that is a float; caller-saved, so a call may overwrite it.\n"));
  EXPECT_THAT(helpOnRegister("rcx", {})->text, HasSubstr("a larger one goes by its address"));
  EXPECT_THAT(helpOnRegister("ymm6", {})->text, HasSubstr("only its low 16 bytes"));
  EXPECT_THAT(helpOnRegister("r15d", {})->text, AllOf(HasSubstr("runtime"), HasSubstr("zeroes the upper")));
  EXPECT_TRUE(helpOnRegister("rsp", {}) && helpOnRegister("rip", {}));
  EXPECT_FALSE(helpOnRegister("cr0", {}) || helpOnRegister("ptr", {}));
}

TEST(Help, IsOnTheFormThatTheBytesHave) {
  const auto wordsOn = [](const std::string& hex) { return helpOnInstruction(fromHex(hex)).value_or(Help()).text; };
  EXPECT_THAT(wordsOn("a7"), StartsWith("Compares 4 bytes of the string at rsi with that of the string at rdi"));
  EXPECT_THAT(wordsOn("67 f3 aa"), AllOf(StartsWith("Stores al"), HasSubstr("edi"), HasSubstr("ecx times")));
  EXPECT_EQ(wordsOn("f6 f1"),
            "Divides ax by its operand, as unsigned. The quotient goes to al, and the remainder to ah.");
  EXPECT_THAT(wordsOn("f7 f9"), StartsWith("Divides edx:eax by its operand, as signed."));
  EXPECT_THAT(wordsOn("48 f7 e1"), StartsWith("Multiplies rax by its operand, as unsigned."));
  EXPECT_THAT(wordsOn("c2 08 00"), HasSubstr("raises rsp by its operand"));
  for (const char* hex : {"66 50", "cb", "0f 20 00", "0f 38 00 c1"}) EXPECT_EQ(wordsOn(hex), "") << hex;
}

TEST(Help, GivesPastedCodeNoRolesOfOurs) {
  const auto wordsOn = [](const std::string& hex) {
    const PastedCode::Instruction instruction = PastedCode::of(hex, decode::Syntax::Intel).instructions[0];
    std::string words;
    for (const Help& help : allHelpOnForeign(instruction.text, instruction.bytes))
      words += help.heading + ". " + help.text;
    return words;
  };
  EXPECT_THAT(wordsOn("41 ff 57 08"), AllOf(HasSubstr("r15: a general"), testing::Not(HasSubstr("runtime"))));
  EXPECT_THAT(wordsOn("55"), AllOf(HasSubstr("callee-saved"), testing::Not(HasSubstr("frame"))));
  EXPECT_THAT(wordsOn("f0 01 08"), StartsWith("add. Adds"));
  EXPECT_THAT(allHelpOn("call [r15+0x8]", fromHex("41 ff 57 08"), {})[0].text, HasSubstr("enter the runtime"));
}

}  // namespace

}  // namespace spillway::web
