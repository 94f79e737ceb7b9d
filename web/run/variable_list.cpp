#include "web/run/variable_list.h"

#include <algorithm>
#include <utility>

#include "core/render/values.h"

namespace spillway::web {
namespace {

template <class States>
auto findVariable(const States& states, VariableId variable) {
  const auto isBefore = [variable](const inspect::VariableState& each) { return each.variable < variable; };
  const auto found = std::partition_point(states.begin(), states.end(), isBefore);
  return found != states.end() && found->variable == variable ? found : states.end();
}

}  // namespace

VariableList::VariableList(const inspect::RunState& state, const std::optional<Pause>& earlier) : state_(state) {
  if (earlier) earlier_.emplace(state.compilation(), earlier->machine, earlier->stop);
  std::map<std::pair<FunctionId, program::ScopeId>, size_t> counts;
  headings_.reserve(state.frames().size());
  for (size_t depth = state.frames().size(); depth-- > 0;) {
    const inspect::Frame& frame = state.frames()[depth];
    const auto [count, isNew] = counts.try_emplace({frame.function, frame.scope});
    const bool hasVariables = !state.functionOf(depth).isAssembly();
    if (isNew && hasVariables) count->second = state.functionOf(depth).variablesVisibleIn(frame.scope).size();
    headings_.push_back(size_);
    size_ += 1 + count->second;
  }
}

VariableList::Row VariableList::operator[](uint64_t row) const {
  const auto next = std::upper_bound(headings_.begin(), headings_.end(), row);
  const auto depth = static_cast<size_t>(headings_.end() - next);
  if (row == next[-1]) return {depth};
  return {depth, static_cast<uint32_t>(row - next[-1] - 1)};
}

std::span<const VariableList::Entry> VariableList::entriesAt(size_t depth) const {
  constexpr size_t kMostFramesKept = 256;
  if (!entries_.contains(depth)) {
    if (entries_.size() == kMostFramesKept) entries_.clear();
    entries_.emplace(depth, read(depth));
  }
  return entries_[depth];
}

const VariableList::Entry* VariableList::find(const RunVariable& variable) const {
  if (variable.depth >= state_.frames().size() || state_.frames()[variable.depth].function != variable.function)
    return nullptr;
  const std::span<const Entry> entries = entriesAt(variable.depth);
  const auto found = findVariable(entries, variable.variable);
  return found == entries.end() ? nullptr : &*found;
}

std::optional<uint64_t> VariableList::rowOf(const RunVariable& variable) const {
  const Entry* entry = find(variable);
  if (entry == nullptr) return std::nullopt;
  return headings_[headings_.size() - 1 - variable.depth] + 1 +
         static_cast<uint64_t>(entry - entriesAt(variable.depth).data());
}

// In a frame that has only just been entered, everything is new and so nothing stands out. One that was called from
// elsewhere is another, even if it is of the same function.
std::vector<inspect::VariableState> VariableList::earlierVariablesAt(size_t depth) const {
  if (!earlier_ || depth >= earlier_->frames().size()) return {};
  const std::span<const inspect::Frame> before = earlier_->frames();
  const std::span<const inspect::Frame> now = state_.frames();
  if (before[depth].function != now[depth].function) return {};
  if (depth > 0 && before[depth - 1].line != now[depth - 1].line) return {};
  return inspect::variablesIn(*earlier_, depth);
}

std::vector<VariableList::Entry> VariableList::read(size_t depth) const {
  const std::vector<inspect::VariableState> earlier = earlierVariablesAt(depth);
  std::vector<Entry> entries;
  for (inspect::VariableState& variable : inspect::variablesIn(state_, depth)) {
    const auto old = findVariable(earlier, variable.variable);
    const bool hasChanged = variable.isHeld() && old != earlier.end() &&
                            render::textOf(*earlier_, *old, true) != render::textOf(state_, variable, true);
    entries.push_back({std::move(variable), hasChanged});
  }
  return entries;
}

}  // namespace spillway::web
