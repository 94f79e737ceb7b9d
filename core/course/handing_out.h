#pragma once

#include <string>
#include <string_view>

#include "core/share/link.h"

/// What is taken out of a lesson or a key on its way to a student. A link's breakpoints and caret stay with their
/// lines.
namespace spillway::course {

/// Takes out a lesson's solution, and the program's secrets: see findSecrets.
void handOut(Link& link);
Sources handedOut(const Sources& sources);

/// What that takes out, as in "the lesson's solution"; or nothing.
std::string describeWhatIsKeptBack(const Sources& sources);

/// Takes out the answer and the hint, which the student is to see only by asking, and returns their lines.
std::string holdBackSpoilers(Link& link);

/// The source with those lines at its end, where they move no other.
std::string withSpoilers(std::string source, std::string_view spoilers);

}  // namespace spillway::course
