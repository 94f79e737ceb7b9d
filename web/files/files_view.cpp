#include <fmt/format.h>

#include "web/files/files.h"
#include "web/files/files_feature.h"
#include "web/parts/views.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

class FileMenu final : public ControlView {
 public:
  float width(const Workspace&) const override { return menuButtonWidth("File"); }
  void draw(Workspace& workspace) override;

 private:
  void drawHistory(Workspace& workspace, Host& host);

  std::vector<EarlierText> history_;  // as it was when the menu opened
};

}  // namespace

void FileMenu::draw(Workspace& workspace) {
  Host& host = workspace.host();
  if (!beginMenu("file", "File")) return itemTooltip("Open, save, and go back to an earlier text");
  if (ImGui::IsWindowAppearing()) history_ = host.earlierTexts();
  if (menuItem("file:new", "New", "Start with a blank text", false)) workspace.open("");
  if (menuItem("file:open", "Open…", shortcutName("O") + ", or drop a file on the page", false)) host.chooseFile();
  if (menuItem("file:save", "Save", shortcutName("S"), false)) saveSource(workspace);
  drawHistory(workspace, host);
  endMenu();
}

void FileMenu::drawHistory(Workspace& workspace, Host& host) {
  menuHeading("History");
  const std::string warning = host.storageWarning();
  if (!warning.empty()) prose("history:warning", warning, palette().orange, widthInMenu(300));
  const std::string limit = host.storageLimit();
  if (!limit.empty()) prose("history:limit", limit, palette().muted, widthInMenu(300));
  if (history_.empty()) {
    return prose("history:empty", "When something replaces your text, that text is kept here.", palette().muted,
                 widthInMenu(300));
  }
  for (size_t index = 0; index < history_.size(); ++index) {
    const auto& [id, title, detail] = history_[index];
    if (menuItem(fmt::format("history:{}", index), title, detail, false)) workspace.open(host.earlierText(id));
  }
  if (menuItem("history:forget", "Forget these…", {}, false)) host.forgetEarlierTexts();
}

std::unique_ptr<View> viewOf(FilesFeature&) { return std::make_unique<FileMenu>(); }

}  // namespace spillway::web
