#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// Opens and saves files, and lists the texts that were in the editor before.
class FilesFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(FilesFeature& feature);

}  // namespace spillway::web
