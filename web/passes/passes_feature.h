#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "web/passes/pass_history.h"
#include "web/workspace/function_feature.h"

namespace spillway::web {

/// The optimiser's passes over the function in view: their sizes, what each did to the IR, and their decisions.
class PassesFeature final : public FunctionFeature {
 public:
  using FunctionFeature::FunctionFeature;

  void describe(Sheet& sheet) override;
  std::string whyEmpty() const;
  bool hasSomethingToSay() const override;

  // These need a function.
  const PassHistory& history();
  /// "opt=2".
  std::string level() const;
  /// "no change: fold, rotation", or nothing.
  std::string idlePasses();
  std::string_view whyNoDecisions() const;

  /// The decisions are shown in place of the chosen step's difference.
  bool showsDecisions() const;
  void showDecisions();
  void showStep(size_t step);
  void selectDecision(const Remark& remark);

  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;

 private:
  void describeSteps(Sheet& sheet);
  void describeDecisions(Sheet& sheet);
  void describeDifference(Sheet& sheet);

  PassHistory history_;
  std::string chosen_;  // as links have it
};

std::unique_ptr<View> viewOf(PassesFeature& feature);

}  // namespace spillway::web
