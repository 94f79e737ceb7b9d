#pragma once

#include <memory>
#include <optional>
#include <string>

#include "web/workspace/feature.h"
#include "web/workspace/roles.h"

namespace spillway::web {

/// The tests, run on the CPU of the machine that serves the page. An answer counts only for the text that was sent.
class CpuFeature final : public Feature, public CpuTester {
 public:
  using Feature::Feature;

  /// Does nothing without a server, or while an answer is awaited, since the server takes one run at a time.
  void ask();
  void receive(CpuAnswer answer);
  bool isWaiting() const { return isWaiting_; }
  const CpuAnswer* answer() const override;

  bool isCommandCopied() const { return isCommandCopied_; }
  void clipboardAnswered(bool isAccepted) override { isCommandCopied_ = isAccepted; }

 private:
  std::string source_;
  std::optional<CpuAnswer> answer_;
  bool isWaiting_ = false;
  bool isCommandCopied_ = false;
};

std::unique_ptr<View> viewOf(CpuFeature& feature);

}  // namespace spillway::web
