#pragma once

#include <imgui.h>

#include "core/decode/fields.h"
#include "core/frame/slot_role.h"
#include "core/source/colouring.h"

/// Which hue stands for what. Wherever one is used, words or shapes say the same.
namespace spillway::web {

ImU32 colourOf(source::Role role);
ImU32 colourOf(decode::FieldKind kind);
ImU32 colourOf(SlotRole role);

}  // namespace spillway::web
