#include "web/parts/code_marks.h"

#include <string>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {

void drawLineTag(Line line, const ImRect& row, float x, bool isLit) {
  drawLineNumber(line, row, x, isLit);
  drawLineStripe(line, row, x);
}

void drawLineNumber(Line line, const ImRect& row, float x, bool isLit) {
  if (!line.exists()) return;
  const draw::Pen pen{fonts().smallCode, isLit ? palette().text : palette().faint};
  draw::textBefore(pen, {x - px(5), row.GetCenter().y}, std::to_string(line.number()));
}

void drawLineStripe(Line line, const ImRect& row, float x) {
  if (line.exists()) draw::fill({x, row.Min.y + px(1), x + px(3), row.Max.y - px(1)}, lineColour(line.number()));
}

const DebugSession* runAt(const Workspace& workspace, InstructionRef instruction) {
  const DebugSession* session = workspace.run().session();
  return session && session->here() == instruction ? session : nullptr;
}

void markChange(const ImRect& row, float x, bool isAdded) {
  const ImU32 ink = isAdded ? palette().green : palette().red;
  draw::fill(row, withAlpha(ink, 0.13f));
  draw::text({fonts().code, ink}, {x, row.GetCenter().y}, isAdded ? "+" : "-");
  landmarks::add(isAdded ? "added" : "removed", row);
}

bool standFor(const Subject& subject, const ImRect& box, const ScrollArea& scroll, Workspace& workspace) {
  if (!scroll.isPointedAt(box)) return false;
  workspace.attention().hover(subject);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) workspace.select(subject);
  return true;
}

}  // namespace spillway::web
