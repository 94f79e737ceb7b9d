#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "web/compare/pin.h"
#include "web/workspace/feature.h"
#include "web/workspace/roles.h"

namespace spillway::web {

/// The function in view beside its pinned self: their sizes, instructions and frames.
class CompareFeature final : public Feature, public Pinner {
 public:
  using Feature::Feature;

  const std::optional<Pin>& pin() const { return pin_; }
  void pinListing() override;
  std::string_view pinnedText() const override;
  void unpin() { pin_.reset(); }

  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
  void textOpened(From) override { unpin(); }

 private:
  std::optional<Pin> pin_;
};

std::unique_ptr<View> viewOf(CompareFeature& feature);

}  // namespace spillway::web
