#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/encoding/encoding_feature.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;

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

}  // namespace
}  // namespace spillway::web
