#pragma once

#include <cstdint>
#include <span>

#include <imgui.h>

namespace spillway::web {

/// An instruction's fields, a row each: its bytes, its bits, and what they mean. Returns the y below them.
float drawFields(std::span<const uint8_t> bytes, ImVec2 at, float width);

}  // namespace spillway::web
