#pragma once

#include <memory>
#include <string>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The bar along the bottom: the call to step, the buttons that move through it, and its timeline.
class SteppingFeature final : public Feature {
 public:
  using Feature::Feature;

  /// With the controls, it has what the graphical view shows in the margins: where the run is, and the breakpoints.
  void describe(Sheet& sheet) override;
  void describeControls(Sheet& sheet);

  void textOpened(From) override { lineError_.clear(); }

 private:
  void describeCall(Sheet& sheet);
  void describeTestMenu(Sheet& sheet);
  void describeMoves(Sheet& sheet);
  void describeEndings(Sheet& sheet);
  void describePosition(Sheet& sheet) const;
  void describeTimeline(Sheet& sheet);
  void describeBreakpoints(Sheet& sheet);
  void describeMarkedInstructions(Sheet& sheet);
  void toggleTypedLine();

  std::string typedLine_;  // for a breakpoint
  std::string lineError_;
};

std::unique_ptr<View> viewOf(SteppingFeature& feature);

}  // namespace spillway::web
