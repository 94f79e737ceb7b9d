#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// Copies the link or the HTML that embeds it, and says who will be able to open it.
class SharingFeature final : public Feature {
 public:
  using Feature::Feature;

  bool isCopied() const { return isCopied_; }
  void awaitClipboard() { isCopied_ = false; }
  void clipboardAnswered(bool isAccepted) override { isCopied_ = isAccepted; }

 private:
  bool isCopied_ = false;
};

std::unique_ptr<View> viewOf(SharingFeature& feature);

}  // namespace spillway::web
