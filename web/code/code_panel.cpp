#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "web/code/code_feature.h"
#include "web/code/listing_view.h"
#include "web/parts/selection_follower.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

class CodePanel final : public PanelView {
 public:
  explicit CodePanel(CodeFeature& feature)
      : feature_(feature), commands_(feature.workspace(), [this](Sheet& sheet) { feature_.describeCommands(sheet); }) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (!feature_.hasFunction()) return panel.explainEmptiness(feature_.whyEmpty());
    drawHeader(panel);
    followListing(workspace.document());
    if (workspace.keys().goTo(KeyHolder::Listing)) applyKeys(panel.body().GetHeight());

    const std::optional<ImRect> reveal = takeReveal(workspace.attention(), panel.area());
    const Dimmed dimmed(feature_.isStale());
    ScrollArea scroll("rows", panel.body(), {width_, listingGrid().topOf(rows_.size()) + px(6)}, reveal);
    visible_ = layOutView(scroll);
    drawRows(scroll, visible_);
  }

 private:
  void drawHeader(Panel& panel) {
    commands_.drawInHeader(panel, "pin");
    if (panel.area().GetWidth() < px(480)) {
      drawNarrowCommands(panel);
    } else {
      for (const char* id : {"syntax", "copy-bytes", "edit-as-assembly"}) commands_.drawInHeader(panel, id);
    }
    if (feature_.isStale()) return panel.remark("from before the error", palette().yellow);
    panel.remark("as Zydis decodes it", palette().faint);
  }

  void drawNarrowCommands(Panel& panel) {
    panel.placeInHeader(commands_.widthOf("syntax") - draw::widthOf(fonts().text, "Syntax "));
    commands_.drawValueAlone("syntax");
    commands_.drawInHeader(panel, "copy-bytes");
    if (commands_.find("edit-as-assembly") == nullptr) return;
    panel.placeInHeader(commands_.widthOf("edit-as-assembly") - draw::widthOf(fonts().text, " as assembly"));
    commands_.drawBriefly("edit-as-assembly", "Edit");
  }

  void followListing(const Document& document) {
    if (std::exchange(shown_, document.listed()) == document.listed()) return;
    rows_ = ListingRows(document.listing(), rows_);
    arrows_.clear();
  }

  void applyKeys(float height) {
    const auto page = static_cast<ptrdiff_t>(height / listingGrid().height) - 1;
    const ptrdiff_t all = std::ssize(rows_);
    const std::pair<ImGuiKey, ptrdiff_t> moves[] = {
        {ImGuiKey_UpArrow, -1},    {ImGuiKey_DownArrow, 1}, {ImGuiKey_PageUp, -page},
        {ImGuiKey_PageDown, page}, {ImGuiKey_Home, -all},   {ImGuiKey_End, all},
    };
    for (const auto& [key, steps] : moves) {
      if (ImGui::IsKeyPressed(key)) feature_.moveSelection(steps);
    }
    if (isShortcutPressed(ImGuiKey_A)) feature_.selectWholeFunction();
    if (isShortcutPressed(ImGuiKey_C)) ImGui::SetClipboardText(feature_.selectedText().c_str());
  }

  std::optional<ImRect> takeReveal(const Attention& attention, const ImRect& area) {
    const Relatives& lit = attention.lit();
    const InstructionRef selected = attention.selectedInstruction();
    const bool isNewlySelected = std::exchange(seenSelection_, selected) != selected;
    if (follower_.isDue(attention, area) && !lit.instructions.empty())
      return placeOf(lit.function, *lit.instructions.begin(), *lit.instructions.rbegin());
    // A click in the listing itself selects something out of view if it is on a jump table's entry.
    if (isNewlySelected && !isInView(selected)) return placeOf(selected.function, selected.index, selected.index);
    return std::nullopt;
  }

  bool isInView(InstructionRef instruction) {
    rows_.layOut(instruction.function);
    return visible_.first < rows_.endOf(instruction) && rows_.rowOf(instruction) < visible_.end;
  }

  ImRect placeOf(FunctionId function, uint32_t first, uint32_t last) {
    rows_.layOut(function);
    const RowGrid grid = listingGrid();
    const float margin = grid.topOf(1);
    return {0, grid.topOf(rows_.rowOf({function, first})) - margin, 0,
            grid.topOf(rows_.endOf({function, last})) + margin};
  }

  /// Returns the rows in view.
  RowRange layOutView(ScrollArea& scroll) {
    const RowGrid grid = listingGrid();
    const size_t first = grid.visibleIn(scroll, rows_.size()).first;
    const size_t count = static_cast<size_t>(scroll.view().GetHeight() / grid.height) + 2;
    const ptrdiff_t shift = rows_.layOutView(first, count);
    scroll.shift(grid.height * static_cast<float>(shift));
    return {first + shift, std::min(first + shift + count, rows_.size())};
  }

  void drawRows(const ScrollArea& scroll, RowRange visible) {
    width_ = 0;
    for (size_t first = visible.first; first < visible.end;) {
      const FunctionId function = rows_[first].function;
      const size_t end = std::min(visible.end, rows_.endOf(function));
      width_ = std::max(width_, drawListingRows(feature_, rows_, {first, end}, arrowsOf(function), scroll));
      first = end;
    }
  }

  const JumpArrows& arrowsOf(FunctionId function) {
    const auto [entry, isNew] = arrows_.try_emplace(function);
    if (isNew) entry->second = JumpArrows::of(feature_.workspace().document().listing()[function]);
    return entry->second;
  }

  CodeFeature& feature_;
  SheetView commands_;
  SelectionFollower follower_;
  std::shared_ptr<const Compilation> shown_;
  ListingRows rows_;
  std::map<FunctionId, JumpArrows> arrows_;  // of the functions that have been in view
  InstructionRef seenSelection_;
  RowRange visible_{};  // in the last frame
  float width_ = 0;     // of the rows that were last in view
};

}  // namespace

std::unique_ptr<View> viewOf(CodeFeature& feature) { return std::make_unique<CodePanel>(feature); }

}  // namespace spillway::web
