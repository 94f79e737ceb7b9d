#pragma once

#include <memory>
#include <string>

#include "web/workspace/feature.h"

namespace spillway::web {

/// Tells a newcomer what the page shows. It stays until it is closed or another text is opened, and never comes back.
class WelcomeFeature final : public Feature {
 public:
  explicit WelcomeFeature(Workspace& workspace);

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override { return isShown_; }
  void textOpened(From from) override;

 private:
  void close();

  std::string startText_;
  bool isShown_;
};

std::unique_ptr<View> viewOf(WelcomeFeature& feature);

}  // namespace spillway::web
