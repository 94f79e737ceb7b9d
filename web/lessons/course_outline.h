#pragma once

#include <string>

#include "web/lessons/course.h"

namespace spillway::web {

/// As JSON, for the plain view: the lessons, and the notes and goal of the one that the text is.
std::string outlineOf(const Course& course);

}  // namespace spillway::web
