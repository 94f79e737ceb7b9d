#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>

namespace spillway {

/// How high things are piled along a line. Laying the shortest first makes them nest, as brackets do.
class Skyline {
 public:
  /// Lays something flat on all that is there from `first` up to `end`, and returns the height of its top.
  float lay(uint32_t first, uint32_t end, float thickness) {
    const float beyond = std::prev(heights_.upper_bound(end))->second;
    float highest = std::prev(heights_.upper_bound(first))->second;
    auto step = heights_.lower_bound(first);
    for (; step != heights_.end() && step->first < end; step = heights_.erase(step))
      highest = std::max(highest, step->second);
    heights_[end] = beyond;
    return heights_[first] = highest + thickness;
  }

 private:
  std::map<uint32_t, float> heights_ = {{0, 0}};  // each holds up to the next
};

}  // namespace spillway
