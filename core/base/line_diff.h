#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace spillway {

struct DiffLine {
  enum class Is : uint8_t { Kept, Removed, Added };

  Is is = Is::Kept;
  std::string_view text;

  bool operator==(const DiffLine&) const = default;
};

/// The lines of both texts in one list, with as many kept as can be. Where a long stretch differs in thousands of
/// places, all of it is removed and added instead, so that the time stays bounded.
std::vector<DiffLine> diffLines(const std::vector<std::string_view>& before,
                                const std::vector<std::string_view>& after);

}  // namespace spillway
