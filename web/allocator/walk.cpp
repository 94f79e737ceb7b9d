#include "web/allocator/walk.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/render/spills.h"

namespace spillway::web {

AllocatorWalk::AllocatorWalk(AllocatorRun run) : run_(std::move(run)) {
  using regalloc::ColouringStep;
  using regalloc::ScanStep;
  for (const ScanStep& step : run_.record.scan.steps) {
    ++lastPlace_;
    if (step.is == ScanStep::Is::NoneFree || step.is == ScanStep::Is::Evicted) spills_.push_back(lastPlace_);
  }
  for (const regalloc::Round& round : run_.record.rounds) {
    if (run_.record.allocator != Allocator::Colouring) break;
    lastPlace_ += starts_.empty() ? 0 : 1;
    starts_.push_back(lastPlace_);
    for (const ColouringStep& step : round.steps) {
      ++lastPlace_;
      if (step.is == ColouringStep::Is::PotentialSpill || step.is == ColouringStep::Is::Spill)
        spills_.push_back(lastPlace_);
    }
  }
  seek(0);
}

void AllocatorWalk::seek(size_t place) {
  place_ = std::min(place, lastPlace_);
  isColouring() ? seekInColouring() : seekInScan();
}

std::optional<size_t> AllocatorWalk::nextSpill() const {
  const auto next = std::upper_bound(spills_.begin(), spills_.end(), place_);
  return next == spills_.end() ? std::nullopt : std::optional(*next);
}

void AllocatorWalk::seekInColouring() {
  round_ = std::upper_bound(starts_.begin(), starts_.end(), place_) - starts_.begin() - 1;
  const size_t done = place_ - starts_[round_];
  inspect::ColouringReplay& replay = colouring_.emplace(run_.record.rounds[round_], done == 0 ? 0 : done - 1);
  lastColouringStep_ = done == 0 ? nullptr : replay.next();
  if (done > 0) {
    words_ = render::wordsForNext(replay, run_);
    return replay.advance();
  }
  const regalloc::Graph& graph = replay.graph();
  words_ = {
      "build", "",
      fmt::format(
          "{}, for {} {} registers. {}", render::summaryOf(graph), graph.colours.size(),
          render::adjectiveFor(graph.registerClass),
          inspect::numberOfRound(round_, run_) == 1
              ? "An edge joins values that are live at once, a dashed line is a move, and each number is a degree."
              : "What is left of a spilled x is called x'1, x'2 and so on.")};
}

void AllocatorWalk::seekInScan() {
  inspect::ScanReplay& replay = scan_.emplace(run_.record, place_ == 0 ? 0 : place_ - 1);
  lastScanStep_ = place_ == 0 ? nullptr : replay.next();
  if (place_ > 0) {
    words_ = render::wordsForNext(replay, run_);
    return replay.advance();
  }
  words_ = {"start", "",
            counted(replay.intervals().size(), "interval") + ", to be taken in the order in which they start."};
}

}  // namespace spillway::web
