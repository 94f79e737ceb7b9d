#pragma once

#include "web/workspace/feature.h"

namespace spillway::web {

/// The workspace's notice, or else the warning that the text is not being stored.
class NoticesFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;

 private:
  void describeNotice(Sheet& sheet, const Notice& notice);
  void describeSwitch(Sheet& sheet, const Notice& notice);
  void bringBackLastFile();

  bool isWarningDismissed_ = false;
};

}  // namespace spillway::web
