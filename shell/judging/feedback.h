#pragma once

#include <string>
#include <string_view>

#include "core/course/key.h"
#include "shell/judging/grades.h"

/// What a student is told. Of a hidden claim, that is only its points.
namespace spillway::shell {

/// As plain text, which no viewer will run.
std::string feedbackOf(const Grade& grade, const course::Key& key);

/// Whether a text starts as that does.
bool isFeedback(std::string_view start);

/// Gradescope's `results.json`. A hidden claim shows there only once the grades are published.
std::string gradescopeResultsOf(const Grade& grade, const course::Key& key);

/// Results that only say why there is no grade.
std::string gradescopeResultsSaying(const std::string& reason);

bool isGradescopeResults(std::string_view start);

}  // namespace spillway::shell
