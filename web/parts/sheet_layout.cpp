#include "web/parts/sheet_layout.h"

#include <algorithm>

#include "web/parts/phrase_view.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

float faceWidth(const Part& part) {
  const std::string_view face = faceOf(part.command);
  return face.empty() ? px(24) : buttonWidth(face) + (iconOf(part) ? px(8) : 0);
}

std::vector<float> wantedColumns(const Part& table) {
  std::vector<float> widths;
  for (const Part& row : table.parts) {
    widths.resize(std::max(widths.size(), row.parts.size()));
    for (size_t column = 0; column < row.parts.size(); ++column)
      widths[column] = std::max(widths[column], wantedWidth(row.parts[column]) + gapBetweenColumns());
  }
  return widths;
}

float widestIn(const Part& whole) {
  float widest = 0;
  for (const Part& part : whole.parts) widest = std::max(widest, wantedWidth(part));
  return widest;
}

/// What each column that is wider than `limit` gets, once the others have what they want.
float shareOfWide(const std::vector<float>& widths, float limit, float room) {
  float wide = 0;
  for (const float width : widths) {
    if (width > limit)
      ++wide;
    else
      room -= width;
  }
  return wide == 0 ? limit : room / wide;
}

}  // namespace

ImFont* fontOf(const Part& part) {
  if (part.is == Part::Is::Heading) return fonts().title;
  return part.is == Part::Is::Code ? fonts().smallCode : fonts().text;
}

std::optional<draw::Icon> iconOf(const Part& part) {
  if (part.is == Part::Is::Toggle) return part.isOn ? draw::Icon::Tick : draw::Icon::Ring;
  if (part.is == Part::Is::Fold) return part.isOn ? draw::Icon::ChevronUp : draw::Icon::ChevronDown;
  switch (part.command.symbol) {
    case Symbol::None:
      return std::nullopt;
    case Symbol::Forwards:
      return draw::Icon::Forwards;
    case Symbol::Backwards:
      return draw::Icon::Backwards;
    case Symbol::Up:
      return draw::Icon::ChevronUp;
    case Symbol::Down:
      return draw::Icon::ChevronDown;
  }
  return std::nullopt;
}

std::string_view faceOf(const Command& command) {
  return command.symbol == Symbol::None ? std::string_view(command.label) : std::string_view();
}

float wantedWidth(const Part& part) {
  switch (part.is) {
    case Part::Is::Heading:
    case Part::Is::Subheading:
    case Part::Is::Text:
    case Part::Is::Status:
      return widthOf(part.words, fontOf(part));
    case Part::Is::Code:
      return widthOf(part.words, fontOf(part)) + 2 * codeMargin();
    case Part::Is::Group:
    case Part::Is::Table:
      return widestIn(part);
    case Part::Is::List:
      return bulletWidth() + widestIn(part);
    case Part::Is::Line:
    case Part::Is::Row: {
      float width = -gapInLine();
      for (const Part& inner : part.parts) width += wantedWidth(inner) + gapInLine();
      return std::max(width, 0.0f);
    }
    case Part::Is::Button:
    case Part::Is::Toggle:
    case Part::Is::Item:
      return faceWidth(part);
    case Part::Is::Fold:
      return std::max(faceWidth(part), widestIn(part));
    case Part::Is::Choice:
    case Part::Is::Menu:
      return part.command.isPrimary ? faceWidth(part) : menuButtonWidth(part.command.label, part.value);
    case Part::Is::Copyable:
    case Part::Is::Field:
      return px(220);
    case Part::Is::Slider:
    case Part::Is::Editor:
      return 0;
  }
  return 0;
}

std::vector<float> columnWidths(const Part& table, float room) {
  std::vector<float> widths = wantedColumns(table);
  float limit = 0;
  // Each round finds at least one more column that fits, or else the answer.
  for (size_t round = 0; round < widths.size(); ++round) limit = shareOfWide(widths, limit, room + gapBetweenColumns());
  for (float& width : widths) width = ImFloor(std::min(width, limit));
  return widths;
}

bool hasControl(const Part& part) {
  return !part.command.label.empty() || (!part.parts.empty() && hasControl(part.parts.front()));
}

float dropIn(const Part& line, const Part& part) {
  const bool isBesideControl = std::any_of(line.parts.begin(), line.parts.end(), hasControl) && !hasControl(part);
  return isBesideControl ? ImFloor((ImGui::GetFrameHeight() - fonts().text->FontSize) / 2) : 0;
}

}  // namespace spillway::web
