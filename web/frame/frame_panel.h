#pragma once

#include <cstdint>
#include <vector>

#include "web/document/function_key.h"
#include "web/frame/slot_words.h"
#include "web/parts/views.h"

namespace spillway::web {

class FramePanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  FunctionKey key_;
  std::vector<SlotWords> words_;
  uint64_t seenAttention_ = 0;
};

}  // namespace spillway::web
