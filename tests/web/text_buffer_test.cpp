#include "web/editor/text_buffer.h"

#include <random>

#include <gtest/gtest.h>

namespace spillway::web {
namespace {

TEST(TextBuffer, IndexesAnEditedTextAsItWouldANewOne) {
  constexpr std::string_view kPieces[] = {"", "\n", "\n\n", "a", "\tb\nlonger line\n", "no end"};
  std::mt19937 random(1);
  TextBuffer edited;
  for (int round = 0; round < 2000; ++round) {
    const size_t begin = random() % (edited.text().size() + 1);
    const size_t end = std::min<size_t>(edited.text().size(), begin + random() % 9);
    edited.replace({begin, end}, kPieces[random() % std::size(kPieces)]);

    TextBuffer fresh;
    fresh.replace({0, 0}, edited.text());
    ASSERT_EQ(edited.lineCount(), fresh.lineCount());
    ASSERT_EQ(edited.widestLine(), fresh.widestLine());
    for (size_t line = 0; line < fresh.lineCount(); ++line) ASSERT_EQ(edited.lineRange(line), fresh.lineRange(line));
  }
}

}  // namespace
}  // namespace spillway::web
