#include "web/panels/jump_arrows_view.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/lines.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float laneWidth() { return px(4); }
float headRoom() { return px(9); }

class ArrowPainter {
 public:
  ArrowPainter(const JumpArrows& arrows, FunctionId function, const Listing& listing, const ArrowGutter& gutter)
      : arrows_(arrows), function_(function), listing_(listing), gutter_(gutter) {}

  void paintAll() const {
    for (const JumpArrows::Line& line : arrows_.lines) paintLine(line, line.first, line.last, palette().faint, px(1));
    for (size_t row = gutter_.rows.first; row < gutter_.rows.end; ++row) {
      const Listing::Row& each = listing_.rows()[row];
      if (each.function != function_ || each.is != Listing::Row::Is::Instruction) continue;
      const std::optional<uint32_t> target = listing_[{function_, each.index}].target;
      if (target) paintTail(arrows_.lineTo(*target), each.index, palette().faint, px(1));
    }
  }

  void paintThoseOf(uint32_t instruction) const {
    const std::vector<InstructionReport>& instructions = listing_[function_].instructions;
    for (uint32_t jump = 0; jump < instructions.size(); ++jump) {
      const std::optional<uint32_t> target = instructions[jump].target;
      if (!target || (jump != instruction && *target != instruction)) continue;
      const JumpArrows::Line& line = arrows_.lineTo(*target);
      paintLine(line, std::min(jump, *target), std::max(jump, *target), palette().blue, px(2));
      paintTail(line, jump, palette().blue, px(2));
    }
  }

 private:
  float xOf(const JumpArrows::Line& line) const {
    return gutter_.right - headRoom() - laneWidth() * static_cast<float>(line.lane);
  }
  size_t rowOf(uint32_t instruction) const { return listing_.rowOf({function_, instruction}); }
  float yOf(uint32_t instruction) const {
    return gutter_.firstRowTop + gutter_.rowHeight * static_cast<float>(rowOf(instruction)) +
           std::floor(gutter_.rowHeight / 2);
  }

  void paintLine(const JumpArrows::Line& line, uint32_t first, uint32_t last, ImU32 ink, float thickness) const {
    if (rowOf(last) < gutter_.rows.first || rowOf(first) >= gutter_.rows.end) return;
    const float x = xOf(line);
    const float y = yOf(line.target);
    draw::fill({x, yOf(first), x + thickness, yOf(last) + thickness}, ink);
    draw::fill({x, y, gutter_.right - px(3), y + thickness}, ink);
    draw::arrowhead({gutter_.right, y + thickness / 2}, {1, 0}, px(5) + thickness, ink);
  }

  void paintTail(const JumpArrows::Line& line, uint32_t jump, ImU32 ink, float thickness) const {
    const ImRect tail{xOf(line), yOf(jump), gutter_.right - px(1), yOf(jump) + thickness};
    draw::fill(tail, ink);
    landmarks::add(
        fmt::format("{}jump:{}:{}={}", thickness > px(1) ? "lit:" : "", listing_[function_].name, jump, line.target),
        tail);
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
  const ArrowPainter painter(arrows, function, workspace.document.listing(), gutter);
  painter.paintAll();
  const InstructionRef explained = workspace.attention.explainedInstruction();
  if (explained.function == function) painter.paintThoseOf(explained.index);
}

}  // namespace spillway::web
