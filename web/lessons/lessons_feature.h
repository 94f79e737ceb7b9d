#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "web/lessons/attempt.h"
#include "web/lessons/handout.h"
#include "web/lessons/lesson_card.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// Keeps up with whether the text is a lesson, and with what it was handed out with.
class LessonsFeature final : public Feature {
 public:
  using Feature::Feature;

  /// Null if the text is no lesson.
  const LessonAttempt* attempt() const { return card_ ? &card_->attempt() : nullptr; }
  /// What a draft must keep beside the text, for Host::storedGoal to give back.
  std::string storedHandout() const;

  void describe(Sheet& sheet) override;
  void describeInSteps(Sheet& sheet);
  bool hasSomethingToSay() const override { return card_.has_value(); }
  std::string_view title() const override;

  void takeFrom(Link& link) override { arriving_ = Handout::takeFrom(link); }
  void putInto(Link& link) const override;
  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
  void remarkOnLink(std::vector<LinkRemark>& remarks) const override;
  void textOpened(From from) override;
  void textEdited() override;
  Progress workUntil(Clock::time_point deadline) override;
  bool supplies(const Sources& sources) const override;

 private:
  /// A lesson's notes are in its first file.
  const std::string& firstText() const;
  void adopt(Handout handout);
  void readText();
  bool isHandoutCurrent() const;

  Handout arriving_;  // between `takeFrom` and `textOpened`
  Handout handout_;
  uint64_t swapsAtHandout_ = 0;
  std::optional<LessonCard> card_;
};

std::unique_ptr<View> viewOf(LessonsFeature& feature);

}  // namespace spillway::web
