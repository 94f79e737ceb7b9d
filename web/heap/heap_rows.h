#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "web/reference/help.h"
#include "web/run/debug_session.h"

/// The heap's view as rows, one for each entry, and the words for them.
namespace spillway::web {

/// A root, and the row that it is drawn in: as near to its object's as the others allow.
struct PlacedRoot {
  const inspect::Root* root;
  size_t targetRow;
  size_t row;
};

std::vector<PlacedRoot> placeRoots(const inspect::HeapView& heap);

/// What the last step wrote, or else what the innermost root points at.
std::optional<size_t> rowOfInterest(const DebugSession& session);

/// "list of build", "a value of build".
std::string ownerOfRoot(const inspect::RunState& state, const inspect::Root& root);
/// For an entry that is no object: "4,096 B of further objects".
std::string wordsForGap(const inspect::HeapEntry& entry);
Help helpOnObject(const inspect::RunState& state, const inspect::HeapEntry& entry);

}  // namespace spillway::web
