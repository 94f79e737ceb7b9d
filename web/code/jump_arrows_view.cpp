#include "web/code/jump_arrows_view.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/lines.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float laneWidth() { return px(4); }
float headRoom() { return px(9); }
float thicknessOf(bool isLit) { return px(isLit ? 2 : 1); }
ImU32 inkOf(bool isLit) { return isLit ? palette().blue : palette().faint; }

class ArrowPainter {
 public:
  ArrowPainter(const JumpArrows& arrows, FunctionId function, const Listing& listing, const ArrowGutter& gutter)
      : arrows_(arrows), function_(function), listing_(listing), gutter_(gutter) {}

  // Thousands of lines may share the last lane. Of those that only pass through the view, one will do.
  void paintAll() const {
    std::array<bool, JumpArrows::kMostLanes> isPassed{};
    for (const JumpArrows::Line& line : arrows_.lines) {
      const bool passes =
          rowOf(line.first) < gutter_.rows.first && rowOf(line.last) >= gutter_.rows.end && !isInView(line.target);
      if (!passes || !std::exchange(isPassed[line.lane], true)) paintLine(line, line.first, line.last, false);
    }
    forEachJumpInView([&](uint32_t jump, uint32_t target) { paintTail(arrows_.lineTo(target), jump, false); });
  }

  void paintThoseOf(uint32_t instruction) const {
    if (const std::optional<uint32_t> target = listing_[{function_, instruction}].target)
      paintLine(arrows_.lineTo(*target), std::min(instruction, *target), std::max(instruction, *target), true);
    for (const JumpArrows::Line& line : arrows_.lines) {
      if (line.target == instruction) paintLine(line, line.first, line.last, true);
    }
    forEachJumpInView([&](uint32_t jump, uint32_t target) {
      if (jump == instruction || target == instruction) paintTail(arrows_.lineTo(target), jump, true);
    });
  }

 private:
  float xOf(const JumpArrows::Line& line) const {
    return gutter_.right - headRoom() - laneWidth() * static_cast<float>(line.lane);
  }
  size_t rowOf(uint32_t instruction) const { return gutter_.layout.rowOf({function_, instruction}); }
  float yOf(uint32_t instruction) const {
    return gutter_.firstRowTop + gutter_.rowHeight * static_cast<float>(rowOf(instruction)) +
           std::floor(gutter_.rowHeight / 2);
  }

  bool isInView(uint32_t instruction) const {
    return gutter_.rows.first <= rowOf(instruction) && rowOf(instruction) < gutter_.rows.end;
  }

  template <class Visit>
  void forEachJumpInView(Visit visit) const {
    for (size_t row = gutter_.rows.first; row < gutter_.rows.end; ++row) {
      const ListingRows::Row& each = gutter_.layout[row];
      if (each.function != function_ || each.is != ListingRows::Row::Is::Instruction) continue;
      if (const std::optional<uint32_t> target = listing_[{function_, each.index}].target) visit(each.index, *target);
    }
  }

  void paintLine(const JumpArrows::Line& line, uint32_t first, uint32_t last, bool isLit) const {
    if (rowOf(last) < gutter_.rows.first || rowOf(first) >= gutter_.rows.end) return;
    const float thickness = thicknessOf(isLit);
    const float x = xOf(line);
    const float y = yOf(line.target);
    draw::fill({x, yOf(first), x + thickness, yOf(last) + thickness}, inkOf(isLit));
    draw::fill({x, y, gutter_.right - px(3), y + thickness}, inkOf(isLit));
    draw::arrowhead({gutter_.right, y + thickness / 2}, {1, 0}, px(5) + thickness, inkOf(isLit));
  }

  void paintTail(const JumpArrows::Line& line, uint32_t jump, bool isLit) const {
    const ImRect tail{xOf(line), yOf(jump), gutter_.right - px(1), yOf(jump) + thicknessOf(isLit)};
    draw::fill(tail, inkOf(isLit));
    landmarks::add(fmt::format("jump:{}:{}={}", listing_[function_].name, jump, line.target), tail, isLit);
  }

  const JumpArrows& arrows_;
  FunctionId function_;
  const Listing& listing_;
  const ArrowGutter& gutter_;
};

}  // namespace

float widthOf(const JumpArrows& arrows) {
  return arrows.laneCount == 0 ? 0 : headRoom() + laneWidth() * static_cast<float>(arrows.laneCount - 1);
}

void drawJumpArrows(const JumpArrows& arrows, FunctionId function, const Workspace& workspace,
                    const ArrowGutter& gutter) {
  const ArrowPainter painter(arrows, function, workspace.document().listing(), gutter);
  painter.paintAll();
  const InstructionRef explained = workspace.attention().explainedInstruction();
  if (explained.function == function) painter.paintThoseOf(explained.index);
}

}  // namespace spillway::web
