#include "web/reference/manual.h"

#include <gmock/gmock.h>

#include "core/base/utf8.h"
#include "web/document/document.h"
#include "web/document/sliced_run.h"

namespace spillway::web {
namespace {

TEST(Manual, HasExamplesWhoseClaimsAllHold) {
  size_t examples = 0;
  for (const manual::Topic& topic : manual::topics()) {
    for (const manual::Block& block : topic.blocks) {
      if (block.is != manual::Block::Is::Example) continue;
      SCOPED_TRACE(topic.title);
      ++examples;
      Document document(oneFile(std::string(manual::textOf(block.cells[0]))));
      ASSERT_THAT(document.compilation()->diagnostics(), testing::IsEmpty());
      while (document.tests().isRunning()) document.tests().advanceUntil(endOfSlice());
      EXPECT_GT(document.tests().count(Verdict::Is::Passed), 0U);
      EXPECT_EQ(document.tests().count(Verdict::Is::Passed), document.tests().claims().size());
    }
  }
  EXPECT_GE(examples, 10U);
}

// The browser draws other characters, but only those of the source. cmake/web_libraries.cmake has the ranges.
TEST(Manual, KeepsToTheCharactersOfThePagesFonts) {
  for (const manual::Topic& topic : manual::topics()) {
    std::string text(topic.title);
    for (const manual::Block& block : topic.blocks) {
      for (const manual::Passage cell : block.cells) text += manual::textOf(cell);
    }
    for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(firstCharacter(rest).length)) {
      const char32_t code = firstCharacter(rest).code;
      const bool isSign = (code >= 0x2010 && code <= 0x2027) || (code >= 0x2190 && code <= 0x2195) || code == 0x2212;
      EXPECT_TRUE(code <= 0x17f || isSign) << rest.substr(0, 40);
    }
  }
}

}  // namespace
}  // namespace spillway::web
