#include "web/frame/frame_panel.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/render/frame_svg.h"
#include "core/render/slots.h"
#include "web/frame/frame_feature.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// From the left of the panel.
float barLeft() { return px(12); }
float barRight() { return px(30); }
float rowsLeft() { return px(48); }
float textLeft() { return rowsLeft() + px(8); }
float textWidth(float panelWidth) { return panelWidth - textLeft() - px(16); }

// The room for a line that crosses the map with a few words on it.
float ruleHeight() { return px(20); }

struct Extent {
  float top;
  float bottom;
};

// Heights, from the top of the content. The slots are in slotAt's order, so from the bottom up.
struct FrameLayout {
  struct Slot {
    Extent bar;
    Extent row;
  };

  std::vector<Slot> slots;
  float bottom = 0;
  float padding = 0;  // above and below the words of each row
  bool reasonsAreWhole = true;
};

float rowHeightOf(const SlotWords& words, float width, bool wholeReason) {
  return px(28) + (wholeReason ? draw::wrappedHeight(fonts().small, words.reasons, width) : fonts().small->FontSize);
}

FrameLayout layOutRows(const inspect::FrameReport& frame, std::span<const SlotWords> words, float panelWidth,
                       bool wholeReasons, float padding = 0) {
  FrameLayout layout{
      .slots = std::vector<FrameLayout::Slot>(slotCount(frame)), .padding = padding, .reasonsAreWhole = wholeReasons};
  float y = px(8);
  for (uint32_t index = slotCount(frame); index-- > 0;) {
    if (index + 1 == frame.slots.size() && !frame.incoming.empty()) y += ruleHeight();
    const float height = rowHeightOf(words[index], textWidth(panelWidth), wholeReasons) + 2 * padding;
    const float top = std::exchange(y, y + height);
    layout.slots[index].row = {top, y};
  }
  layout.bottom = y;
  return layout;
}

void layOutBar(const inspect::FrameReport& frame, FrameLayout& layout) {
  const inspect::SlotReport& highest = slotAt(frame, slotCount(frame) - 1);
  const float perByte = (layout.bottom - px(8)) / static_cast<float>(highest.offset + highest.size);
  const auto yOf = [&](int64_t offset) { return std::round(layout.bottom - perByte * static_cast<float>(offset)); };
  for (uint32_t index = 0; index < slotCount(frame); ++index) {
    const inspect::SlotReport& slot = slotAt(frame, index);
    layout.slots[index].bar = {yOf(slot.offset + slot.size), yOf(slot.offset)};
  }
}

// Rows spread out into spare room. Where there is too little, reasons are cut to a line each.
FrameLayout layOut(const inspect::FrameReport& frame, std::span<const SlotWords> words, ImVec2 room) {
  const float spare = room.y - ruleHeight() - layOutRows(frame, words, room.x, true).bottom;
  const float padding = std::clamp(std::floor(spare / static_cast<float>(2 * slotCount(frame))), 0.0f, px(9));
  FrameLayout layout = layOutRows(frame, words, room.x, spare >= 0, padding);
  layOutBar(frame, layout);
  return layout;
}

// A variable's slot also names its kind, if there is room.
std::string sizeOf(const inspect::SlotReport& slot, std::string_view kind, float room) {
  std::string withKind = fmt::format("{} · {} B", kind, slot.size);
  if (!kind.empty() && draw::widthOf(fonts().small, withKind) <= room) return withKind;
  return fmt::format("{} B", slot.size);
}

class SlotPainter {
 public:
  SlotPainter(const inspect::SlotReport& slot, const SlotWords& words, const FrameLayout::Slot& place,
              const ScrollArea& scroll, bool isLit)
      : slot_(slot),
        words_(words),
        colour_(colourOf(slot.role)),
        isLit_(isLit),
        bar_(scroll.origin() + ImVec2{barLeft(), place.bar.top},
             scroll.origin() + ImVec2{barRight(), place.bar.bottom}),
        row_(scroll.origin() + ImVec2{rowsLeft(), place.row.top},
             {scroll.view().Max.x - px(6), scroll.origin().y + place.row.bottom - px(2)}) {}

  const ImRect& bar() const { return bar_; }
  const ImRect& row() const { return row_; }

  void paintBar() const {
    const float bottom = std::max(bar_.Max.y - px(2), bar_.Min.y + px(1));
    const ImVec2 ribbon[] = {{bar_.Max.x, bar_.Min.y}, row_.Min, row_.GetBL(), {bar_.Max.x, bottom}};
    draw::polygon(ribbon, tint());
    draw::fill({bar_.Min, {bar_.Max.x, bottom}}, withAlpha(colour_, slot_.role == SlotRole::Padding ? 0.4f : 0.9f));

    const float perByte = bar_.GetHeight() / static_cast<float>(slot_.size);
    // The cuts between a vector's lanes go right through.
    const std::optional<Kind> kind = slot_.kind;
    const uint32_t laneSize = kind && vectorLength(*kind) > 1 ? spillway::sizeOf(infoOf(*kind).scalar) : slot_.size;
    for (uint32_t byte = laneSize; perByte * static_cast<float>(laneSize) >= px(3) && byte < slot_.size;
         byte += laneSize) {
      const float y = std::round(bar_.Min.y + perByte * static_cast<float>(byte)) - px(1);
      draw::fill({bar_.Min.x, y, bar_.Max.x, y + px(1)}, palette().panel);
    }
    for (uint32_t byte = 1; perByte >= px(3) && byte < slot_.size; ++byte) {
      const float y = std::round(bar_.Min.y + perByte * static_cast<float>(byte)) - px(1);
      draw::fill({bar_.Min.x, y, bar_.Max.x, y + px(1)}, withAlpha(palette().panel, 0.55f));
    }
  }

  void paintRow(const FrameLayout& layout, float reasonWidth) const {
    draw::fill(row_, tint(), px(4), ImDrawFlags_RoundCornersRight);
    if (isLit_) draw::outline(row_, colour_, px(3));
    const float left = row_.Min.x + px(8);
    const float right = row_.Max.x - px(6);
    paintHeadline({left, row_.Min.y + layout.padding + px(12)}, right);

    const draw::Pen pen{fonts().small, palette().muted};
    const float top = row_.Min.y + layout.padding + px(22);
    if (layout.reasonsAreWhole) {
      draw::paragraph(pen, {left, top}, reasonWidth, words_.reasons);
    } else {
      draw::textWithin(pen, {left, top - draw::topOfLine(pen.font, 0)}, right, words_.firstReason);
    }
  }

 private:
  ImU32 tint() const { return withAlpha(colour_, isLit_ ? 0.24f : 0.09f); }

  void paintHeadline(ImVec2 at, float right) const {
    const float addressEnd = draw::text({fonts().smallCode, palette().muted}, at, words_.address);
    at.x = std::max(addressEnd, at.x + 6 * draw::cellWidth(fonts().smallCode)) + px(8);
    const float wanted = draw::widthOf(fonts().code, words_.owners) + draw::widthOf(fonts().text, words_.role);
    const std::string size = sizeOf(slot_, words_.kind, right - at.x - wanted - px(14));
    right = draw::textBefore({fonts().small, palette().faint}, {right, at.y}, size) - px(6);
    if (!words_.owners.empty())
      at.x = draw::textWithin({fonts().code, palette().text}, at, right, words_.owners) + px(7);
    draw::textWithin({fonts().text, colour_}, at, right, words_.role);
  }

  const inspect::SlotReport& slot_;
  const SlotWords& words_;
  ImU32 colour_;
  bool isLit_;
  ImRect bar_;
  ImRect row_;
};

void paintRule(const ScrollArea& scroll, float top, std::string_view words) {
  const float y = scroll.origin().y + top + ruleHeight() / 2 - px(1);
  const float end = draw::text({fonts().small, palette().faint}, {scroll.origin().x + textLeft(), y}, words);
  draw::fill({end + px(8), y, std::max(end + px(8), scroll.view().Max.x - px(6)), y + px(1)}, palette().border);
}

void paintMap(Workspace& workspace, std::span<const SlotWords> allWords, const FrameLayout& layout,
              const ScrollArea& scroll, float panelWidth) {
  const FunctionId function = workspace.attention().function();
  const inspect::FrameReport& frame = workspace.document().listing()[function].frame;
  for (uint32_t index = 0; index < slotCount(frame); ++index) {
    const inspect::SlotReport& slot = slotAt(frame, index);
    const bool isLit = workspace.attention().lit().hasSlot(function, index);
    const SlotWords& words = allWords[index];
    const SlotPainter painter(slot, words, layout.slots[index], scroll, isLit);
    if (!scroll.view().Overlaps(painter.bar()) && !scroll.view().Overlaps(painter.row())) continue;
    painter.paintBar();
    painter.paintRow(layout, textWidth(panelWidth));
    if (workspace.attention().lit().hasReference(function, index)) {
      draw::markReference(painter.row());
      landmarks::add(fmt::format("reference:slot:{}", slot.offset), painter.row());
    }
    landmarks::add(fmt::format("slot:{}", slot.offset), painter.row(), isLit);
    landmarks::add(fmt::format("bytes:{}", slot.offset), painter.bar());

    if (!scroll.isPointedAt(painter.row()) && !scroll.isPointedAt(painter.bar())) continue;
    workspace.attention().hover(Subject{Subject::Is::Slot, function, index});
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) workspace.select(*workspace.attention().hovered());
    if (layout.reasonsAreWhole && !words.hasSeveralOwners) continue;
    tooltip(fmt::format("{}: {} {}", words.address, words.role, words.owners), words.reasons);
  }
  if (!frame.incoming.empty()) paintRule(scroll, layout.slots[frame.slots.size()].row.bottom, "↑ the caller's frame");
  paintRule(scroll, layout.bottom, "↑ rsp points here");
}

// Takes the room for the sum off the bottom of `body`.
void paintSum(const inspect::FrameReport& frame, ImRect& body) {
  // No-break spaces keep each term on one line.
  const std::string sum = render::sumOf(frame, "\u00a0");
  const float width = body.GetWidth() - px(24);
  ImRect footer = body;
  footer.Min.y = body.Max.y =
      std::max(body.Min.y, body.Max.y - draw::wrappedHeight(fonts().small, sum, width) - px(14));
  draw::fill(footer, palette().header, px(7), ImDrawFlags_RoundCornersBottom);
  draw::paragraph({fonts().small, palette().text}, footer.Min + px(12, 7), width, sum);
  landmarks::add("sum", footer);
}

void drawSvgButton(Workspace& workspace, const inspect::FunctionReport& function, Panel& panel) {
  panel.placeInHeader(buttonWidth("SVG"));
  if (button("svg", "SVG"))
    workspace.host().download({function.name + "-frame.svg", "image/svg+xml", render::frameSvg({&function, 1})});
  itemTooltip("Save this map as a picture, for a slide");
}

}  // namespace

void FramePanel::draw(Workspace& workspace, Panel& panel) {
  const Attention& attention = workspace.attention();
  if (workspace.document().listing().empty()) return panel.explainEmptiness("A function's stack frame is drawn here.");

  const Dimmed dimmed(workspace.document().hasErrors());
  const inspect::FunctionReport& function = workspace.document().listing()[attention.function()];
  const FunctionKey key{workspace.document().listed(), attention.function()};
  if (std::exchange(key_, key) != key) words_ = wordsForSlots(function.frame);
  drawSvgButton(workspace, function, panel);
  panel.caption(function.name, counted(function.frame.totalFrameSize, "byte"));
  ImRect body = panel.body();
  paintSum(function.frame, body);

  const FrameLayout layout = layOut(function.frame, words_, body.GetSize());
  const bool isNewlyLit = std::exchange(seenAttention_, attention.revision()) != attention.revision();
  const Relatives& lit = attention.lit();
  std::optional<ImRect> reveal;
  const std::set<uint32_t>& slots = lit.slots.empty() ? lit.referenceSlots : lit.slots;
  if (isNewlyLit && lit.function == attention.function() && !slots.empty() &&
      !panel.area().Contains(ImGui::GetMousePos())) {
    reveal = ImRect{0, layout.slots[*slots.rbegin()].row.top, 0, layout.slots[*slots.begin()].row.bottom};
  }
  const ScrollArea scroll("slots", body, {0, layout.bottom + ruleHeight()}, reveal);
  paintMap(workspace, words_, layout, scroll, body.GetWidth());
}

std::unique_ptr<View> viewOf(FrameFeature&) { return std::make_unique<FramePanel>(); }

}  // namespace spillway::web
