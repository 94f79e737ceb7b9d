#pragma once

#include "web/course/course.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The card of the lesson that the text is. There must be one.
void drawLesson(Course& course, Workspace& workspace, const ImRect& area);

void drawLessonMenu(Course& course, Workspace& workspace);

}  // namespace spillway::web
