#include "web/app/toolbar.h"

#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float barMargin() { return px(7); }
float gapInBar() { return px(3); }
float barRowPitch() { return ImGui::GetFrameHeight() + px(5); }

}  // namespace

float Toolbar::draw() {
  gatherControls();
  const BarLayout layout = layOutInFewestRows();
  // Row by row, which is the order that Tab goes in.
  for (size_t row = 0; row < layout.rowCount; ++row) {
    for (size_t index = 0; index < controls_.size(); ++index) {
      ControlView& view = *controls_[index].view;
      if (layout.spots[index].row != row || view.width(workspace_) == 0) continue;
      const ImVec2 at{layout.spots[index].left, static_cast<float>(row) * barRowPitch()};
      ImGui::SetCursorScreenPos(ImFloor(at + ImVec2{barMargin(), barMargin()}));
      view.draw(workspace_);
    }
  }
  return static_cast<float>(layout.rowCount - 1) * barRowPitch() + ImGui::GetFrameHeight() + 2 * barMargin();
}

void Toolbar::gatherControls() {
  const bool isEmbedded = workspace_.host().isEmbedded();
  controls_ = {{&logo_, Folding::Logo, false}};
  if (!isEmbedded) gather(Place::Menus, Folding::Actions, false);
  gather(Place::Options, isEmbedded ? Folding::Nothing : Folding::Options, false);
  controls_.push_back({&summary_, Folding::Summary, true});
  if (isEmbedded) {
    controls_.push_back({&openInFull_, Folding::Actions, true});
  } else {
    gather(Place::Actions, Folding::Actions, true);
  }
}

void Toolbar::gather(Place place, Folding foldedFrom, bool isAtRight) {
  for (const Panels::Entry* entry : workspace_.panels().at(place))
    controls_.push_back({&views_.control(*entry), foldedFrom, isAtRight});
}

BarLayout Toolbar::layOut(Folding folding) {
  std::vector<BarItem> items;
  items.reserve(controls_.size());
  for (const auto& [view, foldedFrom, isAtRight] : controls_) {
    view->fold(folding >= foldedFrom);
    const float width = view->width(workspace_);
    items.push_back({width == 0 ? 0 : width + gapInBar(), isAtRight});
  }
  return layOutBar(items, ImGui::GetIO().DisplaySize.x - 2 * barMargin() + gapInBar());
}

// It folds no more than saves a row.
BarLayout Toolbar::layOutInFewestRows() {
  using enum Folding;
  const size_t fewest = layOut(Summary).rowCount;
  for (const Folding folding : {Nothing, Options, Actions, Logo}) {
    if (BarLayout layout = layOut(folding); layout.rowCount <= fewest) return layout;
  }
  return layOut(Summary);
}

}  // namespace spillway::web
