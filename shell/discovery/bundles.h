#pragma once

#include <span>
#include <string>
#include <vector>

#include "shell/discovery/candidates.h"

/// Submissions of several files.
namespace spillway::shell {

/// All of these as one. Files without a program are passed over, and so is a second copy of one.
Candidate bundleOf(const std::string& name, std::span<const Candidate> parts);

/// Bundles those in each subfolder of an input. The others stay as they are.
std::vector<Candidate> bundledByFolder(std::span<const Candidate> candidates, std::span<const std::string> inputs);

}  // namespace spillway::shell
