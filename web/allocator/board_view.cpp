#include "web/allocator/board_view.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "web/allocator/register_hues_view.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/layout.h"
#include "web/ui/widgets.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

using Disc = Board::Disc;

/// Nodes are wider than they are tall, so a step sideways counts for less.
constexpr float kSeatWidth = 62;
constexpr float kSeatHeight = 36;

/// Seats at even steps around an ellipse, clockwise from its left end.
struct Ring {
  static Ring within(ImVec2 radii, size_t seats) {
    constexpr size_t kSamples = 720;
    std::vector<ImVec2> points;
    std::vector<float> way;
    for (size_t i = 0; i <= kSamples; ++i) {
      const float angle = 2 * IM_PI * static_cast<float>(i) / kSamples;
      points.push_back(ImVec2{-std::cos(angle), -std::sin(angle)} * radii);
      const ImVec2 step = i == 0 ? ImVec2() : (points[i] - points[i - 1]) / px(kSeatWidth, kSeatHeight);
      way.push_back((i == 0 ? 0 : way.back()) + std::max(std::abs(step.x), std::abs(step.y)));
    }
    Ring ring = {.room = way.back()};
    for (size_t seat = 0; seat < seats; ++seat) {
      const float along = way.back() * static_cast<float>(seat) / static_cast<float>(seats);
      ring.offsets.push_back(points[std::lower_bound(way.begin(), way.end(), along) - way.begin()]);
    }
    return ring;
  }

  float room = 0;  // for so many seats
  std::vector<ImVec2> offsets;
};

class BoardPainter {
 public:
  BoardPainter(AllocatorFeature& feature, const ScrollArea& scroll, const Ring& ring, ImVec2 centre)
      : feature_(feature), board_(feature.board()), scroll_(scroll), centre_(centre) {
    for (const Disc& disc : board_.discs) {
      const float widest =
          std::max(draw::widthOf(fonts().smallCode, disc.name), draw::widthOf(fonts().small, captionOf(disc)));
      const ImVec2 half = ImFloor({std::max(px(20), widest / 2 + px(8)), px(disc.is == Disc::Is::Register ? 10 : 15)});
      const ImVec2 at = ImFloor(centre + ring.offsets[disc.seat]);
      boxes_.emplace_back(at - half, at + half);
    }
  }

  void paint() {
    for (size_t index = 0; index < boxes_.size(); ++index) {
      if (scroll_.isPointedAt(boxes_[index])) pointed_ = index;
    }
    for (const Board::Tie& tie : board_.ties) paintTie(tie);
    for (size_t index = 0; index < boxes_.size(); ++index) paintDisc(board_.discs[index], boxes_[index]);
    if (pointed_) offer(board_.discs[*pointed_], boxes_[*pointed_]);
  }

 private:
  bool isInFocus(size_t disc) const { return pointed_ ? disc == *pointed_ : board_.discs[disc].isLit; }

  /// What a tie's curve bends towards. It is straight, unless it would then seem to touch a third node.
  ImVec2 bendOf(const Board::Tie& tie) const {
    const ImVec2 from = boxes_[tie.one].GetCenter();
    const ImVec2 to = boxes_[tie.other].GetCenter();
    const ImVec2 middle = (from + to) / 2;
    for (size_t index = 0; index < boxes_.size(); ++index) {
      ImRect box = boxes_[index];
      box.Expand(px(6));
      if (index != tie.one && index != tie.other && box.Contains(ImLineClosestPoint(from, to, box.GetCenter())))
        return ImLerp(middle, centre_, 0.7f);
    }
    return middle;
  }

  void paintTie(const Board::Tie& tie) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 from = boxes_[tie.one].GetCenter();
    const ImVec2 to = boxes_[tie.other].GetCenter();
    const ImVec2 bend = bendOf(tie);
    if (!tie.isMove()) {
      const bool isConflict = tie.is == Board::Tie::Is::Conflict;
      const ImU32 quiet = withAlpha(palette().faint, board_.ties.size() > 4 * board_.seats ? 0.2f : 0.7f);
      const ImU32 ink = isConflict                                   ? palette().red
                        : isInFocus(tie.one) || isInFocus(tie.other) ? palette().text
                                                                     : quiet;
      return canvas.AddBezierQuadratic(from, bend, to, ImGui::GetColorU32(ink), px(isConflict ? 3 : 1));
    }
    // It lies a little to the side, since there may be an edge too.
    const float length = std::max(1.0f, std::sqrt(ImLengthSqr(to - from)));
    const ImVec2 aside = ImVec2{from.y - to.y, to.x - from.x} * (px(4) / length);
    const auto pointAt = [&](float way) { return ImBezierQuadraticCalc(from, bend, to, way / length) + aside; };
    const bool isOpen = tie.is == Board::Tie::Is::Move;
    for (int dash = 0; dash < static_cast<int>(length / px(9)); ++dash) {
      const float way = px(9) * static_cast<float>(dash);
      canvas.AddLine(pointAt(way), pointAt(way + px(isOpen ? 5 : 2)),
                     ImGui::GetColorU32(isOpen ? palette().teal : palette().faint), px(2));
    }
  }

  /// What goes under its name.
  static std::string_view captionOf(const Disc& disc) {
    const std::string_view state = disc.state;
    if (disc.is == Disc::Is::Register) return {};
    return disc.is == Disc::Is::Plain ? state.substr(state.find(' ') + 1) : state;
  }

  static ImU32 inkOf(const Disc& disc) {
    if (disc.colour) return hueOfRegister(*disc.colour);
    if (disc.is == Disc::Is::Spilled || disc.is == Disc::Is::AtRisk) return palette().red;
    return disc.is == Disc::Is::Stacked ? palette().border : palette().muted;
  }

  static void paintDisc(const Disc& disc, const ImRect& box) {
    const bool isRegister = disc.is == Disc::Is::Register;
    const bool isAway = disc.is == Disc::Is::Stacked || disc.is == Disc::Is::AtRisk;
    const float rounding = px(isRegister ? 2 : 15);
    if (disc.isLit) draw::fill({box.Min - px(3, 3), box.Max + px(3, 3)}, palette().text, rounding + px(3));
    draw::fill({box.Min - px(1, 1), box.Max + px(1, 1)}, palette().panel, rounding);
    if (!isAway) draw::fill(box, disc.colour ? inkOf(disc) : palette().raised, rounding);
    draw::outline(box, inkOf(disc), rounding);

    const ImU32 ink = disc.colour ? palette().panel : isAway ? palette().faint : palette().text;
    draw::textCentred({fonts().smallCode, ink}, box.GetCenter() - px(0, isRegister ? 0 : 6), disc.name);
    const bool isLost = disc.is == Disc::Is::Spilled || disc.is == Disc::Is::AtRisk;
    const ImU32 quiet = disc.colour ? ink : palette().faint;
    draw::textCentred({fonts().small, isLost ? palette().red : quiet}, box.GetCenter() + px(0, 6), captionOf(disc));
    landmarks::add("node:" + disc.name, box, disc.isLit);
    landmarks::add(fmt::format("node:{}={}", disc.name, disc.state), box);
  }

  void offer(const Disc& disc, const ImRect& box) const {
    if (disc.is == Disc::Is::Register)
      return tooltip(disc.state, "Instructions need it, so it cannot be simplified or spilled.");
    tooltip(fmt::format("{}: {}", disc.name, disc.state),
            disc.neighbours.empty() ? "" : "Interferes with " + disc.neighbours);
    feature_.workspace().attention().hover(Subject{Subject::Is::Line, feature_.functionId(), disc.line.number()});
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (scroll_.isClicked(box)) feature_.pick(disc.node);
  }

  AllocatorFeature& feature_;
  const Board& board_;
  const ScrollArea& scroll_;
  ImVec2 centre_;
  std::vector<ImRect> boxes_;
  std::optional<size_t> pointed_;
};

}  // namespace

void drawBoard(AllocatorFeature& feature, const ImRect& area) {
  const size_t seats = feature.board().seats;
  const ImVec2 margin = px(50, 22);
  // On a flat ring, the edges between near seats would run through those between.
  ImVec2 radii = ImMax(area.GetSize() / 2 - margin, px(40, 40));
  radii.x = std::min(radii.x, 2 * radii.y);
  radii.y = std::min(radii.y, radii.x);
  Ring ring = Ring::within(radii, seats);
  if (const float lack = static_cast<float>(seats) / ring.room; lack > 1) {
    radii = radii * lack;
    ring = Ring::within(radii, seats);
  }
  const ImVec2 size = ImFloor((radii + margin) * 2) - px(2, 2);
  const ScrollArea scroll("board", area, size);
  BoardPainter(feature, scroll, ring, scroll.origin() + ImMax(size, scroll.view().GetSize()) / 2).paint();
}

}  // namespace spillway::web
