#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "core/compile/allocator_run.h"
#include "core/render/allocator_steps.h"

namespace spillway::web {

/// A place in the record of an allocator's run. The places are numbered from 0: each round of colouring has one for its
/// graph as it is built and one after each step, and linear scan likewise.
class AllocatorWalk {
 public:
  explicit AllocatorWalk(AllocatorRun run);
  AllocatorWalk(const AllocatorWalk&) = delete;
  AllocatorWalk& operator=(const AllocatorWalk&) = delete;

  const AllocatorRun& run() const { return run_; }
  bool isColouring() const { return !starts_.empty(); }

  size_t place() const { return place_; }
  size_t lastPlace() const { return lastPlace_; }
  /// No further than the last.
  void seek(size_t place);
  /// The next place at which something has just been spilled, or might be.
  std::optional<size_t> nextSpill() const;

  /// Of the step that has led here.
  const render::StepWords& words() const { return words_; }

  // Only under colouring.
  size_t round() const { return round_; }
  const inspect::ColouringReplay& colouring() const { return *colouring_; }
  /// Null where the graph has just been built.
  const regalloc::ColouringStep* lastColouringStep() const { return lastColouringStep_; }

  // Only under linear scan.
  const inspect::ScanReplay& scan() const { return *scan_; }
  /// Null at the start.
  const regalloc::ScanStep* lastScanStep() const { return lastScanStep_; }

 private:
  void seekInColouring();
  void seekInScan();

  AllocatorRun run_;
  std::vector<size_t> starts_;  // of the rounds
  std::vector<size_t> spills_;
  size_t lastPlace_ = 0;

  size_t place_ = 0;
  size_t round_ = 0;
  render::StepWords words_;
  std::optional<inspect::ColouringReplay> colouring_;
  std::optional<inspect::ScanReplay> scan_;
  const regalloc::ColouringStep* lastColouringStep_ = nullptr;
  const regalloc::ScanStep* lastScanStep_ = nullptr;
};

}  // namespace spillway::web
