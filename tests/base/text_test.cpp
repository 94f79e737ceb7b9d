#include "core/base/text.h"

#include <string>

#include <gmock/gmock.h>

#include "core/base/markup.h"
#include "core/base/utf8.h"

namespace spillway {
namespace {

using testing::ElementsAre;

TEST(PlainText, EndsLinesAsAnySystemDoes) {
  EXPECT_THAT(linesOf("a\nb\r\nc\rd"), ElementsAre("a", "b", "c", "d"));
  EXPECT_THAT(linesOf("\n\r\r\n"), ElementsAre("", "", ""));
  EXPECT_THAT(linesOf(""), ElementsAre());
}

TEST(PlainText, IsTrimmedOfSpacesInAnyOrder) {
  EXPECT_EQ(trimmed(" \u00a0\t a b\t\u00a0 "), "a b");
  EXPECT_EQ(trimmed(" \u00a0 "), "");
  EXPECT_EQ(trimmed("voilà"), "voilà") << "its last byte is that of a no-break space";
}

TEST(PlainText, HasANumberOnlyIfItIsAllDigitsAndFits) {
  EXPECT_EQ(numberIn("18446744073709551615"), UINT64_MAX);
  EXPECT_EQ(numberIn("fF", 16), 255U);
  for (const char* text : {"", "-1", "+1", "1 ", "0x1", "18446744073709551616"}) EXPECT_FALSE(numberIn(text)) << text;
}

TEST(PlainText, FindsTheStartOfACharacterWithoutSearchingFar) {
  for (size_t offset = 1; offset < 5; ++offset) EXPECT_EQ(startOfCharacter("a😀b", offset), 1U);
  EXPECT_EQ(startOfCharacter("a😀b", 6), 6U);
  EXPECT_EQ(startOfCharacter(std::string(100, '\x80'), 50), 47U);
}

TEST(Markup, ReadsAnEntityByNameOrNumber) {
  for (const std::string entity : {"&lt;", "&#60;", "&#x3C;", "&#X3c;", "&#060;"}) {
    const Character read = firstEntity(entity + "b;").value_or(Character());
    EXPECT_EQ(read.code, U'<') << entity;
    EXPECT_EQ(read.length, entity.size());
  }
  for (const char* text : {"", "&", "&;", "&lt", "&#;", "&#x;", "&#0;", "&#xD800;", "&#x110000;", "&step=1;", "lt;"})
    EXPECT_FALSE(firstEntity(text)) << text;
}

}  // namespace
}  // namespace spillway
