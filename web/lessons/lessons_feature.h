#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "web/lessons/course.h"
#include "web/lessons/handout.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// The card of the lesson that the text is, and the goal that it was handed out with.
class LessonsFeature final : public Feature {
 public:
  explicit LessonsFeature(Workspace& workspace);

  Course& course() { return course_; }
  /// The goal that the text came with, for as long as it is still that lesson; or nothing.
  std::string handedOutGoal() const;

  bool hasSomethingToSay() const override { return course_.lesson() != nullptr; }
  std::string_view title() const override;
  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
  void remarkOnLink(std::vector<LinkRemark>& remarks) const override;
  void textOpened(From from) override;
  Progress workUntil(Clock::time_point deadline) override;
  bool supplies(std::string_view text) const override;

 private:
  /// Holds the present text and its edits to the goal of `original`, or to none if that is empty.
  void handOut(std::string_view original);
  /// Whether the text has taken another's place since then. Each text has a goal of its own.
  bool awaitsHandout() const;
  void storeProgress();

  Course course_;
  std::optional<Handout> handout_;
  uint64_t handoutSwaps_ = 0;
  std::string storedProgress_;
};

std::unique_ptr<View> viewOf(LessonsFeature& feature);

/// The menu that opens a lesson.
class LessonMenuFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(LessonMenuFeature& feature);

}  // namespace spillway::web
