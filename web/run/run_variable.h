#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "core/inspect/run/owners.h"
#include "web/document/listing.h"
#include "web/document/relatives.h"

namespace spillway::web {

/// A variable of one frame of a run. The panels about code know it as a Subject.
struct RunVariable {
  size_t depth = 0;
  FunctionId function{};
  VariableId variable{};  // of that function's source

  bool operator==(const RunVariable&) const = default;
  bool isAmong(std::span<const inspect::Owner> owners) const;
};

Subject subjectOf(const inspect::RunState& state, size_t depth, VariableId variable);
Subject subjectOf(const inspect::RunState& state, const inspect::Owner& owner);

/// The variable that a subject is, if any: in its own frame or else, as for a name in the source, in the innermost
/// one of its function.
std::optional<RunVariable> runVariableOf(const std::optional<Subject>& subject, const Listing& listing,
                                         const inspect::RunState& state);

}  // namespace spillway::web
