#include "web/source/file_bar_view.h"

#include <utility>
#include <vector>

#include "web/ui/draw.h"
#include "web/ui/focus.h"
#include "web/ui/tabs.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

ImRect takeStrip(ImRect& body, float height) {
  const ImRect strip{body.Min, {body.Max.x, body.Min.y + height}};
  body.Min.y = strip.Max.y;
  draw::fill(strip, palette().header);
  return strip;
}

std::vector<Tab> tabsOfFiles(const Document& document) {
  std::vector<Tab> tabs;
  for (const FileId file : document.files().ids()) {
    const EditedFile& each = document.files()[file];
    tabs.push_back({each.name, infoOf(each.language).title});
  }
  for (const Diagnostic& each : document.compilation()->diagnostics()) {
    if (each.severity == Severity::Error && !document.isBehind()) tabs[indexOf(each.line.file())].hasError = true;
  }
  return tabs;
}

}  // namespace

FileBar::FileBar(Workspace& workspace, FileCommands& commands)
    : workspace_(workspace), commands_(workspace, [&commands](Sheet& sheet) { commands.describe(sheet); }) {}

void FileBar::draw(Panel& panel, ImRect& body) {
  panel.placeInHeader(px(26));
  commands_.drawMenuAsIcon("files:add", draw::Icon::Plus);
  panel.placeInHeader(menuButtonWidth(commands_.find("language")->value));
  commands_.drawValueAlone("language");
  if (workspace_.document().files().size() > 1) drawFileTabs(body);
  drawRenaming(body);
  focus::putEditorLast();
}

void FileBar::drawFileTabs(ImRect& body) {
  const ImRect strip = takeStrip(body, px(30));
  const size_t shown = indexOf(workspace_.document().files().shown());
  size_t chosen = shown;
  drawTabs("source:", tabsOfFiles(workspace_.document()), chosen, {strip.Min + px(5, 0), strip.Max - px(36, 0)});
  if (chosen != shown) workspace_.showFile(idAt<FileId>(chosen));
  ImGui::SetCursorScreenPos({strip.Max.x - px(30), ImFloor(strip.GetCenter().y - ImGui::GetFrameHeight() / 2)});
  commands_.drawMenuAsIcon("files:menu", draw::Icon::ChevronDown);
}

void FileBar::drawRenaming(ImRect& body) {
  const bool isRenaming = commands_.find("files:renaming") != nullptr;
  if (std::exchange(wasRenaming_, isRenaming) != isRenaming && isRenaming)
    workspace_.keys().giveToField(FileCommands::kNameField);
  if (!isRenaming) return;
  const ImRect strip = takeStrip(body, ImGui::GetFrameHeight() + px(10));
  ImGui::SetCursorScreenPos(strip.Min + px(8, 5));
  const float buttons = commands_.widthOf("files:renamed") + commands_.widthOf("files:cancel");
  commands_.draw(FileCommands::kNameField, strip.GetWidth() - buttons - px(20));
  for (const char* id : {"files:renamed", "files:cancel"}) {
    ImGui::SameLine(0, px(4));
    commands_.draw(id);
  }
  if (commands_.find("files:problem")->words.empty()) return;
  ImGui::SetCursorScreenPos(takeStrip(body, px(22)).Min + px(10, 0));
  commands_.draw("files:problem");
}

}  // namespace spillway::web
