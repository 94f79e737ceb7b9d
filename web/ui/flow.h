#pragma once

#include <algorithm>

#include <imgui_internal.h>

namespace spillway::web {

/// Sets things of known sizes from left to right, and goes on below when the next does not fit.
class Flow {
 public:
  Flow(ImVec2 topLeft, float width) : next_(topLeft), left_(topLeft.x), right_(topLeft.x + width), bottom_(topLeft.y) {}

  ImVec2 place(ImVec2 size, float gap) {
    if (next_.x > left_ && next_.x + size.x > right_) next_ = {left_, bottom_};
    const ImVec2 at = next_;
    next_.x += size.x + gap;
    bottom_ = std::max(bottom_, at.y + size.y);
    return at;
  }

  float bottom() const { return bottom_; }

 private:
  ImVec2 next_;
  float left_;
  float right_;
  float bottom_;
};

}  // namespace spillway::web
