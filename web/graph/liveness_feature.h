#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "core/analysis/liveness.h"
#include "web/graph/stage_feature.h"

namespace spillway::web {

/// The live sets of the function in view, as any step of any round leaves them.
class LivenessFeature final : public StageFeature {
 public:
  explicit LivenessFeature(Workspace& workspace) : StageFeature(workspace, "liveness") {}

  bool hasSomethingToSay() const override { return isCoursework(); }
  void textOpened(From from) override;
  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;

  Mark markOf(uint32_t block) override;
  std::optional<uint32_t> focus() override;
  const render::Diagram& diagram();
  /// Sets only grow, so no step needs more room than this.
  const render::Diagram& diagramAtFixedPoint() const { return solved_; }

 private:
  std::string analyse(const inspect::StageReport& report) override;
  std::string_view purpose() const override { return "What is live into and out of each block is worked out here."; }
  std::span<const Sheet::Alternative> pictures() const override;
  void describeControls(Sheet& sheet) override;
  void describeWords(Sheet& sheet) override;
  void describeTables(Sheet& sheet) override;
  std::string progress();
  render::Diagram diagramAfter(size_t visits, const inspect::StageReport& report) const;

  /// How many visits have been made.
  size_t steps() const { return std::min(steps_, liveness_.visits.size()); }
  bool isAtFixedPoint() const { return steps() == liveness_.visits.size(); }
  size_t startOfRound() const {
    return steps() == 0 ? 0 : (steps() - 1) / liveness_.blockCount() * liveness_.blockCount();
  }
  /// The one that has just been made. There is none at the start, nor at the fixed point.
  const analysis::Liveness::Visit* lastVisit() const;
  void goTo(size_t steps) { steps_ = steps < liveness_.visits.size() ? steps : kToTheEnd; }

  static constexpr size_t kToTheEnd = SIZE_MAX;  // which an edit keeps it at

  analysis::Order order_ = analysis::Order::Backwards;
  size_t steps_ = kToTheEnd;
  analysis::Liveness liveness_;
  render::Diagram solved_;
  render::Diagram diagram_;
  std::optional<size_t> stepsOfDiagram_;
};

std::unique_ptr<View> viewOf(LivenessFeature& feature);

}  // namespace spillway::web
