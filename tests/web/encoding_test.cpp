#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/decode/fields.h"
#include "core/decode/hex_text.h"
#include "tests/decode/hex.h"
#include "tests/web/described.h"
#include "web/encoding/encoding_feature.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view kIdentity = "func f(x: i64) -> i64 {\n  ret x\n}";

TEST(EncodingPanel, ExplainsTheSelectedInstructionBitByBit) {
  DescribedPage<EncodingFeature> page(kIdentity);
  EXPECT_THAT(page.reader.text(),
              AllOf(HasSubstr("mov rax, rdi: move x · 3 bytes"), HasSubstr("rdi: a general register")));
  EXPECT_THAT(page.reader.text("field:modrm"), AllOf(HasSubstr("ModRM | f8 | "), HasSubstr("- mod 11: ")));
}

TEST(EncodingPanel, ExplainsPastedBytesUntilSomethingIsSelected) {
  DescribedPage<EncodingFeature> page(kIdentity);
  page.reader.type("bytes", "  10:\tc5 f8 77   \tvzeroupper\n  13:\tc3   \tret\n");
  EXPECT_EQ(page.feature.hex().find('\n'), std::string::npos);
  page.reader.press("pasted:1");
  EXPECT_THAT(page.reader.text(), HasSubstr("ret: pasted, 2 of 2 · 1 byte at 0x13"));

  page.reader.type("bytes", "06");
  EXPECT_THAT(page.reader.text("bytes:problem"), HasSubstr("No instruction starts at offset 0x0"));
  EXPECT_FALSE(page.reader.has("field:opcode"));
  page.turnTo("f");
  EXPECT_THAT(page.reader.text(), HasSubstr("mov rax, rdi"));
}

TEST(PastedBytes, KeepTheirAddresses) {
  const PastedCode code =
      PastedCode::of("1129:\t75 f5\tjne 1120\n112b:\t06\t(bad)\n\t...\n1140:\tc3\tret", decode::Syntax::Intel);
  ASSERT_EQ(code.instructions.size(), 2);
  EXPECT_EQ(code.instructions[0].text, "jnz 0x1120");
  EXPECT_EQ(code.instructions[1].address, 0x1140);
  EXPECT_THAT(code.problem, StartsWith("No instruction starts at address 0x112b"));
}

TEST(PastedBytes, AreExplainedUpToTheLimit) {
  std::string text;
  for (size_t count = 0; count < 400; ++count) text += "48 89 e5 ";
  const PastedCode code = PastedCode::of(text, decode::Syntax::Intel);
  EXPECT_EQ(code.instructions.size(), decode::kMostPastedBytes / 3);
  EXPECT_EQ(code.problem, "That is more than the limit of 1024 bytes, so the rest is left out.");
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
}

// The compiler emits few of the instructions that a user may paste.
TEST(PastedBytes, OfAnyInstructionAreTiledByFields) {
  const std::vector<std::string> starts = {"",       "0f ",    "0f 38 ",    "0f 3a ", "66 ",
                                           "67 ",    "f3 48 ", "48 66 ",    "c5 ",    "c4 e2 ",
                                           "c4 e3 ", "62 ",    "62 f2 7d ", "8f e8 ", "0f 0f "};
  Random random(1);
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
