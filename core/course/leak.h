#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/sources.h"
#include "core/course/lesson.h"

namespace spillway::course {

/// A warning, if a link may give a solution or a secret away although `handOut` has been through its texts.
/// `pinned` is the link's second program, if it has one. `known` is the solution of a lesson whose notes are elsewhere.
std::optional<std::string> findLeak(const Sources& sources, const Sources& pinned = {},
                                    const std::vector<Change>& known = {});

}  // namespace spillway::course
