#include "web/sheet/sheet_json.h"

#include <string_view>

namespace spillway::web {
namespace {

std::string_view nameOf(Tone tone) {
  switch (tone) {
    case Tone::Plain:
      return "";
    case Tone::Quiet:
      return "quiet";
    case Tone::Accent:
      return "accent";
    case Tone::Good:
      return "good";
    case Tone::Warning:
      return "warning";
    case Tone::Bad:
      return "bad";
  }
  return "";
}

std::string_view nameOf(Phrase::Piece::Is is) {
  switch (is) {
    case Phrase::Piece::Is::Text:
      return "";
    case Phrase::Piece::Is::Code:
      return "code";
    case Phrase::Piece::Is::Strong:
      return "strong";
    case Phrase::Piece::Is::Link:
      return "link";
    case Phrase::Piece::Is::Action:
      return "action";
  }
  return "";
}

void writeIfAny(JsonWriter& json, std::string_view key, std::string_view text) {
  if (!text.empty()) json.member(key, text);
}

void writeIfSo(JsonWriter& json, std::string_view key, bool truth) {
  if (truth) json.member(key, true);
}

void writePiece(JsonWriter& json, const Phrase::Piece& piece) {
  json.member("text", piece.text);
  writeIfAny(json, "is", nameOf(piece.is));
  writeIfAny(json, "tone", nameOf(piece.tone));
  writeIfAny(json, "target", piece.target);
}

void writeCommand(JsonWriter& json, const Command& command) {
  writeIfAny(json, "id", command.id);
  writeIfAny(json, "label", command.label);
  writeIfAny(json, "hint", command.hint);
  writeIfAny(json, "key", command.key);
  writeIfSo(json, "isDisabled", !command.isEnabled);
  writeIfSo(json, "isPrimary", command.isPrimary);
}

std::string_view nameOf(Part::Is is) {
  switch (is) {
    case Part::Is::Heading:
      return "heading";
    case Part::Is::Subheading:
      return "subheading";
    case Part::Is::Text:
      return "text";
    case Part::Is::Code:
      return "code";
    case Part::Is::Status:
      return "status";
    case Part::Is::Copyable:
      return "copyable";
    case Part::Is::Group:
      return "group";
    case Part::Is::Line:
      return "line";
    case Part::Is::List:
      return "list";
    case Part::Is::Table:
      return "table";
    case Part::Is::Row:
      return "row";
    case Part::Is::Button:
      return "button";
    case Part::Is::Toggle:
      return "toggle";
    case Part::Is::Item:
      return "item";
    case Part::Is::Field:
      return "field";
    case Part::Is::Slider:
      return "slider";
    case Part::Is::Editor:
      return "editor";
    case Part::Is::Choice:
      return "choice";
    case Part::Is::Menu:
      return "menu";
    case Part::Is::Fold:
      return "fold";
  }
  return "";
}

}  // namespace

void writePart(JsonWriter& json, const Part& part) {
  json.object([&] {
    json.member("is", nameOf(part.is));
    writeCommand(json, part.command);
    writeIfAny(json, "value", part.value);
    writeIfAny(json, "tone", nameOf(part.tone));
    writeIfSo(json, "isOn", part.isOn);
    writeIfSo(json, "isBusy", part.isBusy);
    if (part.is == Part::Is::Slider) json.member("most", part.most);
    if (!part.words.empty()) {
      json.key("words").objects(part.words.pieces(), [&](const Phrase::Piece& piece) { writePiece(json, piece); });
    }
    if (!part.parts.empty()) json.key("parts").array(part.parts, [&](const Part& inner) { writePart(json, inner); });
  });
}

}  // namespace spillway::web
