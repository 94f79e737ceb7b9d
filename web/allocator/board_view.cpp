#include "web/allocator/board_view.h"

#include <algorithm>
#include <cmath>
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
      : feature_(feature), board_(feature.board()), scroll_(scroll) {
    for (const Disc& disc : board_.discs) {
      const float width = std::max(px(30), draw::widthOf(fonts().smallCode, disc.name) + px(12));
      const ImVec2 half =
          disc.is == Disc::Is::Register ? ImVec2{width / 2, px(10)} : ImVec2{std::max(width, px(44)) / 2, px(15)};
      const ImVec2 at = ImFloor(centre + ring.offsets[disc.seat]);
      boxes_.emplace_back(at - ImFloor(half), at + ImFloor(half));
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
  static void stroke(ImVec2 from, ImVec2 to, ImU32 colour, float thickness) {
    ImGui::GetWindowDrawList()->AddLine(from, to, ImGui::GetColorU32(colour), thickness);
  }

  bool isInFocus(size_t disc) const { return pointed_ ? disc == *pointed_ : board_.discs[disc].isLit; }

  void paintTie(const Board::Tie& tie) const {
    const ImVec2 from = boxes_[tie.one].GetCenter();
    const ImVec2 to = boxes_[tie.other].GetCenter();
    const bool isLit = isInFocus(tie.one) || isInFocus(tie.other);
    if (tie.is == Board::Tie::Is::Conflict) return stroke(from, to, palette().red, px(3));
    if (tie.is == Board::Tie::Is::Edge) {
      const float strength = board_.ties.size() > 4 * board_.seats ? 0.25f : 0.65f;
      return stroke(from, to, isLit ? palette().text : withAlpha(palette().faint, strength), px(1));
    }
    // It lies a little to the side, since there may be an edge too.
    const float length = std::max(1.0f, std::sqrt(ImLengthSqr(to - from)));
    const ImVec2 unit = (to - from) / length;
    const ImVec2 start = from + ImVec2{-unit.y, unit.x} * px(4);
    const bool isOpen = tie.is == Board::Tie::Is::Move;
    const int dashes = static_cast<int>(length / px(9));
    for (int dash = 0; dash < dashes; ++dash) {
      const ImVec2 at = start + unit * (px(9) * static_cast<float>(dash));
      stroke(at, at + unit * px(isOpen ? 5 : 2), isOpen ? palette().teal : palette().faint, px(2));
    }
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
    if (!isRegister) {
      const bool isLost = disc.is == Disc::Is::Spilled || disc.is == Disc::Is::AtRisk;
      const std::string_view state = disc.state;
      const std::string_view brief = disc.is == Disc::Is::Plain    ? state.substr(state.find(' ') + 1)
                                     : disc.is == Disc::Is::AtRisk ? "spill?"
                                                                   : state;
      draw::textCentred({fonts().small, isLost        ? palette().red
                                        : disc.colour ? ink
                                                      : palette().faint},
                        box.GetCenter() + px(0, 6), brief);
    }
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
  std::vector<ImRect> boxes_;
  std::optional<size_t> pointed_;
};

}  // namespace

void drawBoard(AllocatorFeature& feature, const ImRect& area) {
  const size_t seats = feature.board().seats;
  const ImVec2 margin = px(50, 22);
  // On a flat ring, the edges between near seats would run through those between.
  ImVec2 radii = ImMax(area.GetSize() / 2 - margin, px(40, 40));
  radii.x = std::min(radii.x, 2.2f * radii.y);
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
