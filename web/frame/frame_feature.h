#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/render/frame_svg.h"
#include "web/frame/slot_words.h"
#include "web/workspace/function_feature.h"

namespace spillway::web {

/// The frame map, highest address first: whose each stretch of it is and why, and the sum that gives its size.
class FrameFeature final : public FunctionFeature {
 public:
  using FunctionFeature::FunctionFeature;

  void describe(Sheet& sheet) override;
  std::string whyEmpty() const;
  void describeCommands(Sheet& sheet);
  bool hasSomethingToSay() const override;

  // These need a function, and go by slotAt's order.
  const std::vector<SlotWords>& words();
  /// Or the one that the selected instruction touches.
  std::optional<uint32_t> selectedSlot() const;

 private:
  void describeSlot(Sheet& sheet, uint32_t index);
  void savePicture(render::FrameStyle style);

  FunctionKey key_;
  std::vector<SlotWords> words_;
};

std::unique_ptr<View> viewOf(FrameFeature& feature);

}  // namespace spillway::web
