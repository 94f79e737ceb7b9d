#include "web/heap/objects_view.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/inspect/run/runtime_events.h"
#include "core/render/values.h"
#include "web/document/words.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

void paintEllipsis(ImVec2 at) { draw::text({fonts().small, palette().muted}, at, "…"); }

ImVec2 secondLineOf(const ImRect& box) { return {box.Min.x + px(6), box.Max.y - px(11)}; }

ImU32 colourOfField(const inspect::HeapField& field) {
  const bool isOfBody = field.is == inspect::HeapField::Is::Field || field.is == inspect::HeapField::Is::Element;
  return isOfBody ? palette().blue : palette().violet;
}

}  // namespace

HeapGrid::HeapGrid(float width) : isNarrow(width < px(760)), rowHeight(px(isNarrow ? 43 : 23)) {}

float HeapGrid::topOf(size_t row) const { return px(2) + rowHeight * static_cast<float>(row); }

HeapPainter::HeapPainter(Workspace& workspace, const HeapGrid& grid, const ScrollArea& scroll)
    : workspace_(workspace),
      session_(*workspace.run().paused()),
      state_(session_.state()),
      heap_(session_.heap()),
      grid_(grid),
      scroll_(scroll),
      lit_(workspace.litVariable()),
      rootsRight_(scroll.view().Min.x + px(grid.isNarrow ? 78 : 146)),
      left_(rootsRight_ + px(grid.isNarrow ? 24 : 38)),
      right_(scroll.view().Max.x - px(grid.isNarrow ? 26 : 44)),
      hasCollected_(inspect::justCollected(session_.debugger()).has_value()) {}

float HeapPainter::middleOf(size_t row) const { return scroll_.origin().y + grid_.topOf(row) + px(11); }

ImRect HeapPainter::boxOf(size_t row) const {
  const float top = middleOf(row) - px(10);
  return {left_, top, right_, top + grid_.rowHeight - px(2)};
}

void HeapPainter::paintRoot(const PlacedRoot& placed) const {
  const inspect::Root& root = *placed.root;
  const ImRect box{scroll_.view().Min.x + px(10), boxOf(placed.row).Min.y, rootsRight_, boxOf(placed.row).Max.y};
  const float y = middleOf(placed.row);
  const std::string place = render::placeOf(state_, root);
  const std::vector<std::string> names =
      root.owners.empty() ? std::vector<std::string>{""} : render::namesOf(root.owners);
  draw::fill(box, withAlpha(palette().green, 0.14f), px(3));
  if (lit_ && lit_->isAmong(root.owners)) draw::markOwned(box);
  const float placeStart = draw::textBefore({fonts().smallCode, palette().muted}, box.Max - px(6, 11), place);
  draw::textWithin({fonts().code, palette().text}, {box.Min.x + px(6), y},
                   (grid_.isNarrow ? box.Max.x : placeStart) - px(4), fmt::format("{}", fmt::join(names, ", ")));
  draw::arrow({rootsRight_, y}, px(18), {left_, middleOf(placed.targetRow)}, -px(22), palette().green);
  for (const std::string& name : names) {
    landmarks::add(fmt::format("root:{}={}", name, render::heapAddressText(state_, root.target)), box);
    landmarks::add(fmt::format("root:{}:{}", name, place), box);
  }
  if (!scroll_.isPointedAt(box)) return;
  if (!root.owners.empty()) workspace_.attention().hover(subjectOf(state_, root.owners.back()));
  tooltip(fmt::format("A root in {}: {}", place, ownerOfRoot(state_, root)),
          "The collector keeps what it points at, and writes the new address here.");
}

void HeapPainter::paintEntry(size_t row) const {
  const inspect::HeapEntry& entry = heap_.entries[row];
  const ImRect box = boxOf(row);
  draw::fill(box, palette().header, px(3));
  ImVec2 at{box.Min.x + px(6), middleOf(row)};
  at.x = paintAddress(entry, box, at) + px(8);
  if (entry.is == inspect::HeapEntry::Is::Object) return paintObject(entry, box, at);
  if (grid_.isNarrow) at = secondLineOf(box);
  draw::textWithin({fonts().small, palette().muted}, at, box.Max.x - px(4), wordsForGap(entry));
}

// Where there is room, all addresses take that of the longest, so that the fields line up.
float HeapPainter::paintAddress(const inspect::HeapEntry& entry, const ImRect& box, ImVec2 at) const {
  const std::string address = render::heapAddressText(state_, entry.address);
  float end = at.x;
  if (entry.movedFrom) {
    const std::string old = render::heapAddressText(state_, *entry.movedFrom);
    end = draw::text({fonts().smallCode, palette().orange}, at, old + " → ");
    landmarks::add(fmt::format("moved:{}={}", old, address), box);
  }
  end = draw::text({fonts().smallCode, palette().text}, {end, at.y}, address);
  if (grid_.isNarrow) return end;
  const uint64_t highest = hasCollected_ ? heap_.limit + (heap_.limit - heap_.start) : heap_.top;
  const float width = draw::widthOf(fonts().smallCode, render::heapAddressText(state_, highest));
  return at.x + (hasCollected_ ? 2 * width + px(18) : width);
}

void HeapPainter::paintObject(const inspect::HeapEntry& entry, const ImRect& box, ImVec2 at) const {
  float right = box.Max.x - px(4);
  if (!grid_.isNarrow)
    right = draw::textBefore({fonts().small, palette().faint}, {right - px(2), at.y}, bytesText(entry.size)) - px(6);
  // Two addresses leave a narrow line room for the class, but not for the mark word before it.
  const size_t skipped = grid_.isNarrow && entry.movedFrom ? 1 : 0;
  std::optional<float> end = paintFields(entry, std::span(entry.header).subspan(skipped), at, right);
  if (grid_.isNarrow) {
    at = secondLineOf(box);
    end = at.x;
  }
  if (end) end = paintFields(entry, entry.fields, {*end, at.y}, right);
  if (end && entry.hasMoreFields) paintEllipsis({*end, at.y});

  const std::string address = render::heapAddressText(state_, entry.address);
  landmarks::add(fmt::format("object:{}={}", address, render::nameOf(state_.program(), entry.object)), box);
  if (!scroll_.isPointedAt(box)) return;
  const Help help = helpOnObject(state_, entry);
  tooltip(help.heading, help.text);
}

// It gives none if they are cut short.
std::optional<float> HeapPainter::paintFields(const inspect::HeapEntry& entry,
                                              std::span<const inspect::HeapField> fields, ImVec2 at,
                                              float right) const {
  for (const inspect::HeapField& field : fields) {
    const std::string name = render::nameOf(state_.program(), entry.object, field);
    const std::string value = render::textOf(state_, field);
    const float width = draw::widthOf(fonts().small, name) + draw::widthOf(fonts().smallCode, value) + px(15);
    if (at.x + width > right - px(12)) {
      paintEllipsis(at);
      return std::nullopt;
    }
    const ImRect box{at - px(0, 8), at + ImVec2{width, px(9)}};
    draw::fill(box, withAlpha(colourOfField(field), 0.14f), px(3));
    if (!hasCollected_ && session_.now().hasJustWritten({field.address, sizeOf(field.type)})) draw::markWritten(box);
    const float nameEnd = draw::text({fonts().small, colourOfField(field)}, at + px(5, 0), name);
    draw::text({fonts().smallCode, palette().text}, {nameEnd + px(5), at.y}, value);
    landmarks::add(fmt::format("object:{}:{}={}", render::heapAddressText(state_, entry.address), name, value), box);
    at.x += width + px(2);
  }
  return at.x;
}

// An arc reaches further out the longer it is, so that arcs within arcs stay apart.
void HeapPainter::paintLinks(size_t row) const {
  for (const inspect::HeapField& field : heap_.entries[row].fields) {
    const std::optional<size_t> target = heap_.find(field.target());
    if (!target) continue;
    const bool isLit = scroll_.isPointedAt(boxOf(row)) || scroll_.isPointedAt(boxOf(*target));
    const float furthest = scroll_.view().Max.x - right_ + px(6);
    const float reach = std::min(px(16) + std::abs(middleOf(row) - middleOf(*target)) / 4, furthest);
    draw::arrow({right_, boxOf(row).Max.y - px(7)}, reach, {right_, middleOf(*target) - px(4)}, reach,
                isLit ? palette().text : palette().teal);
  }
}

}  // namespace spillway::web
