#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "web/sheet/part.h"
#include "web/ui/draw.h"
#include "web/ui/theme.h"

/// What the parts of a sheet look like on the canvas, and how much room they take.
namespace spillway::web {

inline float gapInLine() { return px(6); }
inline float gapBetweenColumns() { return px(12); }
inline float bulletWidth() { return px(14); }
inline float codeMargin() { return px(6); }

ImFont* fontOf(const Part& part);
std::optional<draw::Icon> iconOf(const Part& part);
/// The words on its button.
std::string_view faceOf(const Command& command);

/// With nothing wrapped.
float wantedWidth(const Part& part);
/// Each with the gap after it. Where room is short, the narrow ones keep their widths and the wide ones share the rest.
std::vector<float> columnWidths(const Part& table, float room);

/// Whether it is a control, or starts with one.
bool hasControl(const Part& part);
/// How far down a part goes in a line or row, so that words are level with the labels of the controls beside them.
float dropIn(const Part& line, const Part& part);

}  // namespace spillway::web
