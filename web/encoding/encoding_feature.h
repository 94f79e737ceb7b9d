#pragma once

#include <memory>
#include <string>

#include "web/workspace/feature.h"

namespace spillway::web {

/// One instruction, field by field and bit by bit: the selected one, or one of some bytes that were pasted.
class EncodingFeature final : public Feature {
 public:
  using Feature::Feature;

  /// Explained in place of the selected instruction, unless it is blank.
  std::string& pastedBytes() { return pastedBytes_; }

  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
  void textOpened(From) override { pastedBytes_.clear(); }
  void selectionMade() override { pastedBytes_.clear(); }

 private:
  std::string pastedBytes_;
};

std::unique_ptr<View> viewOf(EncodingFeature& feature);

}  // namespace spillway::web
