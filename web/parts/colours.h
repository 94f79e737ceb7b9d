#pragma once

#include <optional>
#include <utility>

#include <imgui.h>

#include "core/claims/verdict.h"
#include "core/decode/fields.h"
#include "core/frame/slot_role.h"
#include "core/front/sir/colouring.h"
#include "web/document/test_summary.h"
#include "web/run/debug_session.h"
#include "web/ui/draw.h"

/// Which hue stands for what. Wherever one is used, words or shapes say the same.
namespace spillway::web {

ImU32 colourOf(front::Role role);
ImU32 colourOf(decode::FieldKind kind);
ImU32 colourOf(SlotRole role);

/// Of the place that a run is at.
ImU32 colourOf(const DebugSession& session);

/// Of a test's verdict, or of the wait for one.
std::pair<draw::Icon, ImU32> markFor(const std::optional<Verdict>& verdict);
std::pair<draw::Icon, ImU32> markFor(TestSummary::Is summary);

}  // namespace spillway::web
