#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "web/lessons/attempt.h"
#include "web/lessons/handout.h"
#include "web/sheet/sheet.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// The card of the lesson that the text is.
class LessonsFeature final : public Feature {
 public:
  /// A card that is short of room shows one of these at a time.
  enum class Step : uint8_t { Read, Predict, Edit };

  using Feature::Feature;

  /// Null if the text is no lesson.
  const Attempt* attempt() const { return attempt_ ? &*attempt_ : nullptr; }
  /// What a draft must keep beside the text, for Host::storedGoal to give back.
  std::string storedHandout() const;

  void describe(Sheet& sheet) override;
  void describeInSteps(Sheet& sheet);
  bool hasSomethingToSay() const override { return attempt_.has_value(); }
  std::string_view title() const override;

  void takeFrom(Link& link) override { arriving_ = Handout::takeFrom(link); }
  void putInto(Link& link) const override { handout_.putInto(link); }
  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
  void remarkOnLink(std::vector<LinkRemark>& remarks) const override;
  void textOpened(From from) override;
  void textEdited() override;
  Progress workUntil(Clock::time_point deadline) override;
  bool supplies(std::string_view text) const override;

 private:
  /// How far the student has got with the card. It starts afresh with each lesson.
  struct Reading {
    Step step = Step::Read;
    bool showsAnswer = false;
    bool showsHint = false;
    bool showsSolution = false;
    std::string refusal;  // why the solution could not be put in
  };

  void adopt(Handout handout);
  void readText();
  bool isHandoutCurrent() const;

  /// `ending` goes on in the last of them.
  void describeParagraphs(Sheet& sheet, std::string_view note, const Look& look, const Phrase& ending = {}) const;
  void describeStep(Sheet& sheet, Step step);
  void describeHelpWithEdit(Sheet& sheet);
  void describeFoot(Sheet& sheet, const std::vector<Step>& steps);
  void runPressedAction(const Sheet& sheet);
  void solve();

  Handout arriving_;
  Handout handout_;
  uint64_t swapsAtHandout_ = 0;
  std::optional<Attempt> attempt_;
  Reading reading_;
};

std::unique_ptr<View> viewOf(LessonsFeature& feature);

}  // namespace spillway::web
