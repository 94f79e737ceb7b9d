#include "core/front/assembly/relaxation.h"

#include <algorithm>
#include <numeric>

#include "core/base/bits.h"

namespace spillway::assembly {
namespace {

/// Jumps start short and only ever grow. It sweeps as GNU's assembler does, so that alignments come out the same.
/// A chain in which each jump pushes the one before it out of reach would take a sweep for each, so after a few sweeps
/// it goes on from a work list.
class Relaxation {
 public:
  Relaxation(Section& section, SectionId id, const Symbols& symbols)
      : section_(section), stretches_(section.stretches) {
    uint32_t alignments = 0;
    for (Stretch& stretch : stretches_) {
      alignmentsBefore_.push_back(alignments);
      targets_.push_back(stretch.jump ? nearbyTarget(stretch.jump->target, id, symbols) : std::nullopt);
      if (stretch.jump) stretch.size = targets_.back() ? stretch.jump->shortForm.size : stretch.jump->longForm.size;
      if (!stretch.jump) ++alignments;
    }
    alignmentsBefore_.push_back(alignments);
  }

  void run() {
    constexpr unsigned kMostSweeps = 16;
    place();
    for (unsigned count = 0; count < kMostSweeps; ++count) {
      if (!sweep()) return;
    }
    growFromWorkList();
    place();
  }

 private:
  struct Target {
    Place place;
    int64_t addend;
  };

  /// Nothing if the linker could put it elsewhere.
  static std::optional<Target> nearbyTarget(const Value& written, SectionId id, const Symbols& symbols) {
    using Binding = object::Assembly::Symbol::Binding;
    const std::optional<Value> value = symbols.followed(written);
    if (!value || value->plus == kNo<SymbolId> || !fits<int32_t>(value->number)) return std::nullopt;
    const Definition& label = symbols[value->plus];
    const Binding binding = symbols[written.plus].binding;
    if (label.is != Definition::Is::Label || label.place.section != id || binding == Binding::Weak) return std::nullopt;
    if (written.via == Value::Via::Plt && binding == Binding::Global) return std::nullopt;
    return Target{label.place, value->number};
  }

  bool isShort(size_t index) const {
    return stretches_[index].jump && stretches_[index].size == stretches_[index].jump->shortForm.size;
  }

  void place() {
    for (uint32_t index = 0; index < stretches_.size(); ++index) {
      Stretch& stretch = stretches_[index];
      stretch.offset = section_.offsetOf(stretch.fixedBytes, index);
      if (!stretch.jump) stretch.size = stretch.alignment.paddingAt(stretch.offset);
    }
  }

  /// Gives whether anything changed.
  bool sweep() {
    bool changed = false;
    for (uint32_t index = 0; index < stretches_.size(); ++index) {
      Stretch& stretch = stretches_[index];
      const uint32_t offset = section_.offsetOf(stretch.fixedBytes, index);
      const bool grows = isShort(index) && !seemsToReach(index, int64_t{offset} - stretch.offset);
      const uint32_t size = grows          ? stretch.jump->longForm.size
                            : stretch.jump ? stretch.size
                                           : stretch.alignment.paddingAt(offset);
      changed |= size != stretch.size;
      stretch.offset = offset;
      stretch.size = size;
    }
    return changed;
  }

  /// The jump has moved by `shift` in this sweep. What lies ahead will move as far, unless an alignment absorbs that.
  bool seemsToReach(uint32_t index, int64_t shift) const {
    const auto [place, addend] = *targets_[index];
    const int64_t end = stretches_[index].offset + shift + stretches_[index].size;
    int64_t target = section_.offsetOf(place.fixedBytes, place.stretches) + addend;
    if (place.stretches > index && shift != 0) {
      if (shift < 0 || alignmentsBefore_[place.stretches] == alignmentsBefore_[index]) {
        target += shift;
      } else if (target < end) {
        return true;
      }
    }
    return fits<int8_t>(target - end);
  }

  // Each stretch counts as at least a byte, so a short jump spans no more than this many.
  static constexpr uint32_t kMostSpanned = 128;

  /// Whether it does even with each alignment at its widest.
  bool surelyReaches(uint32_t index) const {
    const auto [place, addend] = *targets_[index];
    const uint32_t first = std::min(index + 1, place.stretches);
    const uint32_t end = std::max(index + 1, place.stretches);
    if (addend != 0 || end - first > kMostSpanned) return false;
    int64_t between = 0;
    for (uint32_t other = first; other < end; ++other)
      between += stretches_[other].jump ? stretches_[other].size : stretches_[other].alignment.boundary - 1;
    const int64_t fixed = int64_t{place.fixedBytes} - stretches_[index].fixedBytes;
    return fits<int8_t>(place.stretches > index ? fixed + between : fixed - between);
  }

  void growFromWorkList() {
    std::vector<uint32_t> work(stretches_.size());
    std::iota(work.begin(), work.end(), 0);
    std::vector<bool> isListed(stretches_.size(), true);
    while (!work.empty()) {
      const uint32_t index = work.back();
      work.pop_back();
      isListed[index] = false;
      if (!isShort(index) || surelyReaches(index)) continue;
      stretches_[index].size = stretches_[index].jump->longForm.size;
      const size_t end = std::min<size_t>(index + kMostSpanned + 1, stretches_.size());
      for (uint32_t other = index - std::min(index, kMostSpanned); other < end; ++other) {
        if (!isListed[other]) work.push_back(other);
        isListed[other] = true;
      }
    }
  }

  const Section& section_;
  std::vector<Stretch>& stretches_;
  std::vector<std::optional<Target>> targets_;
  std::vector<uint32_t> alignmentsBefore_;
};

}  // namespace

void relax(Section& section, SectionId id, const Symbols& symbols) { Relaxation(section, id, symbols).run(); }

}  // namespace spillway::assembly
