#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "shell/discovery/candidates.h"

namespace spillway::shell {

/// Drops all but the lessons of one track. It fails if there is none.
std::optional<Failure> keepTrack(std::vector<Candidate>& candidates, std::string_view track);

/// The lessons among them by track and chapter, each with its title and its file.
std::string catalogueOf(std::span<const Candidate> candidates);

}  // namespace spillway::shell
