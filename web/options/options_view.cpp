#include <memory>

#include "web/options/options_feature.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"

namespace spillway::web {
namespace {

constexpr const char* kMenusName = "option menus";

class OptionMenus final : public ControlView {
 public:
  explicit OptionMenus(OptionsFeature& feature)
      : spread_(feature.workspace(), [&feature](Sheet& sheet) { feature.describe(sheet); }),
        folded_(feature.workspace(), [&feature](Sheet& sheet) { feature.describeFolded(sheet); }) {}

  void fold(bool isRoomShort) override { shown_ = isRoomShort ? &folded_ : &spread_; }
  float width(const Workspace&) const override { return shown_->widthOf(kMenusName); }

  void draw(Workspace& workspace) override {
    const uint64_t revision = workspace.document().revision();
    shown_->draw(kMenusName, width(workspace) + 1);
    // The menu around an option's own would cover what has changed.
    if (workspace.document().revision() != revision) ImGui::ClosePopupsExceptModals();
  }

 private:
  SheetView spread_;
  SheetView folded_;
  SheetView* shown_ = &spread_;
};

}  // namespace

std::unique_ptr<View> viewOf(OptionsFeature& feature) { return std::make_unique<OptionMenus>(feature); }

}  // namespace spillway::web
