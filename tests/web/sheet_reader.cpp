#include "tests/web/sheet_reader.h"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

namespace spillway::web {
namespace {

std::string textOfParts(const Part& whole, std::string_view between, std::string_view before = {}) {
  std::string text;
  for (const Part& part : whole.parts) {
    if (&part != whole.parts.data()) text += between;
    text += before;
    text += textOf(part);
  }
  return text;
}

std::string textOfCommand(const Command& command, const std::string& after = {}) {
  return command.isEnabled ? "[" + command.label + after + "]" : "(" + command.label + after + ")";
}

bool offers(const Part& part, std::string_view id) {
  const auto leadsThere = [&](const Phrase::Piece& piece) { return piece.target == id; };
  return (part.command.id == id && !part.command.label.empty() && part.command.isEnabled) ||
         std::any_of(part.words.pieces().begin(), part.words.pieces().end(), leadsThere) ||
         std::any_of(part.parts.begin(), part.parts.end(), [&](const Part& inner) { return offers(inner, id); });
}

void checkCommands(const Part& part, std::set<std::string>& ids) {
  const bool isCommand = part.is == Part::Is::Button || !part.command.label.empty();
  if (isCommand) {
    EXPECT_NE(part.command.label, "") << part.command.id << " has no label";
    EXPECT_TRUE(ids.insert(part.command.id).second) << "two commands are called " << part.command.id;
  }
  for (const Part& inner : part.parts) checkCommands(inner, ids);
}

}  // namespace

std::string textOf(const Part& part) {
  const std::string mark = part.isOn ? "> " : "";
  switch (part.is) {
    case Part::Is::Heading:
      return "# " + part.words.text();
    case Part::Is::Subheading:
      return "## " + part.words.text();
    case Part::Is::Text:
    case Part::Is::Code:
    case Part::Is::Status:
      return mark + part.words.text();
    case Part::Is::Copyable:
      return part.words.text() + ": " + part.value;
    case Part::Is::Group:
    case Part::Is::Table:
      return mark + textOfParts(part, "\n");
    case Part::Is::Line:
      return mark + textOfParts(part, " ");
    case Part::Is::List:
      return textOfParts(part, "\n", "- ");
    case Part::Is::Row:
      return mark + textOfParts(part, " | ");
    case Part::Is::Button:
    case Part::Is::Item:
    case Part::Is::Editor:
      return mark + textOfCommand(part.command);
    case Part::Is::Toggle:
      return (part.isOn ? "[x] " : "[ ] ") + part.command.label;
    case Part::Is::Field:
    case Part::Is::Slider:
    case Part::Is::Choice:
      return part.command.label + ": " + part.value;
    case Part::Is::Menu:
    case Part::Is::Fold:
      return textOfCommand(part.command, "...") + (part.isOn ? "\n" + textOfParts(part, "\n") : "");
  }
  return {};
}

std::string SheetReader::text() {
  Sheet sheet(bookmarks_);
  describe_(sheet);
  std::set<std::string> ids;
  checkCommands(sheet.whole(), ids);
  return textOf(sheet.whole());
}

std::string SheetReader::text(std::string_view id) {
  Sheet sheet(bookmarks_);
  describe_(sheet);
  const Part* part = sheet.whole().find(id);
  return part ? textOf(*part) : "";
}

bool SheetReader::has(std::string_view id) {
  Sheet sheet(bookmarks_);
  describe_(sheet);
  return sheet.whole().find(id) != nullptr;
}

void SheetReader::send(const Press& press) {
  // A press that nothing takes opens every menu.
  Sheet before(bookmarks_, Press{});
  describe_(before);
  EXPECT_TRUE(offers(before.whole(), press.id)) << press.id << " cannot be pressed in:\n" << textOf(before.whole());

  Sheet sheet(bookmarks_, press);
  describe_(sheet);
}

}  // namespace spillway::web
