#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/sources.h"

/// In another language than ours, claims, options and a lesson's notes are comments that have a line to themselves and
/// start with a mark, so that the file stays valid for its own tools.
namespace spillway::front {

/// What follows the mark, if the line is such a comment.
std::optional<std::string_view> claimIn(std::string_view line, Language language);

/// The text with spaces for all but what those comments say. So it reads as IR, and every offset holds for both.
/// A text in IR stays as it is.
std::string claimsOf(std::string_view text, Language language);

/// A line of IR as the language has to write it.
std::string asClaimComment(std::string_view line, Language language);

}  // namespace spillway::front
