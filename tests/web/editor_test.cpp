#include "web/editor/editor.h"

#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "web/editor/characters.h"

namespace spillway::web {
namespace {

// Texts here show the caret as '|' and, where something is selected, the anchor as '^'.
Editor editorWith(std::string marked) {
  const auto take = [&marked](char mark) {
    const size_t offset = marked.find(mark);
    if (offset != std::string::npos) marked.erase(offset, 1);
    return offset;
  };
  const bool anchorIsFirst = marked.find('^') < marked.find('|');
  const size_t first = take(anchorIsFirst ? '^' : '|');
  const size_t second = take(anchorIsFirst ? '|' : '^');
  Editor editor(marked);
  if (second == std::string::npos) {
    editor.select(Selection::at(first));
  } else {
    editor.select(anchorIsFirst ? Selection{first, second} : Selection{second, first});
  }
  return editor;
}

std::string marked(const Editor& editor) {
  const auto [anchor, caret] = editor.selection();
  std::string text = editor.text();
  text.insert(caret, 1, '|');
  if (anchor != caret) text.insert(anchor + (anchor > caret ? 1 : 0), 1, '^');
  return text;
}

std::string afterMove(const std::string& start, Motion motion, bool extend = false) {
  Editor editor = editorWith(start);
  editor.move(motion, extend);
  return marked(editor);
}

std::string after(const std::string& start, void (Editor::*command)()) {
  Editor editor = editorWith(start);
  (editor.*command)();
  return marked(editor);
}

void typeEach(Editor& editor, std::string_view keys) {
  for (const char key : keys) editor.type({&key, 1});
}

TEST(Characters, InvalidBytesReadOneAtATime) {
  for (const std::string_view bad : {"\x80", "\xc3", "\xc3(", "\xc0\x80", "\xf4\x90\x80\x80", "\xff"}) {
    EXPECT_EQ(characterAt(bad, 0).code, kReplacementCharacter);
    EXPECT_EQ(characterAt(bad, 0).length, 1u);
    EXPECT_EQ(previousCharacter(bad, bad.size()), bad.size() - 1);
  }
}

TEST(Characters, TabsAndWideCharactersTakeSeveralCells) {
  EXPECT_EQ(widthInCells("a\tb"), 5u);
  EXPECT_EQ(widthInCells("é変😀"), 5u);
  EXPECT_EQ(offsetNearColumn("変数", 0.9f), 0u);
  EXPECT_EQ(offsetNearColumn("変数", 1.1f), 3u);
  EXPECT_EQ(offsetNearColumn("変数", 99), 6u);
}

TEST(TextBuffer, IndexesLines) {
  const Editor editor("one\r\n\rthree\n");
  const TextBuffer& buffer = editor.buffer();
  ASSERT_EQ(buffer.lineCount(), 4u);
  EXPECT_EQ(buffer.line(1), "");
  EXPECT_EQ(buffer.line(2), "three");
  EXPECT_EQ(buffer.lineAt(3), 0u);
  EXPECT_EQ(buffer.lineAt(4), 1u);
  EXPECT_EQ(buffer.widestLine(), 5u);
}

TEST(Editor, MovesByWholeCharacters) {
  EXPECT_EQ(afterMove("a😀|", Motion::Left), "a|😀");
  EXPECT_EQ(afterMove("|éa", Motion::Right, true), "^é|a");
  EXPECT_EQ(afterMove("|a", Motion::Left), "|a");
  EXPECT_EQ(afterMove("a^bc|d", Motion::Left), "a|bcd");
  EXPECT_EQ(afterMove("a|bc^d", Motion::Right), "abc|d");
}

TEST(Editor, MovesByWords) {
  EXPECT_EQ(afterMove("x| = größe_1, y", Motion::WordRight), "x =| größe_1, y");
  EXPECT_EQ(afterMove("x =| größe_1, y", Motion::WordRight), "x = größe_1|, y");
  EXPECT_EQ(afterMove("add acc |", Motion::WordLeft), "add |acc ");
  EXPECT_EQ(afterMove("a\n  |b", Motion::WordLeft), "a\n|  b");
  EXPECT_EQ(afterMove("a\n|b", Motion::WordLeft), "a|\nb");
}

TEST(Editor, HomeAlternatesBetweenFirstWordAndMargin) {
  EXPECT_EQ(afterMove("  ret| x", Motion::LineStart), "  |ret x");
  EXPECT_EQ(afterMove("  |ret x", Motion::LineStart), "|  ret x");
}

TEST(Editor, KeepsItsColumnAcrossAShortLine) {
  Editor editor = editorWith("abcd|e\nx\n変数名");
  editor.moveByLines(1, false);
  EXPECT_EQ(marked(editor), "abcde\nx|\n変数名");
  editor.moveByLines(1, false);
  EXPECT_EQ(marked(editor), "abcde\nx\n変数|名");
  editor.moveByLines(-30, true);
  EXPECT_EQ(marked(editor), "|abcde\nx\n変数^名");
}

TEST(Editor, DoubleClickPrefersTheWord) {
  const Editor editor("f(acc, 1)\n\n");
  EXPECT_EQ(editor.buffer().slice(wordAround(editor.buffer(), 5)), "acc");
  EXPECT_TRUE(wordAround(editor.buffer(), 10).empty());
}

TEST(Editor, IndentsNewLines) {
  EXPECT_EQ(after("func f() { ; why|", &Editor::breakLine), "func f() { ; why\n  |");
  EXPECT_EQ(after("    x = 1|", &Editor::breakLine), "    x = 1\n    |");
  EXPECT_EQ(after("  |", &Editor::breakLine), "\n  |");
  EXPECT_EQ(after("  |ret", &Editor::breakLine), "\n  |ret");
  EXPECT_EQ(after("func f() {|}", &Editor::breakLine), "func f() {\n|}");
  EXPECT_EQ(after("; note:|", &Editor::breakLine), "; note:\n|");
}

TEST(Editor, SendsLabelsAndClosingBracesToTheMargin) {
  EXPECT_EQ(after("  loop(i: i32):|", &Editor::breakLine), "loop(i: i32):\n  |");
  EXPECT_EQ(after("  x:| i64 = 0", &Editor::breakLine), "  x:\n  | i64 = 0");
  Editor editor = editorWith("  ret\n  |");
  editor.type("}");
  EXPECT_EQ(marked(editor), "  ret\n}|");
}

TEST(Editor, ShiftsSelectedLines) {
  EXPECT_EQ(after("a^a\n\nb\n|c", &Editor::indent), "^  aa\n\n  b|\nc");
  EXPECT_EQ(after("^   a\n b\n\tc|", &Editor::outdent), "^ a\nb\nc|");
  EXPECT_EQ(after("  a|b", &Editor::outdent), "a|b");
  EXPECT_EQ(after("|  ab", &Editor::outdent), "|ab");
  EXPECT_EQ(after("a|", &Editor::indent), "a |");
}

TEST(Editor, CutsTheLineWhenNothingIsSelected) {
  Editor editor = editorWith("a\nb|b\nc");
  EXPECT_EQ(editor.cut(), "bb\n");
  EXPECT_EQ(marked(editor), "a\n|c");
}

TEST(Editor, PastesALineThatWasCopiedWholeAboveTheCaretsLine) {
  Editor editor = editorWith("one\ntw|o");
  const std::string line = editor.copy();
  editor.select(Selection::at(2));
  editor.paste(line);
  EXPECT_EQ(marked(editor), "two\non|e\ntwo");
  editor.paste("other\n");
  EXPECT_EQ(marked(editor), "two\nonother\n|e\ntwo");
}

TEST(Editor, PastesASelectedLineAtTheCaret) {
  Editor editor = editorWith("^one\n|two");
  const std::string selected = editor.copy();
  editor.select(Selection::at(5));
  editor.paste(selected);
  EXPECT_EQ(marked(editor), "one\ntone\n|wo");
}

TEST(Editor, UndoesTypingAWordAtATime) {
  Editor editor;
  typeEach(editor, "ret acc");
  editor.undo();
  EXPECT_EQ(marked(editor), "ret|");
  editor.undo();
  EXPECT_EQ(marked(editor), "|");
  editor.redo();
  editor.type("!");
  editor.redo();
  EXPECT_EQ(marked(editor), "ret!|");
}

TEST(Editor, UndoesARunOfErasingAsOne) {
  Editor editor = editorWith("abc|def");
  for (const Motion motion : {Motion::Left, Motion::Right, Motion::Left}) editor.erase(motion);
  EXPECT_EQ(marked(editor), "a|ef");
  editor.undo();
  EXPECT_EQ(marked(editor), "abc|def");
}

TEST(Editor, AmendingKeepsTheSelectionOnItsCharacters) {
  Editor editor = editorWith("; top\nfunc ^f|() {}");
  editor.amend("; top\noptions opt=0\nfunc f() {}");
  EXPECT_EQ(marked(editor), "; top\noptions opt=0\nfunc ^f|() {}");
}

void editAtRandom(Editor& editor, std::mt19937& random) {
  constexpr std::string_view kPieces[] = {"a", " ", "}", "é", "😀", "x:", "{", "\xff", "\t"};
  const auto motion = static_cast<Motion>(random() % 8);
  switch (random() % 9) {
    case 0:
      return editor.move(motion, random() % 2 == 0);
    case 1:
      return editor.moveByLines(static_cast<int>(random() % 5) - 2, random() % 2 == 0);
    case 2:
      return editor.erase(motion);
    case 3:
      return editor.breakLine();
    case 4:
      return random() % 2 == 0 ? editor.indent() : editor.outdent();
    case 5:
      return editor.paste(editor.copy());
    default:
      return editor.type(kPieces[random() % std::size(kPieces)]);
  }
}

TEST(Editor, AnyEditsUndoToTheStartAndRedoToTheEnd) {
  constexpr int kEdits = 100;
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Editor editor("func f() {\n  ret\n}\n");
    const std::string start = editor.text();
    for (int edit = 0; edit < kEdits; ++edit) {
      editAtRandom(editor, random);
      ASSERT_LE(editor.selection().range().end, editor.text().size());
    }
    const std::string end = editor.text();
    for (int edit = 0; edit < kEdits; ++edit) editor.undo();
    ASSERT_EQ(editor.text(), start);
    for (int edit = 0; edit < kEdits; ++edit) editor.redo();
    ASSERT_EQ(editor.text(), end);
  }
}

}  // namespace
}  // namespace spillway::web
