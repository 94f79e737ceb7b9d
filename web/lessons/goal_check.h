#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/claims/examination.h"
#include "core/course/marking.h"
#include "web/document/sliced_run.h"

namespace spillway::web {

/// Marks a text as homework would be marked, in slices. Its own tests cannot tell whether it has done the work.
class GoalCheck {
 public:
  GoalCheck(std::shared_ptr<const course::Key> key, Sources sources)
      : key_(std::move(key)), sources_(std::move(sources)) {}

  bool isOver() const { return isOver_; }
  /// Once it is over, why the text does not meet the goal; or nothing.
  const std::string& objection() const { return objection_; }

  void advanceUntil(Clock::time_point deadline);

 private:
  void takeTurn(const course::Marking::Errand& errand);
  void conclude();

  std::shared_ptr<const course::Key> key_;
  Sources sources_;
  std::optional<course::Marking> marking_;
  std::optional<Examination> exam_;
  std::optional<SlicedRun> run_;
  bool isOver_ = false;
  std::string objection_;
};

}  // namespace spillway::web
