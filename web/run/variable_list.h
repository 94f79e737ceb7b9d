#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/inspect/run/variables.h"
#include "web/run/run_variable.h"

namespace spillway::web {

/// Where a run has stood still.
struct Pause {
  stepper::Machine machine;
  std::optional<inspect::Stop> stop;
};

/// The frames of a run as one run of rows, the innermost first: for each a heading, and then its variables. There may
/// be millions, so only where each frame starts is kept, and its variables are read when they are asked for.
class VariableList {
 public:
  struct Row {
    size_t depth = 0;
    std::optional<uint32_t> entry;  // none for the heading
  };

  struct Entry : inspect::VariableState {
    bool hasChanged = false;
  };

  /// What has changed is told from `earlier`, if there is one. Both must outlive the list.
  VariableList(const inspect::RunState& state, const std::optional<Pause>& earlier);

  uint64_t size() const { return size_; }
  Row operator[](uint64_t row) const;

  /// They are good until another frame's are asked for.
  std::span<const Entry> entriesAt(size_t depth) const;
  /// Null if it has no frame, or is out of scope there.
  const Entry* find(const RunVariable& variable) const;
  std::optional<uint64_t> rowOf(const RunVariable& variable) const;

 private:
  std::vector<inspect::VariableState> earlierVariablesAt(size_t depth) const;
  std::vector<Entry> read(size_t depth) const;

  const inspect::RunState& state_;
  std::optional<inspect::RunState> earlier_;
  std::vector<uint64_t> headings_;
  uint64_t size_ = 0;
  mutable std::map<size_t, std::vector<Entry>> entries_;  // by depth, of the frames that were looked at last
};

}  // namespace spillway::web
