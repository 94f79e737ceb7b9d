#pragma once

#include <cstdint>
#include <utility>

namespace spillway::web {

/// Says when to scroll to something. That is for two frames, since a scroll area learns its size a frame late.
class ScrollCue {
 public:
  void give() { framesLeft_ = 2; }

  /// To be asked once in a frame.
  bool isDue() {
    if (framesLeft_ == 0) return false;
    --framesLeft_;
    return true;
  }

  /// The same, with a number that changes along with the thing.
  bool isDue(uint64_t revision) {
    if (std::exchange(seen_, revision) != revision) give();
    return isDue();
  }

 private:
  uint64_t seen_ = 0;
  int framesLeft_ = 0;
};

}  // namespace spillway::web
