#include <memory>
#include <string>

#include "web/cpu/cpu_feature.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

float widthOfResults() { return widthInMenu(860); }

class CpuButton final : public ControlView {
 public:
  explicit CpuButton(CpuFeature& feature)
      : feature_(feature), outcome_(feature.workspace(), [&feature](Sheet& sheet) {
          feature.describeOutcome(sheet, widthOfResults() < px(600));
        }) {}

  void fold(bool isRoomShort) override { face_ = isRoomShort ? "CPU" : CpuFeature::runCommand().label; }
  float width(const Workspace&) const override { return buttonWidth(face_); }

  void draw(Workspace&) override {
    const Command run = CpuFeature::runCommand();
    if (button(run.id, face_)) {
      feature_.ask();
      ImGui::OpenPopup("cpu results");
    }
    if (!beginPopover("cpu results")) return itemTooltip(run.hint);
    if (!feature_.showsOutcome()) ImGui::CloseCurrentPopup();
    outcome_.draw("cpu:outcome", feature_.hasResults() ? widthOfResults() : widthInMenu(420));
    endMenu();
  }

 private:
  CpuFeature& feature_;
  SheetView outcome_;
  std::string face_ = CpuFeature::runCommand().label;
};

}  // namespace

std::unique_ptr<View> viewOf(CpuFeature& feature) { return std::make_unique<CpuButton>(feature); }

}  // namespace spillway::web
