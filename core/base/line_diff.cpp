#include "core/base/line_diff.h"

#include <algorithm>
#include <span>

namespace spillway {
namespace {

using Lines = std::span<const std::string_view>;
using Is = DiffLine::Is;

constexpr int kMostEdits = 1500;

/// Myers's algorithm. After `edits` removals and additions, diagonal k (lines of `before` less lines of `after`) has
/// got as far as line `rounds_[edits][(k + edits) / 2]` of `before`.
class ShortestEdit {
 public:
  ShortestEdit(Lines before, Lines after) : before_(before), after_(after) {}

  bool search() {
    for (int edits = 0; edits <= kMostEdits; ++edits) {
      rounds_.emplace_back();
      for (int k = -edits; k <= edits; k += 2) {
        int x = startOf(edits, k);
        while (x < beforeSize() && x - k < afterSize() && before_[x] == after_[x - k]) ++x;
        rounds_.back().push_back(x);
        if (x == beforeSize() && x - k == afterSize()) return true;
      }
    }
    return false;
  }

  /// Walks back from the end that the search has reached.
  std::vector<DiffLine> lines() const {
    std::vector<DiffLine> lines;
    int k = beforeSize() - afterSize();
    for (auto edits = static_cast<int>(rounds_.size()) - 1; edits >= 0; --edits) {
      const int start = startOf(edits, k);
      for (int x = reach(edits, k); x > start; --x) lines.push_back({Is::Kept, before_[x - 1]});
      if (edits == 0) break;
      const bool adds = isAddition(edits, k);
      lines.push_back(adds ? DiffLine{Is::Added, after_[start - k - 1]} : DiffLine{Is::Removed, before_[start - 1]});
      k += adds ? 1 : -1;
    }
    std::reverse(lines.begin(), lines.end());
    return lines;
  }

 private:
  int beforeSize() const { return static_cast<int>(before_.size()); }
  int afterSize() const { return static_cast<int>(after_.size()); }
  int reach(int edits, int k) const { return rounds_[edits][(k + edits) / 2]; }

  bool isAddition(int edits, int k) const {
    return k == -edits || (k != edits && reach(edits - 1, k - 1) < reach(edits - 1, k + 1));
  }

  int startOf(int edits, int k) const {
    if (edits == 0) return 0;
    return isAddition(edits, k) ? reach(edits - 1, k + 1) : reach(edits - 1, k - 1) + 1;
  }

  Lines before_;
  Lines after_;
  std::vector<std::vector<int>> rounds_;
};

void append(std::vector<DiffLine>& diff, Is is, Lines lines) {
  for (const std::string_view line : lines) diff.push_back({is, line});
}

}  // namespace

std::vector<DiffLine> diffLines(const std::vector<std::string_view>& before,
                                const std::vector<std::string_view>& after) {
  const size_t head = std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
  Lines removed = Lines(before).subspan(head);
  Lines added = Lines(after).subspan(head);
  const size_t tail =
      std::mismatch(removed.rbegin(), removed.rend(), added.rbegin(), added.rend()).first - removed.rbegin();
  removed = removed.first(removed.size() - tail);
  added = added.first(added.size() - tail);

  std::vector<DiffLine> diff;
  append(diff, Is::Kept, Lines(before).first(head));
  if (ShortestEdit edit(removed, added); edit.search()) {
    const std::vector<DiffLine> middle = edit.lines();
    diff.insert(diff.end(), middle.begin(), middle.end());
  } else {
    append(diff, Is::Removed, removed);
    append(diff, Is::Added, added);
  }
  append(diff, Is::Kept, Lines(before).last(tail));
  return diff;
}

}  // namespace spillway
