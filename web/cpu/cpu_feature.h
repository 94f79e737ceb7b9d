#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "web/sheet/part.h"
#include "web/workspace/feature.h"
#include "web/workspace/roles.h"

namespace spillway::web {

/// The tests, run on the CPU of the machine that serves the page. An answer counts only for the text that was sent.
/// With no server, it gives the command that does the same.
class CpuFeature final : public Feature, public CpuTester {
 public:
  using Feature::Feature;

  static Command runCommand();

  void describe(Sheet& sheet) override;
  /// What has come of the last press.
  void describeOutcome(Sheet& sheet, bool isNarrow);

  void ask() override;
  bool isWaiting() const override { return state_ == State::Waiting; }
  void stop();
  void receive(CpuAnswer answer);
  const CpuAnswer* answer() const override;
  bool showsOutcome() const { return showsOutcome_; }
  bool hasResults() const { return answer() != nullptr && answer()->failure.empty(); }

  void textOpened(From) override;
  void clipboardAnswered(bool isAccepted) override { isCommandCopied_ = isAccepted; }

 private:
  enum class State : uint8_t { Idle, Waiting, Stopped };

  bool hasTests() const;
  bool isOutdated() const;
  void describeState(Sheet& sheet, bool isNarrow);
  void describeAnswer(Sheet& sheet, const CpuAnswer& answer, bool isNarrow);
  void describeCommand(Sheet& sheet, std::string_view lead);

  State state_ = State::Idle;
  Sources sources_;
  Sources pinned_;
  std::optional<CpuAnswer> answer_;
  std::string command_;  // empty if the source is too large for a link
  bool isCommandCopied_ = false;
  bool showsOutcome_ = false;
};

std::unique_ptr<View> viewOf(CpuFeature& feature);

}  // namespace spillway::web
