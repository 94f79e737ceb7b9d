#pragma once

#include <vector>

#include "web/workspace/feature.h"
#include "web/workspace/host.h"

namespace spillway::web {

/// Opens and saves files, and lists the texts that were in the editor before.
class FilesFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;

 private:
  void describeHistory(Sheet& sheet);

  std::vector<EarlierText> history_;  // as it was when the menu opened, since it is slow to read
};

}  // namespace spillway::web
