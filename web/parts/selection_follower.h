#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "web/document/attention.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// Tells a panel when to scroll to what is lit.
class SelectionFollower {
 public:
  /// For a panel that has begun to show something else.
  void restart() { framesLeft_ = kFrames; }

  /// The instruction of the function in view to scroll to now, if any. Nothing slides away from under the pointer.
  std::optional<uint32_t> instructionToReveal(const Attention& attention, const ImRect& area) {
    const bool isPointerHere = attention.isPointing() && area.Contains(ImGui::GetMousePos());
    if (std::exchange(seen_, attention.revision()) != attention.revision() && !isPointerHere) restart();
    if (framesLeft_ == 0) return std::nullopt;
    --framesLeft_;
    const Relatives& lit = attention.lit();
    if (lit.function != attention.function() || lit.instructions.empty()) return std::nullopt;
    return *lit.instructions.begin();
  }

 private:
  // A scroll area learns its size a frame late.
  static constexpr int kFrames = 2;

  uint64_t seen_ = 0;
  int framesLeft_ = kFrames;
};

}  // namespace spillway::web
