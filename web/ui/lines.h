#pragma once

#include <span>

#include <imgui_internal.h>

/// The strokes that diagrams are made of. Like all drawing, they fade with ImGui's alpha.
namespace spillway::web::draw {

void line(ImVec2 from, ImVec2 to, ImU32 colour, float thickness);
/// With its corners rounded, and a head at its end.
void route(std::span<const ImVec2> points, ImU32 colour, float thickness);
/// `direction` has length 1.
void arrowhead(ImVec2 tip, ImVec2 direction, float length, ImU32 colour);
/// Stripes an upright bar. Only the part of it that is in view costs anything.
void dashes(const ImRect& bar, ImU32 colour);
void dot(ImVec2 centre, float radius, ImU32 colour);

}  // namespace spillway::web::draw
