#pragma once

#include <string_view>

#include <imgui_internal.h>

/// The page's one tooltip. It is drawn last, when all is known of what it must say and must not cover.
namespace spillway::web::tooltips {

/// Asks for it beside `subject`. Of several in a frame, the last counts.
void ask(const ImRect& subject, std::string_view heading, std::string_view text = {});

/// Says that the pointer is on `box` of the current window, which is the subject of a tooltip that names none.
void notePointedAt(const ImRect& box);
ImRect lastPointedAt();

/// Says that `box` of the current window shows only a part of `text`. The tooltip has the whole while the pointer, a
/// finger or the keys are on it, or on the row that it is in.
void noteCutShort(const ImRect& box, std::string_view text);

/// For a button, and for words that are read along with the tooltip. It covers as little of these as it can.
void keepClear(const ImRect& box);

void endFrame();

}  // namespace spillway::web::tooltips
