#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/ir/literal.h"
#include "web/memory/memory_feature.h"
#include "web/parts/scroll_cue.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

using inspect::Region;

ImU32 colourOfRegion(const Region& region) {
  if (region.is == Region::Is::FreedBlock) return palette().red;
  if (region.is == Region::Is::ReturnAddress) return palette().violet;
  if (region.is == Region::Is::Slot) return palette().blue;
  return region.is == Region::Is::Block ? palette().teal : palette().orange;
}

float memoryRowHeight() { return px(20); }

/// Draws the variables at the left, the regions in the middle, and the pointers between those at the right.
class MemoryPainter {
 public:
  MemoryPainter(MemoryFeature& feature, const ScrollArea& scroll)
      : session_(*feature.workspace().run().paused()),
        rows_(feature.rows()),
        words_(feature.words()),
        scroll_(scroll),
        variablesRight_(scroll.view().Min.x + std::clamp(scroll.view().GetWidth() * 0.24f, px(64), px(210))),
        left_(variablesRight_ + px(scroll.view().GetWidth() < px(500) ? 18 : 40)),
        right_(std::min(scroll.view().Max.x - px(28), left_ + px(560))) {}

  const std::optional<MemoryRow>& clicked() const { return clicked_; }

  void paintRow(size_t index) {
    const MemoryRow& row = rows_.all()[index];
    if (row.is == MemoryRow::Is::Heading) return paintHeading(rows_.regionOf(row), boxOf(index));
    const ImRect box = boxOf(index);
    const Region& region = rows_.regionOf(row);
    draw::fill(box, withAlpha(colourOfRegion(region), 0.07f));
    draw::textBefore({fonts().smallCode, palette().faint}, {box.Min.x + px(36), box.GetCenter().y},
                     words_.offsetOf(row));
    const ImVec2 at = {box.Min.x + px(44), box.GetCenter().y};
    if (row.is == MemoryRow::Is::Gap) {
      draw::text({fonts().small, palette().muted}, at, MemoryWords::wordsForGap(row) + "…");
    } else {
      paintBytes(row, at, box.Max.x - px(4));
    }
    landmarks::add(fmt::format("memory:{}{}", words_.nameOf(region), words_.offsetOf(row)), box);
    if (scroll_.isPointedAt(box)) offer(row, box);
  }

  void paintLink(size_t index) const {
    const std::optional<uint64_t>& address = rows_.all()[index].heldAddress;
    const std::optional<size_t> target = address ? rows_.rowOf(*address) : std::nullopt;
    if (!target) return;
    const bool isLit = scroll_.isPointedAt(boxOf(index)) || scroll_.isPointedAt(boxOf(*target));
    const float furthest = scroll_.view().Max.x - right_ + px(6);
    const float reach = std::min(px(16) + std::abs(middleOf(index) - middleOf(*target)) / 4, furthest);
    draw::arrow({right_, middleOf(index) + px(3)}, reach, {right_, middleOf(*target) - px(3)}, reach,
                isLit ? palette().text : inkFor(*address, palette().teal));
  }

  // They stay in view while the rows scroll, since each step may change one.
  void paintVariable(size_t index) const {
    const inspect::PointerVariable& pointer = rows_.map().pointers()[index];
    const float top = scroll_.view().Min.y + px(4) + (memoryRowHeight() + px(3)) * static_cast<float>(index);
    const ImRect box{scroll_.view().Min.x + px(8), top, variablesRight_, top + memoryRowHeight()};
    const std::string name = words_.nameOf(pointer);
    const std::string target = words_.targetOf(pointer.address());
    const ImU32 ink = inkFor(pointer.address(), palette().green);
    const float y = box.GetCenter().y;
    draw::fill(box, withAlpha(ink, 0.14f), px(3));
    const float end = draw::textWithin({fonts().code, palette().text}, {box.Min.x + px(6), y}, box.Max.x - px(4), name);
    if (end + draw::widthOf(fonts().small, target) + px(14) < box.Max.x)
      draw::textBefore({fonts().small, palette().muted}, {box.Max.x - px(6), y}, target);
    if (const std::optional<size_t> row = rows_.rowOf(pointer.address())) {
      const float bend = (left_ - variablesRight_) / 2;
      draw::arrow({variablesRight_, y}, bend, {left_, middleOf(*row)}, -bend,
                  scroll_.isPointedAt(box) ? palette().text : ink);
    }
    landmarks::add(fmt::format("pointer:{}={}", name, target), box);
    if (scroll_.isPointedAt(box))
      tooltip(fmt::format("{} points at {}", name, target), literalText(pointer.address(), Type::Ptr));
  }

 private:
  ImRect boxOf(size_t row) const {
    const float top = scroll_.origin().y + memoryRowHeight() * static_cast<float>(row);
    return {left_, top, right_, top + memoryRowHeight()};
  }
  float middleOf(size_t row) const { return boxOf(row).GetCenter().y; }

  /// Red for a pointer that dangles.
  ImU32 inkFor(uint64_t address, ImU32 usual) const {
    const inspect::Pointee pointee = rows_.map().pointeeOf(address);
    const bool isFreed = pointee.hasRegion() && rows_.map().regions()[pointee.region].is == Region::Is::FreedBlock;
    return isFreed || pointee.is == inspect::Pointee::Is::DeadStack ? palette().red : usual;
  }

  void paintHeading(const Region& region, ImRect box) const {
    box.Min.y += px(3);
    const float y = box.GetCenter().y;
    const std::string name = words_.nameOf(region);
    draw::fill(box, withAlpha(colourOfRegion(region), 0.22f), px(3), ImDrawFlags_RoundCornersTop);
    const float end =
        draw::textWithin({fonts().smallCode, palette().text}, {box.Min.x + px(6), y}, box.Max.x - px(4), name);
    draw::textWithin({fonts().small, palette().muted}, {end + px(8), y}, box.Max.x - px(4), words_.accountOf(region));
    landmarks::add(fmt::format("{}:{}", region.is == Region::Is::FreedBlock ? "freed" : "region", name), box);
  }

  void paintBytes(const MemoryRow& row, ImVec2 at, float right) const {
    ImFont* const font = fonts().smallCode;
    const bool isFreed = rows_.regionOf(row).is == Region::Is::FreedBlock;
    const float pitch = draw::widthOfCells(font, 2) + px(5);
    const std::vector<std::string> bytes = words_.bytesOf(row);
    for (size_t i = 0; i < bytes.size(); ++i) {
      const float x = at.x + pitch * static_cast<float>(i);
      if (session_.now().hasJustWritten({row.range.address + i, 1}))
        draw::fill({x - px(2), at.y - px(8), x + pitch - px(2), at.y + px(8)}, withAlpha(palette().yellow, 0.25f));
      draw::text({font, isFreed || bytes[i] == "??" ? palette().faint : palette().text}, {x, at.y}, bytes[i]);
    }
    const float start = at.x + pitch * MemoryRow::kWidth + px(6);
    if (right - start > px(24)) draw::textWithin({font, palette().muted}, {start, at.y}, right, words_.meaningOf(row));
  }

  void offer(const MemoryRow& row, const ImRect& box) {
    draw::offerClick(box);
    if (scroll_.isClicked(box)) clicked_ = row;
    if (row.is == MemoryRow::Is::Gap) return;
    const std::string meaning = words_.meaningOf(row);
    tooltip(literalText(row.range.address, Type::Ptr),
            meaning + (meaning.empty() ? "" : "\n") + "Click to go back to the step that wrote this.");
  }

  const DebugSession& session_;
  const MemoryRows& rows_;
  MemoryWords words_;
  const ScrollArea& scroll_;
  float variablesRight_;
  float left_;
  float right_;
  std::optional<MemoryRow> clicked_;
};

class MemoryPanel final : public PanelView {
 public:
  explicit MemoryPanel(MemoryFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (!feature_.whyEmpty().empty()) return panel.explainEmptiness(feature_.whyEmpty());
    const MemoryRows& rows = feature_.rows();
    if (rows.all().empty() && rows.map().pointers().empty()) return panel.explainEmptiness(MemoryFeature::kNothingYet);
    const Dimmed dimmed(workspace.document().hasErrors());
    panel.remark(feature_.blocksText(), palette().muted);
    if (const std::optional<MemoryRow> clicked = drawRows(rows, panel.body(), workspace.run().revision()))
      feature_.act(*clicked);
  }

 private:
  std::optional<MemoryRow> drawRows(const MemoryRows& rows, const ImRect& area, uint64_t revision) {
    const auto topOf = [](size_t row) { return memoryRowHeight() * static_cast<float>(row); };
    const std::optional<size_t> followed = cue_.isDue(revision) ? feature_.rowOfInterest() : std::nullopt;
    std::optional<ImRect> reveal;
    if (followed) reveal = ImRect{0, topOf(*followed - std::min<size_t>(*followed, 1)), 0, topOf(*followed + 1)};

    const size_t count = rows.all().size();
    const ScrollArea scroll("bytes", area, {0, topOf(count) + px(4)}, reveal);
    MemoryPainter painter(feature_, scroll);
    const RowRange visible = scroll.visibleRows(0, memoryRowHeight(), count);
    for (size_t row = visible.first; row < visible.end; ++row) painter.paintRow(row);
    for (size_t row = 0; row < count; ++row) painter.paintLink(row);
    for (size_t index = 0; index < rows.map().pointers().size(); ++index) painter.paintVariable(index);
    return painter.clicked();
  }

  MemoryFeature& feature_;
  ScrollCue cue_;
};

}  // namespace

std::unique_ptr<View> viewOf(MemoryFeature& feature) { return std::make_unique<MemoryPanel>(feature); }

}  // namespace spillway::web
