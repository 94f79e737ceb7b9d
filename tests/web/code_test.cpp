#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/code/code_feature.h"
#include "web/code/jump_arrows.h"
#include "web/code/listing_rows.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(Code, ListsInstructionsWithTheirNotesAndSafepoints) {
  DescribedPage<CodeFeature> page(inspectedInput("inlined-name"));
  page.reader.press("function=top");
  EXPECT_THAT(page.reader.text(),
              AllOf(HasSubstr("bytes; n in rdi; result in rax."),
                    HasSubstr("lea rcx, [rax+rax*2] | 48 8d 0c 40 | 7 | inlined triple"),
                    HasSubstr("mov [rsp], rcx | 48 89 0c 24 | 12 | spill total"), HasSubstr("| 13 | reload total"),
                    HasSubstr("| 12 | call safepoint, no references")));

  page.reader.press("safepoint:top:0");
  EXPECT_EQ(page.selectedInstruction().text, "call g");
  EXPECT_TRUE(page.panels().isOpen("safepoint"));
  page.reader.press("syntax=att");
  EXPECT_THAT(page.reader.text(), HasSubstr("mov %rcx, (%rsp)"));
}

TEST(Code, NamesTheConstantThatAnInstructionReads) {
  DescribedPage<CodeFeature> page("func f(x: f64) -> f64 {\n  x = mul x, 2.5\n  ret x\n}");
  EXPECT_THAT(page.reader.text("instruction:f:0"), HasSubstr("| constant 2.5"));
  EXPECT_THAT(page.reader.text("data"), HasSubstr("00 00 00 00 00 00 04 40 |  | constants"));
}

TEST(Code, SetsABreakpointOnTheSelectedInstructionAndShowsTheRunThere) {
  DescribedPage<CodeFeature> page(shippedExample("01-spill"));
  page.reader.press("instruction:mean_square:2");
  page.reader.press("breakpoint:instruction");
  page.run().move(Move::Run, Direction::Forwards);
  finishWork(page);
  EXPECT_THAT(page.reader.text("instruction:mean_square:2"),
              AllOf(StartsWith("> "), HasSubstr("the run is here; breakpoint")));
  page.reader.press("breakpoint:instruction");
  EXPECT_THAT(page.reader.text("listing"), Not(HasSubstr("breakpoint")));
}

TEST(Code, LeadsFromAJumpTablesEntryToItsTarget) {
  DescribedPage<CodeFeature> page(inspectedInput("jump-table"));
  EXPECT_THAT(page.reader.text("data"), HasSubstr("0 → a | jump table, line "));
  page.reader.press("entry:eg:2 → b");
  EXPECT_EQ(page.selectedInstruction().label, "b");

  ListingRows rows(page.document().listing(), {});
  rows.layOut({});
  page.feature.moveSelection(1000);
  EXPECT_EQ(rows.endOf(page.attention().selectedInstruction()), rows.size()) << "End shows the table too";
}

TEST(Code, CopiesWhatIsSelected) {
  DescribedPage<CodeFeature> page("func f(n: i32) {\nloop:\n  n = shr n, 3\n  br n, loop, done\ndone:\n}");
  page.reader.press("instruction:f:0");
  EXPECT_EQ(page.feature.selectedText(), "sar edi, 0x3");
  page.feature.selectWholeFunction();
  EXPECT_THAT(page.feature.selectedText(),
              AllOf(StartsWith("loop:\n  sar edi, 0x3\n"), testing::EndsWith("\n  ret\n")));
}

TEST(Code, SaysThatItIsStaleOrWhyThereIsNone) {
  DescribedPage<CodeFeature> page("func f() {\n}");
  page.document().editor().type("?");
  page.catchUp();
  EXPECT_THAT(page.reader.text(), HasSubstr("from before the error"));
  page.open("?");
  EXPECT_EQ(page.reader.text(), "The code appears once the source has no errors.");
}

TEST(JumpArrows, NestAndShareALineToOneTarget) {
  inspect::FunctionReport function{.instructions = std::vector<inspect::InstructionReport>(12)};
  for (const auto& [jump, target] : {std::pair{3, 2}, {5, 1}, {4, 1}, {7, 9}})
    function.instructions[jump].target = target;
  const JumpArrows arrows = JumpArrows::of(function);
  using testing::FieldsAre;
  EXPECT_THAT(arrows.lines, ElementsAre(FieldsAre(1, 1, 5, 1), FieldsAre(2, 2, 3, 0), FieldsAre(9, 7, 9, 0)));
  EXPECT_EQ(arrows.laneCount, 2);
}

}  // namespace
}  // namespace spillway::web
