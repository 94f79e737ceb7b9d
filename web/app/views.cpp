#include "web/app/views.h"

#include <algorithm>
#include <string>
#include <utility>

#include "web/parts/sheet_view.h"
#include "web/ui/draw.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

SheetView::Describe descriptionOf(Feature& feature) {
  return [&feature](Sheet& sheet) { feature.describe(sheet); };
}

class DescribedPanel final : public PanelView {
 public:
  explicit DescribedPanel(const Panels::Entry& entry)
      : name_(entry.row().name), sheet_(entry.feature().workspace(), descriptionOf(entry.feature())) {}

  void draw(Workspace&, Panel& panel) override {
    const FlowArea area(name_.c_str(), panel.body());
    sheet_.drawAll();
    height_ = area.contentHeight();
  }

  float wantedHeight(ImVec2) override { return height_; }

 private:
  std::string name_;
  SheetView sheet_;
  float height_ = 0;
};

/// The command whose id is the row's name.
class DescribedControl final : public ControlView {
 public:
  explicit DescribedControl(const Panels::Entry& entry)
      : name_(entry.row().name), sheet_(entry.feature().workspace(), descriptionOf(entry.feature())) {}

  float width(const Workspace&) const override { return sheet_.widthOf(name_); }
  void draw(Workspace&) override { sheet_.draw(name_); }

 private:
  std::string_view name_;
  mutable SheetView sheet_;
};

/// It is there while its description has a part with the row's name.
class DescribedStrip final : public StripView {
 public:
  explicit DescribedStrip(const Panels::Entry& entry)
      : name_(entry.row().name), sheet_(entry.feature().workspace(), descriptionOf(entry.feature())) {}

  float height(const Workspace&, float) const override { return sheet_.find(name_) ? std::max(height_, px(40)) : 0; }

  void draw(Workspace&, const ImRect& area) override {
    draw::fill(area, palette().blue, px(7));
    draw::fill({area.Min + px(1, 1), area.Max - px(1, 1)}, palette().header, px(6));
    const FlowArea flow(name_.c_str(), area);
    sheet_.drawAll();
    height_ = flow.contentHeight();
  }

 private:
  std::string name_;
  mutable SheetView sheet_;
  float height_ = 0;  // as it was last drawn
};

std::unique_ptr<View> viewFor(const Panels::Entry& entry) {
  if (std::unique_ptr<View> own = entry.row().make.view(entry.feature())) return own;
  if (isCard(entry.row().place)) return std::make_unique<DescribedPanel>(entry);
  if (isStrip(entry.row().place)) return std::make_unique<DescribedStrip>(entry);
  return std::make_unique<DescribedControl>(entry);
}

}  // namespace

Views::Views(const Panels& panels) : panels_(panels) {
  for (const Panels::Entry& entry : panels.all()) views_.push_back(viewFor(entry));
}

}  // namespace spillway::web
