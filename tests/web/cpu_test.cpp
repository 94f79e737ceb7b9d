#include <string>

#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/compare/compare_feature.h"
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

  void answer() {
    const timing::Timing now = {{2.9, 3, 3.1}, {4, 4, 5}, 4, 2, 100};
    const timing::Timing pinned = {{29, 30, 31}, {4, 4, 4}, 4, 2, 100};
    const timing::Contrast contrast = {{true, -27, 0.1}, {false, 0, 1}};
    cpu.receive({"Some CPU", {{4, {Verdict::Is::Passed}, "returned 7", now, "", pinned, contrast}}});
  }
};

TEST_F(RunOnMyCpu, ShowsItsAnswerBesideTheSteppersAndOnlyForItsText) {
  finishWork(page);
  reader.press("cpu");
  answer();
  EXPECT_THAT(reader.text(), HasSubstr("1 of 1 passed on Some CPU"));
  EXPECT_THAT(reader.text(), HasSubstr("On the CPU, passed: returned 7"));
  SheetReader wide([this](Sheet& sheet) { cpu.describeOutcome(sheet, /*isNarrow=*/false); });
  EXPECT_THAT(
      wide.text(),
      HasSubstr("f() == 7 | passed: returned 7 | passed: returned 7 | Latency: 3.0 cycles (2.9 to 3.1), 1.5 ns"));
  EXPECT_THAT(wide.text(), HasSubstr("Throughput: 4.0 cycles (4.0 to 5.0), 2.0 ns"));
  SheetReader tests([this](Sheet& sheet) { page.find<ResultsFeature>()->describe(sheet); });
  EXPECT_THAT(tests.text(), HasSubstr("passed on the CPU, with a latency of 3.0 cycles"));

  edit(source + "; more");
  EXPECT_TRUE(reader.has("cpu:outdated"));
  EXPECT_FALSE(cpu.answer());
  edit(source);
  EXPECT_TRUE(cpu.answer());
}

TEST_F(RunOnMyCpu, CompareShowsBothSidesOnlyForTheTextsThatWereTimed) {
  finishWork(page);
  CompareFeature& compare = *page.find<CompareFeature>();
  SheetReader compared([&](Sheet& sheet) { compare.describe(sheet); });
  compare.pinListing();
  edit(source + "; more");
  compared.press("compared:time");
  EXPECT_THAT(page.browser.sentToCpu, ElementsAre(oneFile(source + "; more")));
  EXPECT_EQ(page.browser.pinnedForCpu, oneFile(source));
  answer();
  EXPECT_THAT(
      compared.text(),
      HasSubstr("Latency | 30.0 cycles (29.0 to 31.0), 15 ns | 3.0 cycles (2.9 to 3.1), 1.5 ns | 0.10 times as long"));
  EXPECT_THAT(compared.text(), HasSubstr("2.0 ns | cannot be told apart"));

  compare.pinListing();
  EXPECT_FALSE(compared.has("compared:latency"));
  page.browser.isServed = false;
  EXPECT_FALSE(compared.has("compared:time"));
}

TEST_F(RunOnMyCpu, ASecondPressIsForTheTextAsItIsThen) {
  reader.press("cpu");
  cpu.ask();
  EXPECT_EQ(page.browser.cpuStops, 0);
  edit(source + "; more");
  cpu.ask();
  EXPECT_EQ(page.browser.cpuStops, 1);
  EXPECT_THAT(page.browser.sentToCpu, ElementsAre(oneFile(source), oneFile(source + "; more")));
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
