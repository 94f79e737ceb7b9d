#include <gmock/gmock.h>

#include "core/program/options.h"
#include "tests/web/page.h"
#include "web/compare/compare_feature.h"
#include "web/compare/comparison.h"
#include "web/editor/search.h"
#include "web/encoding/encoding_feature.h"
#include "web/source/completer.h"
#include "web/source/language_aids.h"
#include "web/workspace/view_keys.h"

namespace spillway::web {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The completions where a text has its `|`.
std::vector<std::string> choicesIn(std::string text) {
  const size_t caret = text.find('|');
  const Document document(oneFile(text.erase(caret, 1)));
  std::vector<std::string> words;
  for (const Completion& choice : completionsAt(document, caret).choices) words.push_back(choice.word);
  return words;
}

std::vector<std::string> choicesOnLine(const std::string& line) {
  return choicesIn(
      "class Node { next: Node, name: i32 }\nclass Box { nested: i64 }\nfunc walk(node: Node, steps: i32) {\nagain:\n "
      " " +
      line + "\nafter:\n}\nfunc wait(other: i32) {\n}\n");
}

TEST(Completion, InAFunctionGoesByThePlaceOnTheLine) {
  EXPECT_THAT(choicesOnLine("s|"), ElementsAre("store", "set", "switch", "steps"));
  EXPECT_THAT(choicesOnLine("x = SU|"), ElementsAre("sub", "sub_sat", "sub_overflows", "sum"));
  EXPECT_THAT(choicesOnLine("ret (add 1, (popc|"), ElementsAre("popcnt"));
  EXPECT_THAT(choicesOnLine("ret (i64: popc|"), ElementsAre("popcnt"));
  EXPECT_THAT(choicesOnLine("tail strle|"), ElementsAre("strlen"));
  EXPECT_THAT(choicesOnLine("x = add steps, no|"), ElementsAre("node"));
  EXPECT_THAT(choicesOnLine("x = add o|"), IsEmpty());
  EXPECT_THAT(choicesOnLine("br steps, a|"), ElementsAre("again", "after"));
  EXPECT_THAT(choicesOnLine("jump again(s|"), ElementsAre("steps"));
  EXPECT_THAT(choicesOnLine("call w|"), ElementsAre("walk", "wait"));
  EXPECT_THAT(choicesOnLine("call wait(1) catch af|"), ElementsAre("after"));
  EXPECT_THAT(choicesOnLine("x = get node, n|"), ElementsAre("next", "name"));
  EXPECT_THAT(choicesOnLine("set unknown, nes|"), ElementsAre("nested"));
  EXPECT_THAT(choicesOnLine("x: f6|"), ElementsAre("f64", "f64x2", "f64x4", "f64x8"));
  EXPECT_THAT(choicesOnLine("x = new B|"), ElementsAre("Box"));
  EXPECT_THAT(choicesOnLine("x: i64 @rb|"), ElementsAre("rbx", "rbp"));
  for (const char* line : {"; s|", "print \"s|", "x = 1|"}) EXPECT_THAT(choicesOnLine(line), IsEmpty()) << line;
}

TEST(Completion, OutsideFunctionsGoesByTheItem) {
  const std::string function = "func fib(n: i32) {\n}\n";
  EXPECT_THAT(choicesIn(function + "|"), ElementsAre("func", "test", "expect", "options", "class", "exercise", "struct",
                                                     "data", "const", "extern"));
  EXPECT_THAT(choicesIn("options opt=2 f|"), ElementsAre("frame_pointer"));
  EXPECT_THAT(choicesIn("options abi=|"), ElementsAre("sysv", "win64"));
  EXPECT_THAT(choicesIn(function + "test \"name\" f|"), ElementsAre("fib"));
  EXPECT_THAT(choicesIn(function + "test fib(1) traps d|"), ElementsAre("div_zero"));
  EXPECT_THAT(choicesIn(function + "test fib(1) with de|"), ElementsAre("deopts"));
  EXPECT_THAT(choicesIn(function + "test fib(any) like f|"), ElementsAre("fib"));
  EXPECT_THAT(choicesIn(function + "test fib(1) with deopts == 0, ste|"), ElementsAre("steps"));
  EXPECT_THAT(choicesIn(function + "test fib(1) with steps < 9 h|"), ElementsAre("hidden"));
  EXPECT_THAT(choicesIn(function + "expect fib avoids div, fib, popc|"), ElementsAre("popcnt"));
  EXPECT_THAT(choicesIn(function + "expect fib.sa|"), ElementsAre("fib.safepoints"));
  EXPECT_THAT(choicesIn(function + "expect fib.lir.c|"), ElementsAre("fib.lir.count"));
  EXPECT_THAT(choicesIn(function + "expect fib.sp|"), ElementsAre("fib.spill_slots"));
  EXPECT_THAT(choicesIn("func f() no|"), ElementsAre("noinline"));
  EXPECT_THAT(choicesIn("class A {\n  x: i1|"), Contains("i16"));
  EXPECT_THAT(choicesIn("func f(count: i32) {\n  test = 1\n  ret c|"), ElementsAre("count"));
}

TEST(Completion, ThatNobodyAskedForKeepsOutOfTheWay) {
  Document document(oneFile("func f(i: i32, index: i32) {\n  print \n}\n"));
  Editor& editor = document.editor();
  Completer completer;
  const auto type = [&](std::string_view text) {
    editor.type(text);
    completer.followTyping(document);
    return completer.isOpen();
  };
  editor.select(Selection::at(editor.buffer().lineRange(1).end));
  EXPECT_FALSE(type("i"));
  EXPECT_TRUE(type("n"));
  EXPECT_FALSE(completer.isWanted());
  completer.accept(editor, completer.chosen());
  EXPECT_FALSE(type(", "));
  completer.ask(document);
  completer.move(-1);
  EXPECT_EQ(completer.chosen(), 1);
  EXPECT_EQ(editor.buffer().line(1), "  print index, ");
  editor.undo();
  completer.closeIfStale(editor);
  EXPECT_FALSE(completer.isOpen());
}

TEST(Search, GoesRoundTheTextAndMindsCaseOnlyIfAsked) {
  Editor editor("Sum sum\nsummer");
  Search search;
  search.follow(editor.buffer(), "sum");
  EXPECT_THAT(search.matches(), ElementsAre(TextRange{0, 3}, TextRange{4, 7}, TextRange{8, 11}));
  EXPECT_EQ(search.firstFrom(9).begin, 0);
  EXPECT_EQ(search.lastBefore(0).begin, 8);
  EXPECT_EQ(search.placeOf({4, 7}), 1);
  EXPECT_FALSE(search.placeOf({4, 6}));
  EXPECT_EQ(search.matchesWithin(editor.buffer().lineRange(0)).size(), 2);
  editor.type("Sum");
  search.follow(editor.buffer(), "Sum");
  EXPECT_THAT(search.matches(), ElementsAre(TextRange{0, 3}, TextRange{3, 6}));
}

TEST(Comments, ToggleForAllOfTheSelectedLines) {
  const std::string text = "  a\n\n    ; b\nc";
  Editor editor(text);
  editor.select({0, text.size() - 1});
  editor.toggleComment();
  EXPECT_EQ(editor.text(), "  ; a\n\n  ;   ; b\nc");
  editor.toggleComment();
  EXPECT_EQ(editor.text(), text);
  editor = Editor("// a\n#b");
  editor.selectAll();
  editor.toggleComment();
  EXPECT_EQ(editor.text(), "a\nb");
}

TEST(Errors, AreVisitedInTurnAndRoundTheEnd) {
  TestPage workspace("func f() {\n  jump one\n}\nfunc g() {\n  jump two\n}\n", "");
  std::vector<size_t> lines;
  for (const Direction direction :
       {Direction::Forwards, Direction::Forwards, Direction::Forwards, Direction::Backwards}) {
    workspace.goToError(direction);
    lines.push_back(workspace.document().editor().caretLine() + 1);
  }
  EXPECT_THAT(lines, ElementsAre(2, 5, 2, 5));
}

constexpr std::string_view kLoop = R"(func f(n: i64, kept: f64) -> f64 {
again:
  kept = mul kept, 1.5
  n = sub n, 1
  br n, again, done
done:
  ret kept
}
func é() noinline {
}
)";

class Views : public testing::Test {
 protected:
  Comparison compare() const {
    return Comparison::of(inspect::reportOn(*workspace.find<CompareFeature>()->pin()->compilation(), FunctionId{0}),
                          workspace.document().listing()[FunctionId{0}]);
  }
  void insertBefore(std::string_view place, std::string_view text) {
    workspace.goTo(workspace.document().editor().text().find(place));
    workspace.document().editor().paste(text);
    workspace.catchUp();
  }

  TestPage workspace{kLoop, ""};
  TestPage other{"; another", ""};
};

TEST_F(Views, AComparisonShowsOnlyWhatChanged) {
  workspace.find<Pinner>()->pinListing();
  insertBefore("again:", "n = not n\n");
  std::vector<std::string> added;
  for (const Comparison::Row& row : compare().code) {
    if (row.differs) added.push_back(row.before ? "replaced" : row.after->text);
  }
  EXPECT_THAT(added, ElementsAre("not rdi"));

  insertBefore("  n = sub", "call é()\n");
  const Comparison withCall = compare();
  EXPECT_THAT(withCall.measures, Contains(testing::FieldsAre("spill slots", 0, 1)));
  EXPECT_FALSE(withCall.frame.front().differs);
  EXPECT_TRUE(withCall.frame.back().differs && !withCall.frame.back().before);
  EXPECT_EQ(differingOptions({.opt = 2, .regs = 4}, {}), "opt=2 regs=4");
}

TEST_F(Views, TheSyntaxOutlastsEditsAndKeepsBreakpoints) {
  const InstructionRef decrement = *workspace.document().listing().firstInstructionOn(4);
  workspace.run().toggleBreakpoint(decrement);
  workspace.setSyntax(decode::Syntax::Att);
  insertBefore("func é", "; a comment\n");
  EXPECT_THAT(workspace.document().listing()[decrement].text, HasSubstr("%rdi"));
  EXPECT_THAT(workspace.run().breakpoints().instructions(), ElementsAre(decrement));
}

TEST_F(Views, ALinkRestoresThemAll) {
  workspace.find<Pinner>()->pinListing();
  workspace.setOption("opt", "0");
  workspace.setSyntax(decode::Syntax::Att);
  workspace.document().editor().select({20, 25});
  workspace.attention().turnTo(FunctionId{1});
  workspace.find<EncodingFeature>()->setHex("48 89 e5");
  other.openLink(*workspace.link());
  EXPECT_FALSE(other.notices().current());
  EXPECT_TRUE(other.panels().isOpen("compare"));
  EXPECT_EQ(other.find<Pinner>()->pinnedSources()[FileId{}].text, kLoop);
  EXPECT_EQ(other.document().editor().selection(), (Selection{20, 25}));
  EXPECT_EQ(other.attention().function(), FunctionId{1});
  EXPECT_EQ(*other.link(), *workspace.link());
  EXPECT_THAT(other.document().project().takeLeftDrafts(), ElementsAre(Draft{oneFile("; another"), Origin::Opened}));

  for (const Subject::Is is : {Subject::Is::Slot, Subject::Is::Variable}) {
    workspace.select({is, FunctionId{0}, 0});
    other.openLink(*workspace.link());
    EXPECT_EQ(other.attention().selected(), workspace.attention().selected());
  }
}

TEST_F(Views, ALinkSaysWhenItsAuthorSawOtherBytes) {
  Link link = *readLink(*workspace.link());
  link.source += "options cpu=v2\n";
  other.openLink(*writeLink(link, ""));
  EXPECT_THAT(other.notices().current().value().message, HasSubstr("other bytes"));
  link.source += "?";
  other.openLink(*writeLink(link, ""));
  EXPECT_THAT(other.notices().current().value().message, HasSubstr("refuses"));
}

TEST_F(Views, NonsenseInTheirKeysIsIgnored) {
  const std::string insideCharacter = std::to_string(kLoop.find("é") + 1);
  other.openLink(*writeLink({std::string(kLoop),
                             {{"pin", "AAAA"},
                              {"caret", insideCharacter},
                              {"anchor", "9999"},
                              {"slot", "f.9"},
                              {"variable", "f.9"},
                              {"func", "g"},
                              {"syntax", "?"}}},
                            ""));
  EXPECT_THAT(viewKeysOf(other), IsEmpty());
}

}  // namespace

}  // namespace spillway::web
