#include "web/ui/draw.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"

namespace spillway::web::draw {
namespace {

ImDrawList& drawList() { return *ImGui::GetWindowDrawList(); }

ImU32 faded(ImU32 colour) { return ImGui::GetColorU32(colour); }

// ImGui takes a null end to mean a terminated string, and an empty view may hold null.
ImVec2 measure(ImFont* font, std::string_view text, float wrapWidth) {
  if (text.empty()) return {0, 0};
  return font->CalcTextSizeA(font->FontSize, FLT_MAX, wrapWidth, text.data(), text.data() + text.size());
}

void put(Pen pen, ImVec2 topLeft, std::string_view text, float wrapWidth) {
  if (text.empty()) return;
  if (landmarks::isTranscribing()) landmarks::addWords(text, {topLeft, topLeft + measure(pen.font, text, wrapWidth)});
  drawList().AddText(pen.font, pen.font->FontSize, ImFloor(topLeft), faded(pen.colour), text.data(),
                     text.data() + text.size(), wrapWidth);
}

// A CSS pixel, unrounded.
float unit() { return px(100) / 100; }

// The points are in CSS pixels from `centre`.
void trace(ImVec2 centre, std::initializer_list<ImVec2> points) {
  for (const ImVec2 point : points) drawList().PathLineTo(centre + point * unit());
}

void stroke(ImVec2 centre, ImU32 colour, std::initializer_list<ImVec2> points, ImDrawFlags flags = 0) {
  trace(centre, points);
  drawList().PathStroke(faded(colour), flags, 1.6f * unit());
}

void solid(ImVec2 centre, ImU32 colour, std::initializer_list<ImVec2> clockwise) {
  trace(centre, clockwise);
  drawList().PathFillConvex(faded(colour));
}

}  // namespace

float widthOf(ImFont* font, std::string_view text) { return std::ceil(measure(font, text, 0).x); }

float cellWidth(ImFont* monospaced) { return monospaced->GetCharAdvance('0'); }

float widthOfCells(ImFont* monospaced, size_t count) { return cellWidth(monospaced) * static_cast<float>(count); }

float wrappedHeight(ImFont* font, std::string_view text, float width) { return measure(font, text, width).y; }

std::string abridged(ImFont* font, std::string_view text, float width) {
  constexpr std::string_view kEllipsis = "…";
  if (text.empty() || widthOf(font, text) <= width) return std::string(text);
  const float room = width - widthOf(font, kEllipsis);
  if (room <= 0) return {};
  const char* cut = nullptr;
  font->CalcTextSizeA(font->FontSize, room, 0, text.data(), text.data() + text.size(), &cut);
  return std::string(text.data(), cut).append(kEllipsis);
}

float topOfLine(ImFont* font, float middle) { return std::floor(middle) + px(5) - font->Ascent; }

float text(Pen pen, ImVec2 at, std::string_view text) {
  put(pen, {at.x, topOfLine(pen.font, at.y)}, text, 0);
  return at.x + widthOf(pen.font, text);
}

float textBefore(Pen pen, ImVec2 at, std::string_view text) {
  at.x -= widthOf(pen.font, text);
  draw::text(pen, at, text);
  return at.x;
}

void textCentred(Pen pen, ImVec2 centre, std::string_view text) {
  draw::text(pen, {centre.x - widthOf(pen.font, text) / 2, centre.y}, text);
}

float textWithin(Pen pen, ImVec2 at, float right, std::string_view text) {
  if (text.empty() || at.x + widthOf(pen.font, text) <= right) return draw::text(pen, at, text);
  tooltips::noteCutShort({std::min(at.x, right - px(2)), at.y - px(9), right, at.y + px(9)}, text);
  return draw::text(pen, at, abridged(pen.font, text, right - at.x));
}

float paragraph(Pen pen, ImVec2 topLeft, float width, std::string_view text) {
  put(pen, topLeft, text, width);
  return topLeft.y + wrappedHeight(pen.font, text, width);
}

void fill(const ImRect& area, ImU32 colour, float rounding, ImDrawFlags corners) {
  drawList().AddRectFilled(area.Min, area.Max, faded(colour), rounding, corners);
}

void polygon(std::span<const ImVec2> clockwise, ImU32 colour) {
  drawList().AddConvexPolyFilled(clockwise.data(), static_cast<int>(clockwise.size()), faded(colour));
}

void outline(const ImRect& area, ImU32 colour, float rounding) {
  drawList().AddRect(area.Min, area.Max, faded(colour), rounding, 0, px(1));
}

void arrow(ImVec2 from, float leaving, ImVec2 to, float arriving, ImU32 colour) {
  const float back = std::copysign(6.0f, arriving);
  drawList().AddBezierCubic(from, from + ImVec2{leaving, 0}, to + ImVec2{arriving, 0}, to + ImVec2{back * unit(), 0},
                            faded(colour), 1.4f * unit());
  solid(to, colour, {{0, 0}, {back, -back * 0.6f}, {back, back * 0.6f}});
}

void icon(Icon icon, ImVec2 centre, ImU32 colour) {
  switch (icon) {
    case Icon::Tick:
      return stroke(centre, colour, {{-4.5f, 0}, {-1.5f, 3.5f}, {4.5f, -4}});
    case Icon::Cross:
      stroke(centre, colour, {{-3.5f, -3.5f}, {3.5f, 3.5f}});
      return stroke(centre, colour, {{-3.5f, 3.5f}, {3.5f, -3.5f}});
    case Icon::Warning:
      return stroke(centre, colour, {{0, -4}, {4.5f, 4}, {-4.5f, 4}}, ImDrawFlags_Closed);
    case Icon::Plus:
      stroke(centre, colour, {{0, -4}, {0, 4}});
      [[fallthrough]];
    case Icon::Dash:
      return stroke(centre, colour, {{-4, 0}, {4, 0}});
    case Icon::Dots:
      for (const float x : {-4.0f, 0.0f, 4.0f}) stroke(centre, colour, {{x - 1, 0}, {x + 1, 0}});
      return;
    case Icon::ChevronDown:
      return stroke(centre, colour, {{-3.5f, -1.5f}, {0, 2}, {3.5f, -1.5f}});
    case Icon::ChevronUp:
      return stroke(centre, colour, {{-3.5f, 2}, {0, -1.5f}, {3.5f, 2}});
    case Icon::Diamond:
      return solid(centre, colour, {{0, -4.5f}, {4.5f, 0}, {0, 4.5f}, {-4.5f, 0}});
    case Icon::Forwards:
      return solid(centre, colour, {{-3.5f, -4.5f}, {4.5f, 0}, {-3.5f, 4.5f}});
    case Icon::Backwards:
      return solid(centre, colour, {{3.5f, 4.5f}, {-4.5f, 0}, {3.5f, -4.5f}});
    case Icon::Disc:
      return drawList().AddCircleFilled(centre, 5.5f * unit(), faded(colour));
    case Icon::Ring:
      return drawList().AddCircle(centre, 4.75f * unit(), faded(colour), 0, 1.5f * unit());
    case Icon::Arrow:
      return solid(centre, colour, {{-4, -3.5f}, {1.5f, -3.5f}, {6, 0}, {1.5f, 3.5f}, {-4, 3.5f}});
  }
}

void light(const ImRect& area) {
  fill(area, withAlpha(palette().blue, 0.16f), px(3));
  outline(area, withAlpha(palette().blue, 0.42f), px(3));
}

void markOwned(const ImRect& area) {
  fill(area, withAlpha(palette().blue, 0.08f), px(3));
  drawList().AddRect(area.Min, area.Max, faded(palette().blue), px(3), 0, px(2));
}

void spotlight(const ImRect& area, ImU32 colour) { fill(area, withAlpha(colour, 0.17f), px(3)); }

void markWritten(const ImRect& area) {
  fill(area, withAlpha(palette().orange, 0.14f), px(3));
  outline(area, palette().orange, px(3));
  solid(area.GetTR(), palette().orange, {{-7, 0}, {0, 0}, {0, 7}});
}

void markReference(const ImRect& area) {
  outline(area, palette().green, px(3));
  icon(Icon::Diamond, {area.Min.x, area.GetCenter().y}, palette().green);
}

void offerClick(const ImRect& area) {
  fill(area, withAlpha(palette().text, 0.06f), px(3));
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

}  // namespace spillway::web::draw
