#pragma once

#include <span>
#include <string>
#include <string_view>

#include <imgui_internal.h>

/// Drawing at given places in the current window. All of it fades with ImGui's alpha, which is how a panel is dimmed.
namespace spillway::web::draw {

struct Pen {
  ImFont* font;
  ImU32 colour;
};

float widthOf(ImFont* font, std::string_view text);
float cellWidth(ImFont* monospaced);
float widthOfCells(ImFont* monospaced, size_t count);
float wrappedHeight(ImFont* font, std::string_view text, float width);
/// As much of the text as fits, and an ellipsis if that is not all.
std::string abridged(ImFont* font, std::string_view text, float width);

/// Where ImGui must start a line for it to look centred on `middle`. All fonts get the same baseline.
float topOfLine(ImFont* font, float middle);

/// One line of text that starts at `at.x` and is centred on `at.y`. Returns the x where it ends.
float text(Pen pen, ImVec2 at, std::string_view text);
/// The same, ending at `at.x`. Returns the x where it starts.
float textBefore(Pen pen, ImVec2 at, std::string_view text);
void textCentred(Pen pen, ImVec2 centre, std::string_view text);
/// Ends in an ellipsis rather than pass `right`, and then has the whole in a tooltip.
float textWithin(Pen pen, ImVec2 at, float right, std::string_view text);
/// Returns the y below the last line.
float paragraph(Pen pen, ImVec2 topLeft, float width, std::string_view text);

void fill(const ImRect& area, ImU32 colour, float rounding = 0, ImDrawFlags corners = 0);
void polygon(std::span<const ImVec2> clockwise, ImU32 colour);
void outline(const ImRect& area, ImU32 colour, float rounding = 0);
/// A curve that leaves `from` level, towards `leaving` pixels right of it, and comes to `to` from `arriving` right of
/// it.
void arrow(ImVec2 from, float leaving, ImVec2 to, float arriving, ImU32 colour);

enum class Icon {
  Tick,
  Cross,
  Warning,
  Dash,
  Plus,
  Dots,
  ChevronDown,
  ChevronUp,
  Diamond,
  Forwards,
  Backwards,
  Disc,
  Ring,
  Arrow
};
void icon(Icon icon, ImVec2 centre, ImU32 colour);

/// The look of a thing that is pointed at, or is related to one that is.
void light(const ImRect& area);
/// The same for a register or slot, which has a tint of its own already.
void markOwned(const ImRect& area);
/// The look of the line or instruction that a run is at.
void spotlight(const ImRect& area, ImU32 colour);
/// The look of a value that has just been written: a box, with a notch in its corner.
void markWritten(const ImRect& area);
/// The look of a register or slot that the selected safepoint names as a reference: a box, with a diamond on its edge.
void markReference(const ImRect& area);
/// For the area under the pointer, which a click acts on.
void offerClick(const ImRect& area);

}  // namespace spillway::web::draw
