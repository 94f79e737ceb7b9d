#include <string>

#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/cpu/cpu_feature.h"
#include "web/results/results_feature.h"

namespace spillway::web {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class RunOnMyCpu : public testing::Test {
 public:
  const std::string source = "func f() -> i32 {\n  ret 7\n}\ntest f() == 7\n";
  TestPage page{source, "https://example.org/"};
  CpuFeature& cpu = *page.find<CpuFeature>();
  SheetReader reader{[this](Sheet& sheet) { cpu.describe(sheet); }};

 protected:
  void SetUp() override { page.browser.isServed = true; }

  void edit(const std::string& text) {
    page.document().editor().amend(text);
    finishWork(page);
  }

  void answer() { cpu.receive({"Some CPU", {{4, {Verdict::Is::Passed}, "returned 7", 0.0, 20}}}); }
};

TEST_F(RunOnMyCpu, ShowsItsAnswerBesideTheSteppersAndOnlyForItsText) {
  finishWork(page);
  reader.press("cpu");
  answer();
  EXPECT_THAT(reader.text(), HasSubstr("1 of 1 passed on Some CPU"));
  EXPECT_THAT(reader.text(), HasSubstr("On the CPU, passed: returned 7"));
  SheetReader wide([this](Sheet& sheet) { cpu.describeOutcome(sheet, /*isNarrow=*/false); });
  EXPECT_THAT(wide.text(), HasSubstr("f() == 7 | passed: returned 7 | passed: returned 7 | under 1 ns"));
  SheetReader tests([this](Sheet& sheet) { page.find<ResultsFeature>()->describe(sheet); });
  EXPECT_THAT(tests.text(), HasSubstr("passed on the CPU, in under 1 ns a call"));

  edit(source + "; more");
  EXPECT_TRUE(reader.has("cpu:outdated"));
  EXPECT_FALSE(cpu.answer());
  edit(source);
  EXPECT_TRUE(cpu.answer());
}

TEST_F(RunOnMyCpu, ASecondPressIsForTheTextAsItIsThen) {
  reader.press("cpu");
  cpu.ask();
  EXPECT_EQ(page.browser.cpuStops, 0);
  edit(source + "; more");
  cpu.ask();
  EXPECT_EQ(page.browser.cpuStops, 1);
  EXPECT_THAT(page.browser.sentToCpu, ElementsAre(source, source + "; more"));
}

TEST_F(RunOnMyCpu, IsStoppedByItsButtonAndByAnotherText) {
  reader.press("cpu");
  reader.press("cpu:stop");
  EXPECT_EQ(page.browser.cpuStops, 1);
  answer();
  EXPECT_TRUE(reader.has("cpu:stopped"));
  EXPECT_FALSE(cpu.answer());

  reader.press("cpu:again");
  page.open("");
  EXPECT_EQ(page.browser.cpuStops, 2);
}

TEST_F(RunOnMyCpu, CopiesACommandWhereThereIsNoServer) {
  page.browser.isServed = false;
  reader.press("cpu");
  EXPECT_THAT(page.browser.clipboard, StartsWith("spillway test 'https://example.org/#"));
  EXPECT_FALSE(reader.has("cpu:copied"));
  cpu.clipboardAnswered(true);
  EXPECT_TRUE(reader.has("cpu:copied"));
}

}  // namespace
}  // namespace spillway::web
