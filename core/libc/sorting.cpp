// qsort is a merge sort that makes the comparisons that glibc's does, so equal elements keep their order here too.

#include "core/libc/sorting.h"

#include "core/libc/binding.h"

namespace spillway::libc {
namespace {

/// Code that leaves its comparisons without returning could pile up more than any stack has room for.
constexpr size_t kMostWaiting = 200'000;

Comparing& beginComparing(Call& call, Address array, uint64_t count, uint64_t size, Address comparison) {
  std::vector<Comparing>& waiting = call.state().waiting;
  if (waiting.size() == kMostWaiting) call.end(Outcome::trapped(Trap::StackOverflow));
  waiting.push_back({.function = call.function(),
                     .array = array,
                     .elementSize = size,
                     .comparison = comparison,
                     .stretches = {{0, count}}});
  return waiting.back();
}

/// Goes on to the first comparison of the next merge, or to the end of the sort.
void startMerge(Call& call, Comparing& sort) {
  while (!sort.stretches.empty()) {
    const Stretch stretch = sort.stretches.back();
    if (stretch.hasSortedHalves) {
      sort.left = stretch.first;
      sort.right = stretch.middle();
      return call.compare(sort.comparison, sort.at(sort.left), sort.at(sort.right));
    }
    if (stretch.count <= 1) {
      sort.stretches.pop_back();
      continue;
    }
    sort.stretches.back().hasSortedHalves = true;
    sort.stretches.push_back({stretch.middle(), stretch.end() - stretch.middle()});
    sort.stretches.push_back({stretch.first, stretch.middle() - stretch.first});
  }
  call.release(sort.scratch);
  call.state().waiting.pop_back();
}

void resumeSort(Call& call, Comparing& sort, int32_t order) {
  const Stretch stretch = sort.stretches.back();
  const uint64_t size = sort.elementSize;
  const auto merged = [&] { return sort.left - stretch.first + sort.right - stretch.middle(); };
  uint64_t& taken = order <= 0 ? sort.left : sort.right;
  call.copy(sort.scratch + merged() * size, sort.at(taken), size);
  ++taken;
  if (sort.left < stretch.middle() && sort.right < stretch.end())
    return call.compare(sort.comparison, sort.at(sort.left), sort.at(sort.right));

  // What remains of the right half is in its place already.
  call.copy(sort.at(stretch.first + merged()), sort.at(sort.left), (stretch.middle() - sort.left) * size);
  call.copy(sort.at(stretch.first), sort.scratch, merged() * size);
  sort.stretches.pop_back();
  startMerge(call, sort);
}

void qsort(Call& call, Address array, uint64_t count, uint64_t size, Address comparison) {
  if (count <= 1) return;
  uint64_t bytes = 0;
  const Address scratch = __builtin_mul_overflow(count, size, &bytes) ? 0 : call.allocate(bytes);
  if (scratch == 0) return call.trap(Trap::OutOfMemory, "qsort has no room for a copy of its array");
  Comparing& sort = beginComparing(call, array, count, size, comparison);
  sort.scratch = scratch;
  startMerge(call, sort);
}

void probeMiddle(Call& call, const Comparing& search) {
  const Stretch& stretch = search.stretches.back();
  if (stretch.count == 0) return call.state().waiting.pop_back();
  call.compare(search.comparison, search.key, search.at(stretch.middle()));
}

Address resumeSearch(Call& call, Comparing& search, int32_t order) {
  Stretch& stretch = search.stretches.back();
  const uint64_t middle = stretch.middle();
  const Address found = order == 0 ? search.at(middle) : 0;
  if (order == 0) stretch = {};
  if (order < 0) stretch = {stretch.first, middle - stretch.first};
  if (order > 0) stretch = {middle + 1, stretch.end() - middle - 1};
  probeMiddle(call, search);
  return found;
}

void bsearch(Call& call, Address key, Address array, uint64_t count, uint64_t size, Address comparison) {
  Comparing& search = beginComparing(call, array, count, size, comparison);
  search.isSearch = true;
  search.key = key;
  probeMiddle(call, search);
}

constexpr Binding kSortingBindings[] = {bind<qsort>("qsort"), bind<bsearch>("bsearch")};

}  // namespace

Address resumeComparing(Call& call, int32_t order) {
  Comparing& innermost = call.state().waiting.back();
  if (innermost.isSearch) return resumeSearch(call, innermost, order);
  resumeSort(call, innermost, order);
  return 0;
}

std::span<const Binding> sortingBindings() { return kSortingBindings; }

}  // namespace spillway::libc
