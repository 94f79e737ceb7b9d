#include "web/parts/text_field.h"

#include "web/ui/focus.h"

namespace spillway::web {

TextField::Result TextField::draw(Workspace& workspace, std::string& text, float width) {
  if (line_.text() != text) {
    line_.editor() = Editor(text);
    line_.editor().move(Motion::TextEnd, false);
    text = line_.text();
  }
  const bool getsKeys = workspace.keys().goToField(name_);
  if (getsKeys) line_.applyKeys();
  const Result result{line_.text() != text, getsKeys && ImGui::IsKeyPressed(ImGuiKey_Enter)};
  if (result.isEdited) text = line_.text();

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImRect box{corner, corner + ImVec2{width, ImGui::GetFrameHeight()}};
  const bool isClicked = line_.draw(name_, box, purpose_, getsKeys);
  const bool isReached = focus::stop(name_, box, focus::Kind::Field) && focus::hasMoved();
  if (isReached) line_.editor().selectAll();
  if (isClicked || isReached) workspace.keys().giveToField(name_);
  if (workspace.keys().areWithField(name_)) focus::noteLastHasKeys();
  return result;
}

void TextField::replace(std::string& text, std::string_view fresh) {
  Editor& editor = line_.editor();
  editor.selectAll();
  editor.paste(fresh);
  editor.select({editor.text().size(), 0});
  text = editor.text();
}

}  // namespace spillway::web
