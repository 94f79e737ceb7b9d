#include "web/heap/heap_rows.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/render/values.h"
#include "web/document/words.h"
#include "web/run/variable_words.h"

namespace spillway::web {

std::vector<PlacedRoot> placeRoots(const inspect::HeapView& heap) {
  std::vector<PlacedRoot> placed;
  for (const inspect::Root& root : heap.roots) {
    const std::optional<size_t> row = heap.find(root.target);
    if (!row) continue;
    const auto isNotLater = [&](const PlacedRoot& other) { return other.targetRow <= *row; };
    placed.insert(std::partition_point(placed.begin(), placed.end(), isNotLater), {&root, *row, *row});
  }
  for (size_t i = 1; i < placed.size(); ++i) placed[i].row = std::max(placed[i].row, placed[i - 1].row + 1);
  return placed;
}

std::optional<size_t> rowOfInterest(const DebugSession& session) {
  const inspect::HeapView& heap = session.heap();
  for (size_t row = 0; row < heap.entries.size(); ++row) {
    if (session.now().hasJustWritten({heap.entries[row].address, heap.entries[row].size})) return row;
  }
  return heap.roots.empty() ? std::nullopt : heap.find(heap.roots.front().target);
}

std::string ownerOfRoot(const inspect::RunState& state, const inspect::Root& root) {
  return root.owners.empty() ? "a value of " + state.functionOf(root.depth).name : wordsForOwners(state, root.owners);
}

std::string wordsForGap(const inspect::HeapEntry& entry) {
  const bool isOmitted = entry.is == inspect::HeapEntry::Is::Omitted;
  return bytesText(entry.size) + (isOmitted ? " of further objects" : " taken from the TLAB, with no header yet");
}

Help helpOnObject(const inspect::RunState& state, const inspect::HeapEntry& entry) {
  std::string text;
  for (const std::vector<inspect::HeapField>* fields : {&entry.header, &entry.fields}) {
    for (const inspect::HeapField& field : *fields) {
      text += fmt::format("+{}  {} = {}\n", field.offset, render::nameOf(state.program(), entry.object, field),
                          render::textOf(state, field));
    }
  }
  return {fmt::format("{}, {} at {:#x}", render::nameOf(state.program(), entry.object), bytesText(entry.size),
                      entry.address),
          text + "The mark word counts how often its monitor is held."};
}

}  // namespace spillway::web
