#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <imgui.h>

#include "core/meta/options.h"

namespace spillway::web {

/// An instruction's text, in colours. Returns the x where it ends.
float drawAssembly(ImFont* font, ImVec2 at, std::string_view text);

/// Explains the word of that text on which the pointer rests, if any. Returns whether it did.
bool offerAssemblyHelp(ImFont* font, ImVec2 at, std::string_view text, std::span<const uint8_t> bytes,
                       const Options& options);

}  // namespace spillway::web
