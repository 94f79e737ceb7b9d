#include "web/sheet/sheet.h"

#include <gmock/gmock.h>

#include "tests/web/sheet_reader.h"
#include "web/sheet/sheet_json.h"

namespace spillway::web {
namespace {

using testing::HasSubstr;

TEST(Sheet, ReadsInTheOrderOfItsDescription) {
  SheetReader reader([](Sheet& sheet) {
    sheet.heading("Frame");
    sheet.text("");
    sheet.text("It saves " + asCode("rbx") + ".", {.name = "saved"});
    if (const auto table = sheet.table("Slots", {"Slot", "Owner", "Go"})) {
      sheet.row({"0", "", "nowhere"});
      const auto row = sheet.row({"8", "x"}, {.isCurrent = true});
      sheet.button({.id = "go", .label = "Go to x", .isEnabled = false});
    }
    const auto list = sheet.list();
    sheet.text("last");
  });
  EXPECT_EQ(reader.text(), "# Frame\nIt saves rbx.\nSlot | Owner | Go\n0 |  | nowhere\n> 8 | x | (Go to x)\n- last");
  EXPECT_EQ(reader.text("saved"), "It saves rbx.");
}

TEST(Sheet, RunsTheCommandThatWasPressed) {
  static constexpr Sheet::Alternative kLevels[] = {{"0", "None"}, {"2", "Full"}};
  bool isHexadecimal = false;
  std::string_view level = "0";
  std::string call;
  std::string started;
  uint64_t step = 0;
  SheetReader reader([&](Sheet& sheet) {
    if (sheet.toggle({"hex", "Hexadecimal"}, isHexadecimal)) isHexadecimal = !isHexadecimal;
    if (const auto picked = sheet.choice({"opt", "Level"}, kLevels, level)) level = kLevels[*picked].value;
    if (sheet.field({"call", "Call"}, call).isEntered) started = call;
    step = sheet.slider({"step", "Step"}, step, 9).value_or(step);
  });
  reader.press("hex");
  reader.press("opt=2");
  reader.type("call", "f(");
  reader.type("step", "12");
  reader.type("step", "soon");
  EXPECT_EQ(reader.text(), "[x] Hexadecimal\nLevel: Full\nCall: f(\nStep: 9");
  EXPECT_EQ(started, "");
  reader.enter("call", "f(1)");
  EXPECT_EQ(started, "f(1)");
}

TEST(Sheet, RunsACommandOnceAndOnlyIfItIsEnabled) {
  Bookmarks bookmarks;
  Sheet sheet(bookmarks, Press{"go"});
  EXPECT_FALSE(sheet.button({.id = "go", .label = "Go", .isEnabled = false}));
  EXPECT_TRUE(sheet.button({"go", "Go"}));
  EXPECT_FALSE(sheet.button({"go", "Go"}));
}

TEST(Sheet, DescribesOnlyWhatIsOpen) {
  int saves = 0;
  SheetReader reader([&](Sheet& sheet) {
    if (const auto menu = sheet.menu({"file", "File"})) saves += sheet.item({"save", "Save"}) ? 1 : 0;
    if (const auto fold = sheet.fold({"hint", "Hint"})) sheet.text("Try rax.");
    if (const auto fold = sheet.fold({"task", "Task"}, true)) sheet.text("Add.");
  });
  reader.press("save");
  EXPECT_EQ(saves, 1);
  EXPECT_EQ(reader.text(), "[File...]\n[Hint...]\n[Task...]\nAdd.");
  for (const char* id : {"file", "hint", "task"}) reader.press(id);
  EXPECT_EQ(reader.text(), "[File...]\n[Save]\n[Hint...]\nTry rax.\n[Task...]");
}

TEST(Sheet, TurnsPagesByHandAndAfterTheRowThatItFollows) {
  size_t count = 450;
  size_t followed = 0;
  Sheet::Rows rows{};
  SheetReader reader([&](Sheet& sheet) { rows = sheet.page("rows", count, followed); });
  EXPECT_EQ(reader.text(), "(Earlier rows) [Later rows] Rows 1 to 200 of 450");
  reader.press("rows:later");
  EXPECT_THAT(reader.text(), HasSubstr("201 to 400"));
  followed = 449;
  EXPECT_EQ(reader.text(), "[Earlier rows] (Later rows) Rows 401 to 450 of 450");
  count = 201;
  EXPECT_THAT(reader.text(), HasSubstr("201 to 201"));
  count = 200;
  EXPECT_EQ(reader.text(), "");
  EXPECT_EQ(rows.end - rows.first, 200u);
}

TEST(Sheet, IsJsonWithOnlyWhatIsSet) {
  Bookmarks bookmarks;
  Sheet sheet(bookmarks);
  sheet.status(withCode("`<b>` and a lone `"), {.tone = Tone::Bad});
  sheet.button({.id = "step", .label = "Step", .key = "S"});
  JsonWriter json;
  writePart(json, sheet.whole());
  EXPECT_EQ(json.take(), R"({"is":"group","parts":[{"is":"status","tone":"bad","words":[{"text":"<b>","is":"code"},)"
                         R"({"text":" and a lone `"}]},{"is":"button","id":"step","label":"Step","key":"S"}]})");
}

}  // namespace
}  // namespace spillway::web
