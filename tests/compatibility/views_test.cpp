// 0.3.0/views.json has links and drafts as the page of an earlier release wrote them, and what that page showed.

#include <set>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/compile.h"
#include "tests/web/page.h"
#include "web/workspace/view_keys.h"

namespace spillway::web {
namespace {

nlohmann::json storedViews() {
  return nlohmann::json::parse(testing_support::readProjectFile("tests/compatibility/0.3.0/views.json"));
}

nlohmann::json shownBy(const Workspace& page) {
  nlohmann::json shown;
  if (page.document().hasErrors()) return shown;
  const Listing& listing = page.document().listing();
  shown["function"] = listing.nameOf(page.attention().function());
  if (page.run().session()) shown["line"] = page.run().session()->line().number();
  if (page.keys().areAtSource()) return shown;

  const Subject selected = page.attention().selected().value();
  const inspect::FunctionReport& function = listing[selected.function];
  if (selected.is == Subject::Is::Variable) shown["variable"] = function.variables[idAt<LocalId>(selected.index)].name;
  if (selected.is == Subject::Is::Slot) shown["slot"] = slotAt(function.frame, selected.index).offset;
  if (selected.is == Subject::Is::Instruction) shown["instruction"] = function.instructions[selected.index].text;
  return shown;
}

bool hasSameCode(const Workspace& page, const nlohmann::json& stored) {
  return (*readLink(*page.link()))["code"] == (*readLink(stored["link"].get<std::string>()))["code"];
}

void expectAsStored(Workspace& page, const nlohmann::json& stored) {
  finishWork(page);
  EXPECT_EQ(page.document().editor().text(), stored["text"].get<std::string>());
  nlohmann::json shown = shownBy(page);
  // A step and an instruction's number mean the same only in the same bytes.
  if (!hasSameCode(page, stored)) {
    for (const char* member : {"line", "instruction"}) {
      if (stored["shown"].contains(member)) shown[member] = stored["shown"][member];
    }
  }
  EXPECT_EQ(shown, stored["shown"]);
  EXPECT_THAT(viewKeysOf(page), testing::UnorderedElementsAreArray(readLink(stored["view"].get<std::string>())->view));
}

TEST(EarlierViews, OpenWholeFromALinkAndFromADraft) {
  for (const nlohmann::json& stored : storedViews()) {
    SCOPED_TRACE(stored["name"].get<std::string>());
    TestPage linked("");
    ASSERT_TRUE(linked.openLink(stored["link"].get<std::string>()));
    expectAsStored(linked, stored);
    EXPECT_EQ(linked.notices().current().has_value(), !hasSameCode(linked, stored));

    TestPage resumed("");
    resumed.resume({oneFile(stored["text"].get<std::string>()), Origin::Typed}, stored["view"].get<std::string>());
    expectAsStored(resumed, stored);
  }
}

TEST(EarlierViews, HaveEveryKeyAndTabThatWasDocumented) {
  std::set<std::string> keys;
  std::set<std::string> tabs;
  for (const nlohmann::json& stored : storedViews()) {
    const Link link = *readLink(stored["link"].get<std::string>());
    for (const auto& [key, value] : link.view) keys.insert(key);
    if (!link["tab"].empty()) tabs.emplace(link["tab"]);
  }
  EXPECT_EQ(keys, (std::set<std::string>{"run", "step", "break", "select", "tab", "hex", "large", "counters", "goal",
                                         "syntax", "caret", "anchor", "slot", "variable", "func", "pass", "bytes",
                                         "pin", "code"}));
  EXPECT_EQ(tabs, (std::set<std::string>{"intervals", "graph", "registers", "safepoint", "heap", "passes", "levels",
                                         "kinds", "compare"}));
}

}  // namespace
}  // namespace spillway::web
