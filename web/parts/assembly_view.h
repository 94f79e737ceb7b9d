#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <imgui.h>

#include "core/meta/options.h"

namespace spillway::web {

/// An instruction's text, in colours. Returns the x where it ends.
float drawAssembly(ImFont* font, ImVec2 at, std::string_view text);
/// The same, ending in an ellipsis rather than pass `right`.
float drawAssemblyWithin(ImFont* font, ImVec2 at, float right, std::string_view text);

/// Explains the word of that text on which the pointer rests, if any.
/// `ours` is null for code that our compiler has not made.
void offerAssemblyHelp(ImFont* font, ImVec2 at, std::string_view text, std::span<const uint8_t> bytes,
                       const Options* ours);

}  // namespace spillway::web
