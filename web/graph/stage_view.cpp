#include "web/graph/stage_view.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "web/ui/flow.h"
#include "web/ui/theme.h"

namespace spillway::web {

StagePanel::StagePanel(StageFeature& feature)
    : feature_(feature),
      sheet_(feature.workspace(), [&feature](Sheet& sheet) { feature.describeBesidePicture(sheet); }) {}

void StagePanel::draw(Workspace&, Panel& panel) {
  if (!feature_.hasFunction()) return panel.explainEmptiness(feature_.whyEmpty());
  const Dimmed dimmed(feature_.isStale());
  ImRect body = panel.body();
  drawControls(panel, body);
  panel.caption(feature_.function().name, counted(feature_.report().flow.blocks.size(), "block"));
  if (feature_.whyEmpty().empty()) drawWords(body);
  // Either of those may have changed what is analysed.
  if (const std::string why = feature_.whyEmpty(); !why.empty()) return panel.explainEmptiness(why);
  feature_.showsTables() ? drawPart("tables", StageFeature::kTables, body) : drawPicture(body);
}

// They go in the header if that leaves room for the function's name, since a picture needs all the height that there
// is.
void StagePanel::drawControls(Panel& panel, ImRect& body) {
  std::vector<std::string> ids;
  for (const Part& control : sheet_.find(StageFeature::kControls)->parts) ids.push_back(control.command.id);
  float width = 0;
  for (const std::string& id : ids) width += sheet_.widthOf(id) + px(4);
  if (ids.empty() || width + px(70) < panel.header().GetWidth()) {
    for (auto id = ids.rbegin(); id != ids.rend(); ++id) sheet_.drawInHeader(panel, *id);
    return;
  }
  Flow flow({0, 0}, body.GetWidth() - px(12));
  std::vector<ImVec2> places;
  for (const std::string& id : ids)
    places.push_back(flow.place({sheet_.widthOf(id), ImGui::GetFrameHeight() + px(4)}, px(4)));
  const ImRect footer = takeFooter(body, flow.bottom() + px(4));
  for (size_t index = 0; index < ids.size(); ++index) {
    ImGui::SetCursorScreenPos(footer.Min + px(6, 4) + places[index]);
    sheet_.draw(ids[index]);
  }
}

void StagePanel::drawWords(ImRect& body) {
  const Part* words = sheet_.find(StageFeature::kWords);
  if (words == nullptr || words->parts.empty()) return;
  if (std::exchange(revision_, feature_.revision()) != feature_.revision()) wordsHeight_ = 0;
  ImRect area = body;
  if (words->parts.size() > 1 && body.GetWidth() >= px(640)) {
    area.Min.x = body.Max.x = body.Max.x - std::floor(std::clamp(body.GetWidth() * 0.3f, px(270), px(360)));
    draw::fill({area.Min + px(0, 4), area.GetBL() + px(1, -4)}, palette().border);
  } else {
    area.Min.y = body.Max.y =
        body.Max.y - std::floor(std::clamp(wordsHeight_, px(24), std::max(px(24), body.GetHeight() * 0.28f)));
    draw::fill({area.Min + px(4, 0), area.GetTR() + px(-4, 1)}, palette().border);
  }
  drawPart("words", StageFeature::kWords, area, &wordsHeight_);
}

void StagePanel::drawPart(const char* name, std::string_view id, const ImRect& area, float* height) {
  const FlowArea flow(name, area);
  sheet_.draw(id, ImGui::GetContentRegionAvail().x);
  if (height != nullptr) *height = std::max(*height, flow.contentHeight());
}

}  // namespace spillway::web
