#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/render/values.h"
#include "web/document/words.h"
#include "web/heap/heap_feature.h"
#include "web/heap/objects_view.h"
#include "web/parts/scroll_cue.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

/// `rest` follows the words if there is room for it.
void paintStretch(const ImRect& box, ImU32 colour, std::string words, std::string_view rest = {}) {
  draw::fill({box.Min, box.Max - px(2, 0)}, withAlpha(colour, 0.22f), px(3));
  if (draw::widthOf(fonts().small, words) + draw::widthOf(fonts().small, rest) <= box.GetWidth() - px(12))
    words += rest;
  draw::textWithin({fonts().small, palette().text}, {box.Min.x + px(7), box.GetCenter().y}, box.Max.x - px(5), words);
}

void paintPointer(ImVec2 at, std::string_view name, const std::string& address) {
  draw::fill({at, at + px(2, 34)}, palette().yellow);
  const float end =
      draw::text({fonts().smallCode, palette().muted}, at + px(6, 27), fmt::format("{} {}", name, address));
  landmarks::add(fmt::format("heap:{}={}", name, address), {at, {end, at.y + px(34)}});
}

// The objects and the TLAB are to scale, but for the room that their words need. The rest would dwarf them.
void paintExtent(const inspect::RunState& state, const inspect::HeapView& heap, const ImRect& bar) {
  const float least = std::min(px(150), bar.GetWidth() / 3);
  const double share = static_cast<double>(heap.top - heap.start) /
                       static_cast<double>(std::max<uint64_t>(heap.tlabEnd - heap.start, 1));
  const float end = bar.Max.x - least;
  const float top = std::round(bar.Min.x + least + (end - bar.Min.x - 2 * least) * static_cast<float>(share));
  paintStretch({bar.Min, {top, bar.Max.y}}, palette().blue, "objects: " + bytesText(heap.top - heap.start));
  paintStretch({top, bar.Min.y, end, bar.Max.y}, palette().green, "TLAB: " + bytesText(heap.tlabEnd - heap.top),
               " free");
  paintStretch({{end, bar.Min.y}, bar.Max}, palette().faint, "beyond: " + bytesText(heap.limit - heap.tlabEnd));
  paintPointer(bar.Min - px(2, 0), "start", render::heapAddressText(state, heap.start));
  paintPointer({top - px(2), bar.Min.y}, "top", render::heapAddressText(state, heap.top));
  paintPointer({end - px(2), bar.Min.y}, "end", render::heapAddressText(state, heap.tlabEnd));
}

class HeapPanel final : public PanelView {
 public:
  explicit HeapPanel(const HeapFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (!feature_.whyEmpty().empty()) return panel.explainEmptiness(feature_.whyEmpty());
    const Dimmed dimmed(workspace.document().hasErrors());
    const DebugSession& session = *workspace.run().paused();
    const ImRect& body = panel.body();
    panel.remark(feature_.collectionsText(), palette().muted);
    paintExtent(session.state(), session.heap(), {body.Min + px(12, 7), {body.Max.x - px(8), body.Min.y + px(25)}});
    drawObjects(workspace, {body.Min + px(0, 45), body.Max});
  }

 private:
  void drawObjects(Workspace& workspace, const ImRect& area) {
    const DebugSession& session = *workspace.run().paused();
    const inspect::HeapView& heap = session.heap();
    const HeapGrid grid(area.GetWidth());
    const std::optional<size_t> followed =
        cue_.isDue(workspace.run().revision()) ? rowOfInterest(session) : std::nullopt;
    std::optional<ImRect> reveal;
    if (followed) reveal = ImRect{0, grid.topOf(*followed), 0, grid.topOf(*followed + 1)};

    const std::vector<PlacedRoot> roots = placeRoots(heap);
    const size_t rowCount = std::max(heap.entries.size(), roots.empty() ? 0 : roots.back().row + 1);
    const ScrollArea scroll("objects", area, {0, grid.topOf(rowCount) + px(2)}, reveal);
    if (heap.entries.empty())
      draw::text({fonts().text, palette().faint}, scroll.origin() + px(12, 14), HeapFeature::kNoObjects);
    const HeapPainter painter(workspace, grid, scroll);
    const RowRange rows = scroll.visibleRows(grid.topOf(0), grid.rowHeight, heap.entries.size());
    for (size_t row = rows.first; row < rows.end; ++row) painter.paintEntry(row);
    for (size_t row = 0; row < heap.entries.size(); ++row) painter.paintLinks(row);
    for (const PlacedRoot& root : roots) painter.paintRoot(root);
  }

  const HeapFeature& feature_;
  ScrollCue cue_;
};

}  // namespace

std::unique_ptr<View> viewOf(HeapFeature& feature) { return std::make_unique<HeapPanel>(feature); }

}  // namespace spillway::web
