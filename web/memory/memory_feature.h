#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "web/memory/memory_words.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// Raw memory at the present step: slots, data and blocks in hexadecimal, and the pointers that lead to them.
class MemoryFeature final : public Feature {
 public:
  static constexpr std::string_view kNothingYet = "There are no slots, data or blocks at this step.";

  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;
  void follow(RunEvent event) override;

  /// Nothing if the run is paused. Only then may the others be asked.
  std::string_view whyEmpty() const;
  /// Good until the run moves, or a gap is opened.
  const MemoryRows& rows();
  MemoryWords words();
  /// What the last step wrote, or else what the innermost pointer leads to.
  std::optional<size_t> rowOfInterest();
  /// "2 blocks live, 1 freed", or nothing.
  std::string blocksText();

  /// Opens a gap, or goes back to the step that last wrote some bytes.
  void act(MemoryRow row);

 private:
  void describePointers(Sheet& sheet);
  void describeRow(Sheet& sheet, const MemoryRow& row, std::optional<MemoryRow>& pressed);

  std::set<uint64_t> openedGaps_;
  std::optional<MemoryRows> rows_;
  uint64_t revision_ = 0;
};

std::unique_ptr<View> viewOf(MemoryFeature& feature);

}  // namespace spillway::web
