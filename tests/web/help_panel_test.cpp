#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/help/help_feature.h"

namespace spillway::web {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(HelpSearch, FindsWhatANewcomerTypes) {
  struct Case {
    const char* query;
    const char* topic;
    const char* words;
  };
  for (const auto& [query, topic, words] : {
           Case{"loop", "Branches and loops", "a loop is a jump"},
           Case{"How do I write a for loop", "Branches and loops", ""},
           Case{"if", "Branches and loops", "br c, L1, L2"},
           Case{"while", "Branches and loops", ""},
           Case{"array", "Objects and arrays", "load a, i"},
           Case{"Arrays ", "Objects and arrays", "store a, i, x"},
           Case{"remainder", "Arithmetic", "x = rem a, b"},
           Case{"rema", "Arithmetic", "x = rem a, b"},
           Case{"%", "Arithmetic", "x = rem a, b"},
           Case{"*", "Arithmetic", "x = mul a, b"},
           Case{"<<", "Bits", "x = shl a, n"},
           Case{"sext", "Conversions", "sext a"},
           Case{"return", "Calls and printing", "ret x"},
           Case{"comment", "Names and literals", "A comment starts"},
           Case{"breakpoint", "Stepping", "Shift+B"},
           Case{"ctrl+f", "Editing", "Ctrl+F"},
       }) {
    const std::vector<HelpHit> hits = searchManual(query);
    ASSERT_FALSE(hits.empty()) << query;
    EXPECT_EQ(hits[0].topic->title, topic) << query;
    std::string shown;
    for (const manual::Block* block : hits[0].blocks) shown += manual::textOf(block->cells[0]);
    EXPECT_THAT(shown, HasSubstr(words)) << query;
  }
  EXPECT_TRUE(searchManual("zebra").empty());
  EXPECT_TRUE(searchManual(" ").empty());
}

class HelpCard : public testing::Test {
 protected:
  TestPage page{"; mine"};
  HelpFeature& help = *page.find<HelpFeature>();
  SheetReader card{[this](Sheet& sheet) { help.describe(sheet); }};
};

TEST_F(HelpCard, GoesFromASearchToATopicAndBack) {
  card.enter("help:search", "remainder");
  EXPECT_THAT(card.text("help:title"), HasSubstr("Arithmetic"));
  card.press("help:back");
  EXPECT_THAT(card.text(), testing::AllOf(HasSubstr("x = rem a, b"), Not(HasSubstr("x = add a, b"))));
  card.type("help:search", "zebra");
  EXPECT_TRUE(card.has("help:nothing"));
  card.press("help:back");
  EXPECT_FALSE(card.has("help:back"));
  card.press("topic:types-and-variables");
  card.press("topic:objects-and-arrays");
  EXPECT_THAT(card.text("help:title"), HasSubstr("Objects and arrays"));
}

TEST_F(HelpCard, ShowsAllOfEveryTopic) {
  for (const manual::Topic& topic : manual::topics()) {
    card.press("topic:" + std::string(topic.name));
    const std::string shown = card.text();
    for (const manual::Block& block : topic.blocks) {
      const std::string words = manual::textOf(block.cells.back());
      EXPECT_THAT(shown, HasSubstr(words.substr(0, words.find('\n')))) << topic.title;
    }
    card.press("help:back");
  }
}

TEST_F(HelpCard, OpensAnExampleAndLosesNothing) {
  page.document().editor().amend("; typed");
  help.openFirstTopic();
  card.press("help:open:a-first-program:0");
  EXPECT_THAT(page.document().editor().text(), HasSubstr("test sum(10) == 55"));
  EXPECT_TRUE(help.hasSomethingToSay());
  EXPECT_TRUE(page.isStock(page.document().sources()));
  page.undo();
  EXPECT_EQ(page.document().editor().text(), "; typed");
}

TEST_F(HelpCard, TakesAnyQuery) {
  Random random(1);
  for (int round = 0; round < 30; ++round) {
    std::string query;
    for (auto length = random.below(12); length > 0; --length) query += "sa %<+(\xc3\xff`"[random.below(10)];
    card.type("help:search", query);
    EXPECT_THAT(card.text(), Not(testing::IsEmpty()));
  }
}

}  // namespace
}  // namespace spillway::web
