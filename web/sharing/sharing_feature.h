#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// Copies the link or the HTML that embeds it, and says who will be able to open it.
class SharingFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  void clipboardAnswered(bool isAccepted) override;

 private:
  enum class Clipboard : uint8_t { Asked, HasIt, LacksIt };

  void makeLink();
  void copy(const std::string& text);
  void describeLink(Sheet& sheet);

  Result<std::string> link_ = std::string();
  std::vector<LinkRemark> remarks_;
  uint64_t revision_ = 0;  // of the text in the link
  std::string offered_;    // the link, or its HTML
  Clipboard clipboard_ = Clipboard::LacksIt;
};

}  // namespace spillway::web
