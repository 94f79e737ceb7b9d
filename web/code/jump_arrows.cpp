#include "web/code/jump_arrows.h"

#include <algorithm>
#include <map>

#include "core/base/skyline.h"

namespace spillway::web {

JumpArrows JumpArrows::of(const inspect::FunctionReport& function) {
  std::map<uint32_t, Line> byTarget;
  for (uint32_t index = 0; index < function.instructions.size(); ++index) {
    const std::optional<uint32_t> target = function.instructions[index].target;
    if (!target) continue;
    Line& line = byTarget.try_emplace(*target, Line{*target, std::min(index, *target), *target}).first->second;
    line.last = std::max(line.last, index);
  }
  std::multimap<uint32_t, Line*> byLength;
  for (auto& [target, line] : byTarget) byLength.emplace(line.last - line.first, &line);

  JumpArrows arrows;
  Skyline skyline;
  for (const auto& [length, line] : byLength) {
    const uint32_t height = std::min(static_cast<uint32_t>(skyline.lay(line->first, line->last + 1, 1)), kMostLanes);
    line->lane = height - 1;
    arrows.laneCount = std::max(arrows.laneCount, height);
  }
  for (const auto& [target, line] : byTarget) arrows.lines.push_back(line);
  return arrows;
}

const JumpArrows::Line& JumpArrows::lineTo(uint32_t target) const {
  return *std::partition_point(lines.begin(), lines.end(), [&](const Line& line) { return line.target < target; });
}

}  // namespace spillway::web
