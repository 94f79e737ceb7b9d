#pragma once

#include <memory>
#include <optional>
#include <string>

#include "web/safepoint/shown_safepoint.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// The selected safepoint: its reference map, and its chain of frames. In a run they have their values, on either side
/// of a deoptimisation.
class SafepointFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override { return isOfUse_; }
  void textOpened(From) override { textEdited(); }
  void textEdited() override;
  void follow(RunEvent event) override;

  /// Nothing if there is a safepoint to show or to offer. Only then may the others be asked.
  std::string whyEmpty() const;
  /// That of the instruction that is pointed at, or else of the selected one.
  std::optional<ShownSafepoint> shown() const;
  /// Whose safepoints are on offer.
  const inspect::FunctionReport& function() const;
  void select(const inspect::SafepointReport& offered);

 private:
  std::optional<InstructionRef> shownInstruction() const;
  void describeOffers(Sheet& sheet);

  bool isOfUse_ = false;
};

std::unique_ptr<View> viewOf(SafepointFeature& feature);

}  // namespace spillway::web
