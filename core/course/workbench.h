#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "core/course/marking.h"
#include "core/share/link.h"

/// Where a student is sent to mend a submission.
namespace spillway::course {

/// The claim that they had best start with: the one with the smallest failing call, else the first that fails.
///
/// It is never a hidden one, but for a `like` of their own function whose arguments are all drawn at random. That call
/// is nowhere in the key, and is all of the claim that may be shown.
std::optional<size_t> findFirstToMend(const Key& key, std::span<const Mark> marks);

/// Their own code on its own lines, under the key's options, and opened at the mark's call. A driver that the call
/// needs is added, as long as it was handed out. Without a demand, it is just the code.
Link workbenchFor(const Key& key, const Entry& entry, const Demand* demand, const std::string& call);

}  // namespace spillway::course
