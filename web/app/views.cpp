#include "web/app/views.h"

#include <string>
#include <utility>

#include "web/parts/sheet_view.h"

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
  }

 private:
  std::string name_;
  SheetView sheet_;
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

std::unique_ptr<View> viewFor(const Panels::Entry& entry) {
  if (std::unique_ptr<View> own = entry.row().make.view(entry.feature())) return own;
  if (isCard(entry.row().place)) return std::make_unique<DescribedPanel>(entry);
  return std::make_unique<DescribedControl>(entry);
}

}  // namespace

Views::Views(const Panels& panels) : panels_(panels) {
  for (const Panels::Entry& entry : panels.all()) views_.push_back(viewFor(entry));
}

}  // namespace spillway::web
