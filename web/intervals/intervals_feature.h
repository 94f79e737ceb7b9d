#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "web/intervals/interval_lanes.h"
#include "web/workspace/function_feature.h"

namespace spillway::web {

/// The register allocator's work: where each value is beside the instructions, the pressure, and why each spill was
/// made.
class IntervalsFeature final : public FunctionFeature {
 public:
  using FunctionFeature::FunctionFeature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;
  std::string whyEmpty() const;
  void describeCommands(Sheet& sheet);

  /// Brings all that follows level with the function in view, which there must be, and with the selection.
  void update();
  const inspect::IntervalReport& report() const { return report_; }
  const std::vector<Lane>& lanes() const { return lanes_; }
  /// The one that the selection has to do with, if any.
  std::optional<uint32_t> explainedSpill() const { return spill_; }
  /// Of that spill, or else how many there are.
  std::string explanation() const;

  /// Selects the instruction at which registers ran short.
  void chooseSpill(uint32_t spill);
  /// Chooses the spill that made it, or else selects its first instruction.
  void chooseBar(const Lane::Bar& bar);

 private:
  std::optional<uint32_t> spillFor(const Subject& subject) const;
  uint32_t nextSpill(Direction direction) const;
  void describeStays(Sheet& sheet);
  void describeStay(Sheet& sheet, const Lane& lane, const Lane::Bar& bar, size_t row);
  void describePressure(Sheet& sheet);

  FunctionKey key_;
  inspect::IntervalReport report_;
  std::vector<Lane> lanes_;
  std::optional<Subject> seenSelection_;
  std::optional<uint32_t> spill_;
};

std::unique_ptr<View> viewOf(IntervalsFeature& feature);

}  // namespace spillway::web
