#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/inspect/run/tracer.h"
#include "web/document/sliced_run.h"
#include "web/document/test_results.h"

namespace spillway::web {

/// Finds the step at which the machine comes to the line that the interpreter objects to, as often as that did.
class VisitSearch {
 public:
  struct Place {
    uint64_t step = 0;
    size_t stop = 0;
  };

  VisitSearch(const std::shared_ptr<const Compilation>& compilation, const Objection& objection);

  /// Returns whether the search is over.
  bool advanceUntil(Clock::time_point deadline);
  /// That visit, or else the last that there was.
  const std::optional<Place>& found() const { return found_; }
  /// Why it is not that visit, or nothing.
  std::string remark() const;

 private:
  void note(const inspect::RunState& state);

  Line line_;
  uint64_t wanted_;
  bool canStop_;
  inspect::Tracer tracer_;
  uint64_t seen_ = 0;
  std::optional<Place> found_;
};

}  // namespace spillway::web
