#pragma once

#include <string>

#include "web/lessons/lessons_feature.h"

namespace spillway::web {

/// As JSON, for the plain view: the lessons, and the notes and goal of the one that the text is.
std::string outlineOf(const LessonsFeature& lessons);

}  // namespace spillway::web
