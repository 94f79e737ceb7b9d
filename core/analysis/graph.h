#pragma once

#include <cstdint>
#include <vector>

/// The analyses of a compilers course, done as its textbooks do them, and with their working kept. The compiler uses
/// none of this: it reaches the same answers by quicker ways, to which the tests hold these.
namespace spillway::analysis {

constexpr uint32_t kNone = UINT32_MAX;

/// Of blocks or of values, ascending.
using Set = std::vector<uint32_t>;

bool has(const Set& set, uint32_t member);
Set unionOf(const Set& a, const Set& b);
Set without(const Set& a, const Set& b);

/// Each block's successors, each once. Block 0 is the entry.
using Successors = std::vector<std::vector<uint32_t>>;

std::vector<Set> predecessorsOf(const Successors& successors);

/// A depth-first search from the entry, and then from whatever that has not reached. It takes later blocks first, which
/// keeps its reverse postorder close to the order of the code.
class DepthFirst {
 public:
  explicit DepthFirst(const Successors& successors);

  /// A block is its own.
  bool isAncestor(uint32_t above, uint32_t block) const {
    return numbers_[above] <= numbers_[block] && numbers_[block] < ends_[above];
  }
  const std::vector<uint32_t>& preorder() const { return preorder_; }
  const std::vector<uint32_t>& postorder() const { return postorder_; }

 private:
  void searchFrom(uint32_t root, const Successors& successors);

  std::vector<uint32_t> numbers_;
  std::vector<uint32_t> ends_;  // of its descendants' numbers
  std::vector<uint32_t> preorder_;
  std::vector<uint32_t> postorder_;
};

}  // namespace spillway::analysis
