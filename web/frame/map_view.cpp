#include "web/frame/map_view.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "web/parts/code_marks.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"

namespace spillway::web {
namespace {

class SlotPainter {
 public:
  SlotPainter(FrameFeature& feature, uint32_t index, const MapLayout& layout, const ScrollArea& scroll)
      : workspace_(feature.workspace()),
        subject_{Subject::Is::Slot, feature.functionId(), index},
        slot_(slotAt(feature.function().frame, index)),
        words_(feature.words()[index]),
        layout_(layout),
        scroll_(scroll),
        colour_(colourOf(slot_.role)),
        isLit_(workspace_.attention().lit().hasSlot(subject_.function, index)) {
    const MapLayout::Extent bar = layout.slots[index].bar;
    const MapLayout::Extent row = layout.slots[index].row;
    const ImVec2 origin = scroll.origin();
    bar_ = {origin + ImVec2{MapLayout::barLeft(), bar.top}, origin + ImVec2{MapLayout::barRight(), bar.bottom}};
    row_ = {origin + ImVec2{MapLayout::rowsLeft(), row.top},
            {scroll.view().Max.x - px(6), origin.y + row.bottom - px(2)}};
  }

  void paint() const {
    if (!scroll_.view().Overlaps(bar_) && !scroll_.view().Overlaps(row_)) return;
    paintBar();
    paintRow();
    if (workspace_.attention().lit().hasReference(subject_.function, subject_.index)) {
      draw::markReference(row_);
      landmarks::add(fmt::format("reference:slot:{}", slot_.offset), row_);
    }
    landmarks::add(fmt::format("slot:{}", slot_.offset), row_, isLit_);
    landmarks::add(fmt::format("bytes:{}", slot_.offset), bar_);
    const bool isPointedAt =
        standFor(subject_, row_, scroll_, workspace_) || standFor(subject_, bar_, scroll_, workspace_);
    if (isPointedAt && !isReasonWhole())
      tooltips::ask(row_, fmt::format("{}: {} {}", words_.address, words_.role, words_.owners), words_.reasons);
  }

 private:
  bool isReasonWhole() const { return layout_.slots[subject_.index].isReasonWhole; }
  ImU32 tint() const { return withAlpha(colour_, isLit_ ? 0.24f : 0.09f); }

  void paintBar() const {
    const float bottom = std::max(bar_.Max.y - px(2), bar_.Min.y + px(1));
    const ImVec2 ribbon[] = {bar_.GetTR(), row_.Min, row_.GetBL(), {bar_.Max.x, bottom}};
    draw::polygon(ribbon, tint());
    draw::fill({bar_.Min, {bar_.Max.x, bottom}}, withAlpha(colour_, slot_.role == SlotRole::Padding ? 0.4f : 0.9f));
    paintCuts(1, withAlpha(palette().panel, 0.55f));
    // Those between a vector's lanes go right through.
    if (slot_.kind && vectorLength(*slot_.kind) > 1) paintCuts(sizeOf(infoOf(*slot_.kind).scalar), palette().panel);
  }

  void paintCuts(uint32_t bytesApart, ImU32 colour) const {
    const float perByte = bar_.GetHeight() / static_cast<float>(slot_.size);
    if (perByte * static_cast<float>(bytesApart) < px(3)) return;
    for (uint32_t byte = bytesApart; byte < slot_.size; byte += bytesApart) {
      const float y = std::round(bar_.Min.y + perByte * static_cast<float>(byte)) - px(1);
      draw::fill({bar_.Min.x, y, bar_.Max.x, y + px(1)}, colour);
    }
  }

  void paintRow() const {
    draw::fill(row_, tint(), px(4), ImDrawFlags_RoundCornersRight);
    if (isLit_) draw::outline(row_, colour_, px(3));
    const ImVec2 corner = row_.Min + ImVec2{px(8), layout_.padding};
    const float right = row_.Max.x - px(6);
    paintHeadline(corner + px(0, 12), right);
    const std::string reasons =
        isReasonWhole() ? words_.reasons : draw::abridged(fonts().small, words_.firstReason, layout_.textWidth - 1);
    draw::paragraph({fonts().small, palette().muted}, corner + px(0, 22), layout_.textWidth, reasons);
  }

  // The kind is the first to go where room is short.
  void paintHeadline(ImVec2 at, float right) const {
    const float addressEnd = draw::text({fonts().smallCode, palette().muted}, at, words_.address);
    at.x = std::max(addressEnd, at.x + draw::widthOfCells(fonts().smallCode, 6)) + px(8);
    const float wanted = draw::widthOf(fonts().code, words_.owners) + draw::widthOf(fonts().text, words_.role) +
                         draw::widthOf(fonts().small, words_.kindAndSize) + px(14);
    const std::string& size = at.x + wanted <= right ? words_.kindAndSize : words_.size;
    right = draw::textBefore({fonts().small, palette().faint}, {right, at.y}, size) - px(6);
    if (!words_.owners.empty())
      at.x = draw::textWithin({fonts().code, palette().text}, at, right, words_.owners) + px(7);
    draw::textWithin({fonts().text, colour_}, at, right, words_.role);
  }

  Workspace& workspace_;
  Subject subject_;
  const inspect::SlotReport& slot_;
  const SlotWords& words_;
  const MapLayout& layout_;
  const ScrollArea& scroll_;
  ImU32 colour_;
  bool isLit_;
  ImRect bar_;
  ImRect row_;
};

void paintRule(const ScrollArea& scroll, float top, std::string_view words) {
  const ImVec2 at = scroll.origin() + ImVec2{MapLayout::textLeft(), top + MapLayout::ruleHeight() / 2 - px(1)};
  const float left = draw::text({fonts().small, palette().faint}, at, words) + px(8);
  draw::fill({left, at.y, std::max(left, scroll.view().Max.x - px(6)), at.y + px(1)}, palette().border);
}

}  // namespace

void drawFrameMap(FrameFeature& feature, const MapLayout& layout, const ScrollArea& scroll) {
  const inspect::FrameReport& frame = feature.function().frame;
  for (uint32_t index = 0; index < slotCount(frame); ++index) SlotPainter(feature, index, layout, scroll).paint();
  if (!frame.incoming.empty()) paintRule(scroll, layout.slots[frame.slots.size()].row.bottom, "↑ the caller's frame");
  paintRule(scroll, layout.bottom, "↑ rsp points here");
}

}  // namespace spillway::web
