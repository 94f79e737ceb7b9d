#include "web/plain/plain_page.h"

#include <set>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/workspace/embedded.h"

namespace spillway::web {
namespace {

using testing::Contains;
using testing::Not;

constexpr std::string_view kTwiceWithTest =
    "func twice(x: i32) -> i32 {\n  y = add x, x\n  ret y\n}\ntest twice(2) == 4\n";

std::set<std::string> sectionsOf(PlainPage& plain) {
  std::set<std::string> names;
  for (const nlohmann::json& section : nlohmann::json::parse(plain.json()))
    names.insert(section["name"].get<std::string>());
  return names;
}

void noteDescribed(TestPage& page, std::set<std::string_view>& described) {
  finishWork(page);
  for (const Panels::Entry& entry : page.panels().all()) {
    if (!entry.isPresent()) continue;
    SCOPED_TRACE(entry.row().name);
    SheetReader reader([&](Sheet& sheet) { entry.feature().describe(sheet); });
    if (!reader.text().empty()) described.insert(entry.row().name);
  }
}

TEST(PlainPage, EveryRowOfTheTableDescribesItself) {
  TestPage page(exampleFiles().front().contents);
  PlainPage plain(page);
  std::set<std::string_view> described;
  noteDescribed(page, described);

  // What is not always there comes with a lesson, a notice, a run, or a button of the top bar.
  page.open(lessonFiles().front().contents);
  noteDescribed(page, described);
  page.open(kTwiceWithTest);
  page.openLink("#v1=cut");
  ASSERT_TRUE(page.run().start("twice(2)"));
  for (const Panels::Entry& entry : page.panels().all()) {
    if (isInTopBar(entry.row().place)) plain.press(entry.row().name, {std::string(entry.row().name)});
  }
  noteDescribed(page, described);

  for (const FeatureRow& row : featureTable()) EXPECT_THAT(described, Contains(row.name));
}

TEST(PlainPage, HasOnlyTheOpenPanelOfACardAndFollowsARun) {
  TestPage page(kTwiceWithTest);
  PlainPage plain(page);
  EXPECT_THAT(sectionsOf(plain), testing::IsSupersetOf({"source", "code", "frame", "encoding", "tests", "stepping"}));
  plain.open("intervals");
  EXPECT_THAT(sectionsOf(plain), testing::AllOf(Contains("intervals"), Not(Contains("encoding"))));

  plain.press("nothing", {"forwards:Step"});
  plain.press("stepping", {"nothing"});
  EXPECT_EQ(page.run().session(), nullptr);
  plain.press("stepping", {"start"});
  finishWork(page);
  EXPECT_THAT(sectionsOf(plain), testing::AllOf(Contains("stack"), Not(Contains("frame"))));
}

TEST(PlainPage, UndoesTypingByWordsAndAnExampleAsAWhole) {
  TestPage page(";");
  PlainPage plain(page);
  plain.select(Selection::at(99));
  for (const std::string_view text : {";a", ";aa", ";aa ", ";aa b"}) {
    plain.edit(text, true);
    plain.select(Selection::at(text.size()));
  }
  EXPECT_FALSE(plain.takeCallToEditor());
  plain.press("examples", {"example:01-spill"});
  EXPECT_TRUE(plain.takeCallToEditor());
  for (const std::string_view before : {";aa b", ";aa", ";"}) {
    plain.undo(false);
    EXPECT_EQ(page.document().editor().text(), before);
  }
}

}  // namespace
}  // namespace spillway::web
