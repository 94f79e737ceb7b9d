#include "web/heap/heap_panel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/inspect/run/runtime_events.h"
#include "core/render/values.h"
#include "web/document/words.h"
#include "web/heap/heap_feature.h"
#include "web/parts/colours.h"
#include "web/parts/paused_run.h"
#include "web/run/variable_words.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

using inspect::HeapEntry;
using inspect::HeapView;
using render::heapAddressText;

float heapRowHeight() { return px(23); }
float heapRowTop(size_t row) { return px(2) + heapRowHeight() * static_cast<float>(row); }

void paintStretch(const ImRect& box, ImU32 colour, const std::string& words) {
  draw::fill({box.Min, box.Max - px(2, 0)}, withAlpha(colour, 0.22f), px(3));
  draw::textWithin({fonts().small, palette().text}, {box.Min.x + px(7), box.GetCenter().y}, box.Max.x - px(5), words);
}

void paintPointer(ImVec2 at, std::string_view name, const std::string& address) {
  const std::string text = fmt::format("{} {}", name, address);
  draw::fill({at, at + px(2, 34)}, palette().yellow);
  const float end = draw::text({fonts().smallCode, palette().muted}, at + px(6, 27), text);
  landmarks::add(fmt::format("heap:{}={}", name, address), {at, {end, at.y + px(34)}});
}

// The objects and the TLAB are to scale, but for the room that their words need. The rest would dwarf them.
void paintExtent(const inspect::RunState& state, const HeapView& heap, const ImRect& bar) {
  const float least = std::min(px(150), bar.GetWidth() / 3);
  const double share = static_cast<double>(heap.top - heap.start) /
                       static_cast<double>(std::max<uint64_t>(heap.tlabEnd - heap.start, 1));
  const float end = bar.Max.x - least;
  const float top = std::round(bar.Min.x + least + (end - bar.Min.x - 2 * least) * static_cast<float>(share));
  paintStretch({bar.Min, {top, bar.Max.y}}, palette().blue,
               fmt::format("objects: {}", bytesText(heap.top - heap.start)));
  paintStretch({top, bar.Min.y, end, bar.Max.y}, palette().green,
               fmt::format("TLAB: {} free", bytesText(heap.tlabEnd - heap.top)));
  paintStretch({{end, bar.Min.y}, bar.Max}, palette().faint,
               fmt::format("beyond: {}", bytesText(heap.limit - heap.tlabEnd)));
  paintPointer(bar.Min - px(2, 0), "start", heapAddressText(state, heap.start));
  paintPointer({top - px(2), bar.Min.y}, "top", heapAddressText(state, heap.top));
  paintPointer({end - px(2), bar.Min.y}, "end", heapAddressText(state, heap.tlabEnd));
}

/// A root, and the row that it is drawn in: as near to its object's as the others allow.
struct PlacedRoot {
  const inspect::Root* root;
  size_t targetRow;
  size_t row;
};

std::vector<PlacedRoot> placeRoots(const HeapView& heap) {
  std::vector<PlacedRoot> placed;
  for (const inspect::Root& root : heap.roots) {
    if (const std::optional<size_t> row = heap.find(root.target)) placed.push_back({&root, *row, *row});
  }
  std::stable_sort(placed.begin(), placed.end(),
                   [](const PlacedRoot& a, const PlacedRoot& b) { return a.row < b.row; });
  for (size_t i = 1; i < placed.size(); ++i) placed[i].row = std::max(placed[i].row, placed[i - 1].row + 1);
  return placed;
}

class HeapPainter {
 public:
  HeapPainter(Workspace& workspace, const ScrollArea& scroll)
      : workspace_(workspace),
        state_(workspace.run().session()->state()),
        now_(workspace.run().session()->now()),
        heap_(workspace.run().session()->heap()),
        scroll_(scroll),
        lit_(workspace.litVariable()),
        rootsRight_(scroll.view().Min.x + px(146)),
        left_(rootsRight_ + px(38)),
        right_(scroll.view().Max.x - px(44)),
        hasCollected_(inspect::justCollected(workspace.run().session()->debugger()).has_value()) {}

  void paintRoot(const PlacedRoot& placed) const {
    const inspect::Root& root = *placed.root;
    const float y = middleOf(placed.row);
    const ImRect box{scroll_.view().Min.x + px(10), y - px(10), rootsRight_, y + px(10)};
    const std::string place = render::placeOf(state_, root);
    const std::vector<std::string> names =
        root.owners.empty() ? std::vector<std::string>{""} : render::namesOf(root.owners);
    draw::fill(box, withAlpha(palette().green, 0.14f), px(3));
    if (lit_ && lit_->isAmong(root.owners)) draw::markOwned(box);
    const float placeStart = draw::textBefore({fonts().smallCode, palette().muted}, {box.Max.x - px(6), y}, place);
    draw::textWithin({fonts().code, palette().text}, {box.Min.x + px(6), y}, placeStart - px(4),
                     fmt::format("{}", fmt::join(names, ", ")));
    draw::arrow({rootsRight_, y}, px(18), {left_, middleOf(placed.targetRow)}, -px(22), palette().green);
    for (const std::string& name : names) {
      landmarks::add(fmt::format("root:{}={}", name, heapAddressText(state_, root.target)), box);
      landmarks::add(fmt::format("root:{}:{}", name, place), box);
    }
    if (!scroll_.isPointedAt(box)) return;
    if (!root.owners.empty()) workspace_.attention().hover(subjectOf(state_, root.owners.back()));
    const std::string whose =
        root.owners.empty() ? "A value of " + state_.functionOf(root.depth).name : wordsForOwners(state_, root.owners);
    tooltip(fmt::format("{}, in {}", whose, place),
            "A root: the collector keeps what it points at, and writes the new address here.");
  }

  void paintEntry(size_t row) const {
    const HeapEntry& entry = heap_.entries[row];
    const ImRect box = boxOf(row);
    const ImVec2 at{box.Min.x + px(6), box.GetCenter().y};
    const std::string address = heapAddressText(state_, entry.address);
    draw::fill(box, palette().header, px(3));
    float x = at.x;
    if (entry.movedFrom) {
      x = draw::text({fonts().smallCode, palette().orange}, at, heapAddressText(state_, *entry.movedFrom) + " → ");
      landmarks::add(fmt::format("moved:{}={}", heapAddressText(state_, *entry.movedFrom), address), box);
    }
    draw::text({fonts().smallCode, palette().text}, {x, at.y}, address);
    x = at.x + addressWidth() * (hasCollected_ ? 2 : 1) + px(hasCollected_ ? 26 : 8);
    if (entry.is != HeapEntry::Is::Object) return paintGap(entry, {x, at.y});

    const float end =
        draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(6), at.y}, bytesText(entry.size)) - px(6);
    paintFields(entry, {x, at.y}, end);
    landmarks::add(fmt::format("object:{}={}", address, render::nameOf(state_.program(), entry.object)), box);
    if (scroll_.isPointedAt(box)) explain(entry);
  }

  // An arc reaches further out the longer it is, so that arcs within arcs stay apart.
  void paintLinks(size_t row) const {
    for (const inspect::HeapField& field : heap_.entries[row].fields) {
      const std::optional<size_t> target = heap_.find(field.target());
      if (!target) continue;
      const bool isLit = scroll_.isPointedAt(boxOf(row)) || scroll_.isPointedAt(boxOf(*target));
      const float reach = std::min(px(16) + std::abs(middleOf(row) - middleOf(*target)) / 4, px(50));
      draw::arrow({right_, middleOf(row) + px(4)}, reach, {right_, middleOf(*target) - px(4)}, reach,
                  isLit ? palette().text : palette().teal);
    }
  }

 private:
  float middleOf(size_t row) const { return scroll_.origin().y + heapRowTop(row) + std::floor(heapRowHeight() / 2); }
  ImRect boxOf(size_t row) const { return {left_, middleOf(row) - px(10), right_, middleOf(row) + px(11)}; }

  std::string nameIn(const HeapEntry& entry, const inspect::HeapField& field) const {
    return render::nameOf(state_.program(), entry.object, field);
  }

  float addressWidth() const {
    const uint64_t highest = hasCollected_ ? heap_.limit + (heap_.limit - heap_.start) : heap_.top;
    return draw::widthOf(fonts().smallCode, heapAddressText(state_, highest));
  }

  static void paintGap(const HeapEntry& entry, ImVec2 at) {
    const std::string_view what =
        entry.is == HeapEntry::Is::Omitted ? "of further objects" : "taken from the TLAB, with no header yet";
    draw::text({fonts().small, palette().muted}, at, fmt::format("{} {}", bytesText(entry.size), what));
  }

  void paintFields(const HeapEntry& entry, ImVec2 at, float right) const {
    for (const auto& [fields, colour] :
         {std::pair(&entry.header, palette().violet), std::pair(&entry.fields, palette().blue)}) {
      for (const inspect::HeapField& field : *fields) {
        const float width = draw::widthOf(fonts().small, nameIn(entry, field)) +
                            draw::widthOf(fonts().smallCode, render::textOf(state_, field)) + px(15);
        if (at.x + width > right - px(12)) {
          draw::text({fonts().small, palette().muted}, at, "…");
          return;
        }
        paintField(entry, field, {at - px(0, 8), at + ImVec2{width, px(9)}}, colour);
        at.x += width + px(2);
      }
    }
    if (entry.hasMoreFields) draw::text({fonts().small, palette().muted}, at, "…");
  }

  void paintField(const HeapEntry& entry, const inspect::HeapField& field, const ImRect& box, ImU32 colour) const {
    const float y = box.GetCenter().y;
    draw::fill(box, withAlpha(colour, 0.14f), px(3));
    if (!hasCollected_ && now_.hasJustWritten({field.address, sizeOf(field.type)})) draw::markWritten(box);
    const std::string name = nameIn(entry, field);
    const std::string value = render::textOf(state_, field);
    const float nameEnd = draw::text({fonts().small, colour}, {box.Min.x + px(5), y}, name);
    draw::text({fonts().smallCode, palette().text}, {nameEnd + px(5), y}, value);
    landmarks::add(fmt::format("object:{}:{}={}", heapAddressText(state_, entry.address), name, value), box);
  }

  void explain(const HeapEntry& entry) const {
    std::string text;
    for (const auto* fields : {&entry.header, &entry.fields}) {
      for (const inspect::HeapField& field : *fields)
        text += fmt::format("+{}  {} = {}\n", field.offset, nameIn(entry, field), render::textOf(state_, field));
    }
    tooltip(fmt::format("{} at {:#x}", render::nameOf(state_.program(), entry.object), entry.address),
            text + "The mark word counts how often its monitor is held.");
  }

  Workspace& workspace_;
  const inspect::RunState& state_;
  const stepper::Machine& now_;
  const HeapView& heap_;
  const ScrollArea& scroll_;
  std::optional<RunVariable> lit_;
  float rootsRight_;
  float left_;
  float right_;
  bool hasCollected_;
};

/// What the last step wrote, or else what the innermost root points at.
std::optional<size_t> rowOfInterest(const DebugSession& session) {
  const HeapView& heap = session.heap();
  for (size_t row = 0; row < heap.entries.size(); ++row) {
    if (session.now().hasJustWritten({heap.entries[row].address, heap.entries[row].size})) return row;
  }
  return heap.roots.empty() ? std::nullopt : heap.find(heap.roots.front().target);
}

}  // namespace

void HeapPanel::draw(Workspace& workspace, Panel& panel) {
  const DebugSession* session =
      pausedRunFor(panel, workspace, "Step through a call to see the objects that it allocates.");
  if (!session) return;
  if (!session->now().memory().image().metadata.usesHeap)
    return panel.explainEmptiness("This program allocates nothing, so it has no heap.");

  const Dimmed dimmed(workspace.document().hasErrors());
  const HeapView& heap = session->heap();
  panel.remark(counted(session->now().vm().heap().collections(), "collection") + " so far", palette().muted);
  ImRect body = panel.body();
  paintExtent(session->state(), heap, {body.Min + px(12, 7), {body.Max.x - px(8), body.Min.y + px(25)}});
  body.Min.y += px(45);

  // A scroll area learns its size a frame late.
  if (std::exchange(seenStep_, session->now().steps()) != session->now().steps()) framesToFollow_ = 2;
  std::optional<ImRect> reveal;
  if (framesToFollow_ > 0) {
    --framesToFollow_;
    if (const std::optional<size_t> row = rowOfInterest(*session))
      reveal = ImRect{0, heapRowTop(*row), 0, heapRowTop(*row + 1)};
  }

  const std::vector<PlacedRoot> roots = placeRoots(heap);
  const size_t rowCount = std::max(heap.entries.size(), roots.empty() ? 0 : roots.back().row + 1);
  const ScrollArea scroll("objects", body, {0, heapRowTop(rowCount) + px(2)}, reveal);
  if (heap.entries.empty())
    draw::text({fonts().text, palette().faint}, scroll.origin() + px(12, 14), "There are no objects at this step.");
  const HeapPainter painter(workspace, scroll);
  const RowRange rows = scroll.visibleRows(heapRowTop(0), heapRowHeight(), heap.entries.size());
  for (size_t row = rows.first; row < rows.end; ++row) painter.paintEntry(row);
  for (size_t row = 0; row < heap.entries.size(); ++row) painter.paintLinks(row);
  for (const PlacedRoot& root : roots) painter.paintRoot(root);
}

std::unique_ptr<View> viewOf(HeapFeature&) { return std::make_unique<HeapPanel>(); }

}  // namespace spillway::web
