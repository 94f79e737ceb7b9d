#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <imgui_internal.h>

#include "web/document/attention.h"
#include "web/document/function_key.h"
#include "web/parts/scroll_cue.h"
#include "web/ui/pointer.h"

namespace spillway::web {

/// Tells a panel when to scroll to what is lit.
class SelectionFollower {
 public:
  /// For a panel that has begun to show something else.
  void restart() { cue_.give(); }
  /// Restarts if the function is another.
  void follow(const FunctionKey& key) {
    if (std::exchange(key_, key) != key) restart();
  }

  /// Once in each frame. Nothing slides away from under the pointer.
  bool isDue(const Attention& attention, const ImRect& area) {
    const bool isPointerHere = attention.isPointing() && !pointer::isLaidAside() && area.Contains(ImGui::GetMousePos());
    if (std::exchange(seen_, attention.revision()) != attention.revision() && !isPointerHere) restart();
    return cue_.isDue();
  }

  /// The same, with the instruction of the function in view to scroll to.
  std::optional<uint32_t> instructionToReveal(const Attention& attention, const ImRect& area) {
    const Relatives& lit = attention.lit();
    if (!isDue(attention, area) || lit.function != attention.function() || lit.instructions.empty())
      return std::nullopt;
    return *lit.instructions.begin();
  }

 private:
  FunctionKey key_;
  uint64_t seen_ = 0;
  ScrollCue cue_;
};

}  // namespace spillway::web
