#pragma once

#include "web/lessons/course.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The card of the lesson that the text is. There must be one.
/// `isFolded` is null where the card cannot fold.
void drawLesson(Course& course, Workspace& workspace, const ImRect& area, bool* isFolded);
/// Of the title and the goal alone.
float foldedLessonHeight();

void drawLessonMenu(Course& course, Workspace& workspace);
float lessonMenuWidth();

}  // namespace spillway::web
