#pragma once

#include <cstdint>
#include <vector>

#include "web/document/function_key.h"
#include "web/frame/slot_words.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The frame map, highest address first: a bar in which every byte is equally tall, a ribbon from each stretch of it to
/// a row that says whose it is and why, and the sum that gives the frame's size.
class FramePanel {
 public:
  void draw(Workspace& workspace, const ImRect& area);

 private:
  FunctionKey key_;
  std::vector<SlotWords> words_;
  uint64_t seenAttention_ = 0;
};

}  // namespace spillway::web
