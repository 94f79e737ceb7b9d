#include <span>

#include <fmt/format.h>

#include "web/examples/examples_feature.h"
#include "web/parts/views.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

class ExamplesMenu final : public ControlView {
 public:
  explicit ExamplesMenu(std::span<const Example> examples) : examples_(examples) {}

  float width(const Workspace&) const override { return menuButtonWidth("Examples"); }
  void draw(Workspace& workspace) override;

 private:
  std::span<const Example> examples_;
};

}  // namespace

void ExamplesMenu::draw(Workspace& workspace) {
  if (!beginMenu("examples", "Examples")) return;
  // Two columns keep them all in view in a low window.
  const size_t columns = ImGui::GetIO().DisplaySize.x > px(900) ? 2 : 1;
  const size_t rows = (examples_.size() + columns - 1) / columns;
  if (!ImGui::BeginTable("columns", static_cast<int>(columns), ImGuiTableFlags_SizingFixedFit)) return endMenu();
  for (size_t index = 0; index < examples_.size(); ++index) {
    const Example& example = examples_[index];
    if (index % rows == 0) ImGui::TableNextColumn();
    const bool isOpen = example.source == workspace.document().editor().text();
    if (menuItem(fmt::format("example:{}", example.name), example.title, example.summary, isOpen)) {
      workspace.open(example.source);
    }
  }
  ImGui::EndTable();
  endMenu();
}

std::unique_ptr<View> viewOf(ExamplesFeature& feature) { return std::make_unique<ExamplesMenu>(feature.all()); }

}  // namespace spillway::web
