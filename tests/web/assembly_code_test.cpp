#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/code/code_feature.h"
#include "web/encoding/encoding_feature.h"

namespace spillway::web {
namespace {

using testing::HasSubstr;

TEST(AssemblyCode, ReplacesAListingAndKeepsItsTests) {
  DescribedPage<CodeFeature> page("func next(n: i32) -> i32 {\n  ret (add n, 1)\n}\ntest next(1) == 2\n");
  page.reader.press("copy-bytes");
  page.reader.press("copy-bytes:function:2");
  EXPECT_EQ(page.browser.clipboard, R"("\x8d\x47\x01\xc3")");
  page.reader.press("edit-as-assembly");
  finishWork(page);
  EXPECT_TRUE(page.document().listed()->isAssembly({}));
  EXPECT_EQ(page.document().tests().claims().at(0).verdict.value().is, Verdict::Is::Passed);
  EXPECT_THAT(page.reader.text(), HasSubstr("lea eax, [rdi+0x1] | 8d 47 01"));
  page.undo();
  finishWork(page);
  EXPECT_FALSE(page.document().listed()->isAssembly({}));
}

TEST(AssemblyCode, IsRefusedForWhatAllocates) {
  DescribedPage<CodeFeature> page(shippedExample("13-collector"));
  page.reader.press("edit-as-assembly");
  EXPECT_THAT(page.notices().current().value().message, HasSubstr("needs the managed runtime"));
}

TEST(AssemblyCode, IsMadeOfPastedBytes) {
  DescribedPage<EncodingFeature> page("");
  page.feature.setHex("48 89 f8 c3");
  page.reader.press("bytes:open");
  finishWork(page);
  EXPECT_THAT(page.document().listed()->function({}).code, testing::ElementsAre(0x48, 0x89, 0xf8, 0xc3));
}

TEST(AssemblyCode, IsDescribedByEveryPanelAtEveryRow) {
  TestPage page("");
  page.open(
      oneFile(".text\ntext: .ascii \"\\6\"\n#: func f(n: i32)\nf: dec %edi\njnz f\nret\n.p2align 4\nlast: .byte 6\n",
              Language::Gas));
  finishWork(page);
  const Listing& listing = page.document().listing();
  ASSERT_EQ(listing.functionCount(), 2U);
  for (const FunctionId function : listing.functions()) {
    for (uint32_t index = 0; index < listing[function].instructions.size(); ++index) {
      page.select(InstructionRef{function, index});
      for (const Panels::Entry& entry : page.panels().all()) {
        SheetReader reader([&](Sheet& sheet) { entry.feature().describe(sheet); });
        const std::string text = reader.text();
        for (const char* id : {"frame", "intervals", "passes", "levels", "safepoint"})
          EXPECT_TRUE(entry.row().name != id || text.find("is written in assembly") != std::string::npos) << id;
      }
    }
  }
}

}  // namespace
}  // namespace spillway::web
