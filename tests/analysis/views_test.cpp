#include "core/render/views.h"

#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/render/analyses.h"
#include "core/render/flow_words.h"
#include "tests/support/compile.h"

namespace spillway::render {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string kSum = R"(func sum(n: i32) -> i32 {
  s = 0
loop:
  more = gt n, 0
  br more, body, done
body:
  s = add s, n
  n = sub n, 1
  jump loop
done:
  ret s
}
)";

std::string viewOf(View view, const std::string& text, std::string_view stage = "source",
                   Language language = Language::Sir) {
  const auto compilation = front::compile(oneFile(text, language));
  if (!compilation->ok()) return compilation->firstError().message;
  const Result<inspect::FlowStage> named = stageNamed(stage, *compilation);
  return named ? textOfAnalysis(view, *compilation, {}, {.file = text, .stage = *named}) : named.error();
}

TEST(FlowView, HasTheSourcesOwnBlocksAndLines) {
  EXPECT_EQ(viewOf(View::Cfg, kSum), R"(4 blocks as written
entry(n):
     2  s = 0
    ->  runs on into loop
loop:  ; heads a loop
     4  more = gt n, 0
     5  br more, body, done
    ->  jumps to body if true; jumps to done if false
body:
     7  s = add s, n
     8  n = sub n, 1
     9  jump loop
    ->  jumps to loop, closing a loop
done:
    11  ret s
    ->  leaves the function
)");
}

TEST(FlowView, FollowsTheFunctionThroughThePasses) {
  EXPECT_THAT(viewOf(View::Cfg, kSum, "ssa"), AllOf(HasSubstr("4 blocks in SSA form"), HasSubstr("s.1: i32 = 0")));
  EXPECT_THAT(viewOf(View::Cfg, kSum, "fold"), AllOf(HasSubstr("after fold"), HasSubstr("jump loop(n.0, 0)")));
  EXPECT_THAT(viewOf(View::Cfg, kSum, "opt"), HasSubstr("after slot promotion"));
  EXPECT_THAT(viewOf(View::Cfg, kSum, "machine"), AllOf(HasSubstr("as machine code"), HasSubstr("ends in ret")));
  EXPECT_EQ(viewOf(View::Cfg, kSum, "rotation"), "the pass 'rotation' does not run at opt=1");
  EXPECT_EQ(viewOf(View::Cfg, "options skip=dead_code\n" + kSum, "dead-code"),
            "the option skip leaves out 'dead_code'");
  EXPECT_THAT(viewOf(View::Cfg, kSum, "machin"), HasSubstr("did you mean 'machine'?"));
}

TEST(FlowView, CutsALineThatBlocksShare) {
  const std::string text = "@main(c: bool) { br c .entry .b; .entry: print c; ret; .b: nop; }";
  EXPECT_THAT(
      viewOf(View::Cfg, text, "source", Language::Bril),
      AllOf(HasSubstr("entry#2(c):\n     1  br c .entry .b;\n"), HasSubstr("\nentry:\n     1  print c; ret;\n")));
}

TEST(FlowView, KeepsAnInstructionWholeWhoseOperandsAreInTheBlockBefore) {
  const std::string text = R"(class E { v: i32 }
func f(x: i32) {
  guard (lt (add x, 1), 9), slow
  call g((i32: 1), (mul (add x, 1), 2)) catch caught
slow:
  ret
caught(e: E):
}
func g(a: i32, b: i32) {}
)";
  EXPECT_THAT(viewOf(View::Cfg, text),
              AllOf(HasSubstr("3  (lt (add x, 1), 9)\n"), HasSubstr("3  guard (lt (add x, 1), 9), slow\n"),
                    HasSubstr("4  (i32: 1), (mul (add x, 1), 2)\n"),
                    HasSubstr("4  call g((i32: 1), (mul (add x, 1), 2)) catch caught\n")));
}

TEST(FlowView, HasNoEmptyBlockForABranchThatRunsOn) {
  const std::string text = "func f(x: i32) {\n  br x, b\na:\n  br x, a\n  print x\nb:\n}";
  EXPECT_THAT(viewOf(View::Cfg, text),
              AllOf(HasSubstr("4 blocks"), HasSubstr("jumps to b if true; jumps to a if false"),
                    HasSubstr("jumps to line 5 if false")));
}

TEST(FlowView, SaysWhatNothingReaches) {
  EXPECT_THAT(viewOf(View::Cfg, "func f() {\n  ret\n  print 1\n}"),
              AllOf(HasSubstr("Nothing reaches the block at line 3"), Not(HasSubstr("print"))));
  const std::string bril = "@main {\n  jmp .end;\n.dead:\n  print x;\n.end:\n  ret;\n}";
  EXPECT_THAT(viewOf(View::Cfg, bril, "source", Language::Bril),
              AllOf(HasSubstr("2 blocks"), HasSubstr("Nothing reaches the block at line 4"), Not(HasSubstr("print"))));
}

TEST(FlowView, LabelsTheEdgesOfASwitchAndOfAGuard) {
  const std::string text = "func f(x: i32) {\n  switch x, a, [b, a, b]\na:\n  print x\n  guard x, b\n  ret\nb:\n}";
  EXPECT_THAT(viewOf(View::Cfg, text), AllOf(HasSubstr("jumps to a for 1, default; jumps to b for 0, 2"),
                                             HasSubstr("runs on into line 5; goes to b if the next guard fails")));
  EXPECT_THAT(viewOf(View::Cfg, text, "ssa"), HasSubstr("jumps to a for 1, default; jumps to b for 0, 2"));
}

TEST(FlowView, IsAllThatAssemblyHas) {
  const std::string text = ".globl f\nf:\n  dec %edi\n  jz 1f\n  call f\n  jmp *%rsi\n1:\n  ret\n";
  EXPECT_THAT(
      viewOf(View::Cfg, text, "source", Language::Gas),
      AllOf(HasSubstr("3 blocks as machine code"), HasSubstr("an address that it computes"), Not(HasSubstr("loop"))));
  for (const View view : {View::Liveness, View::Dominators})
    EXPECT_THAT(viewOf(view, text, "source", Language::Gas), HasSubstr("f is written in assembly"));
}

TEST(LivenessView, GoesRoundByRound) {
  EXPECT_THAT(viewOf(View::Liveness, kSum),
              AllOf(HasSubstr("  body   use {n, s}  def {n, s}\n"), HasSubstr("textbook's"), HasSubstr(R"(round 1
  done   out {}        in {s} *
  body   out {}        in {n, s} *
  loop   out {n, s} *  in {n, s} *
  entry  out {n, s} *  in {}
round 2
  done   out {}        in {s}
  body   out {n, s} *  in {n, s}
)"),
                    HasSubstr("round 3 changes nothing")));
}

TEST(LivenessView, CountsWhatAFrameStateKeeps) {
  const std::string text =
      "func f(x: i32, y: i32) -> i32 {\n  print x\nnext:\n  guard x, slow\n  ret 0\nslow:\n  ret y\n}";
  EXPECT_THAT(viewOf(View::Cfg, text, "ssa"), HasSubstr("guard x.0  ; its state has y.1"));
  EXPECT_THAT(viewOf(View::Liveness, text, "ssa"), HasSubstr("live-in {x.0, y.1}"));
}

TEST(LivenessView, HasWhatBrilLeavesUnassignedLiveAtTheEntry) {
  const std::string text =
      "@main(c: bool) {\n.top:\n  br c .set .use;\n.set:\n  x: int = const 1;\n.use:\n  print x;\n}\n";
  EXPECT_THAT(viewOf(View::Liveness, text, "source", Language::Bril), HasSubstr("top  live-in {x}"));
  EXPECT_THAT(viewOf(View::Dominators, text, "source", Language::Bril),
              HasSubstr("no value via top and line 5's value via set"));
}

TEST(DominatorsView, SaysWhyEachPhiIsThereOrNot) {
  EXPECT_THAT(
      viewOf(View::Dominators, kSum),
      AllOf(HasSubstr("{loop, body} has the header loop, and a back edge from body"),
            HasSubstr(
                "  phi for s at loop: loop is in the frontier of body, which assigns s at line 7, and s is live there. "
                "It takes line 2's value via entry and line 7's value via body\n"),
            HasSubstr("no phi for more at loop: loop is in the frontier of loop, which assigns more at line 4, but "
                      "more is not live")));
  EXPECT_THAT(viewOf(View::Dominators, "options locals=stack\n" + kSum), HasSubstr("but s stays in the frame"));
  EXPECT_THAT(viewOf(View::Dominators, kSum, "fold"), HasSubstr("it takes 0 from entry and s.4 from body"));
  EXPECT_THAT(viewOf(View::Dominators, kSum, "machine"), HasSubstr("Machine code has only a flow graph"));
}

TEST(DominatorsView, KnowsWhatOnlyTheInterpreterRuns) {
  const std::string text =
      "func f(x: i32) -> i32 {\n  guard x, slow\n  jump done\nslow:\n  x = add x, 1\n  br x, slow, done\ndone:\n  ret "
      "x\n}";
  EXPECT_THAT(viewOf(View::Dominators, text),
              AllOf(testing::ContainsRegex("no phi for x at slow[^\n]*only the interpreter"),
                    testing::ContainsRegex("no phi for x at done[^\n]*brings the same value")));
}

TEST(DominatorsView, TellsAnIrreducibleLoopAndALabelsParameter) {
  const std::string text = "func f(x: i32) {\n  br x, a(1), b\na(y: i32):\n  print y\nb:\n  jump a(2)\n}";
  EXPECT_THAT(viewOf(View::Dominators, text), AllOf(HasSubstr("{a, b} is irreducible: it is entered at a and b"),
                                                    HasSubstr("  phi for y at a: y is a parameter of the label")));
}

TEST(AnalysisViews, RefuseByTheirLimits) {
  std::string blocks;
  for (size_t block = 0; block < kMostAnalysedBlocks; ++block) blocks += fmt::format("b{}:\n  print x\n", block);
  const std::string longChain = "func f(x: i32) {\n  print x\n" + blocks + "}";
  EXPECT_EQ(viewOf(View::Liveness, longChain), "f has 1001 blocks, and at most 1000 are analysed.\n");
  EXPECT_THAT(viewOf(View::Cfg, longChain), HasSubstr("1001 blocks as written"));

  // Each round carries x one block further.
  std::string backwards = "func f(x: i32) {\n  jump b899\nb0:\n  print x\n  ret\n";
  for (size_t block = 1; block < 900; ++block) backwards += fmt::format("b{}:\n  jump b{}\n", block, block - 1);
  EXPECT_THAT(viewOf(View::Liveness, backwards + "}"), HasSubstr("more than the limit of 1000000 steps"));
}

}  // namespace
}  // namespace spillway::render
