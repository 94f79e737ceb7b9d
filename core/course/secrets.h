#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"

namespace spillway::course {

/// A stretch of a text, and what takes its place.
struct Cut {
  Span span;
  std::string_view replacement = {};
};

/// In order, what students must not see of a text's program:
///
/// - its hidden claims;
/// - its models, with the claims and drivers that need them, if it is a key: it has an `exercise` line or a solution;
/// - the bodies of its exercises, unless it is a lesson, whose program is where the student starts;
/// - whatever only these need, and the comments just above any of it.
std::vector<Cut> findSecrets(std::string_view text);

/// The cuts must be in order, and apart.
std::string withCuts(std::string_view text, const std::vector<Cut>& cuts);

}  // namespace spillway::course
