#pragma once

#include "web/workspace/feature.h"
#include "web/workspace/roles.h"

namespace spillway::web {

/// The menu of the lessons that come with the page, track by track.
class LessonMenuFeature final : public Feature, public Tutor {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  void openFirstLesson() override;
};

}  // namespace spillway::web
