#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/sources.h"

namespace spillway::course {

/// A stretch of a text, and what takes its place.
struct Cut {
  Span span;
  std::string_view replacement = {};
};

/// In order, what students must not see of each of a program's files:
///
/// - its hidden claims;
/// - its models, with the claims and drivers that need them, if it is a key: it has an `exercise` line or a solution;
/// - the bodies of its exercises, unless it is a lesson, whose program is where the student starts;
/// - whatever only these need, and the comments just above any of it.
IdMap<FileId, std::vector<Cut>> findSecrets(const Sources& sources);
bool hasSecrets(const Sources& sources);

/// The cuts must be in order, and apart.
std::string withCuts(std::string_view text, const std::vector<Cut>& cuts);

}  // namespace spillway::course
