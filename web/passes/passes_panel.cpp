#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "web/parts/code_marks.h"
#include "web/parts/colours.h"
#include "web/parts/scroll_cue.h"
#include "web/parts/views.h"
#include "web/passes/passes_feature.h"
#include "web/passes/steps_view.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/rows.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

RowGrid differenceGrid() { return {px(4), px(19), px(4)}; }

void paintDiffLine(const DiffLine& line, const ImRect& box, float left) {
  if (line.is != DiffLine::Is::Kept) markChange(box, left + px(8), line.is == DiffLine::Is::Added);
  for (const auto& [role, span] : sir::colourLine(line.text)) {
    const ImU32 ink = line.is == DiffLine::Is::Removed ? palette().muted : colourOf(role);
    const float indent = draw::widthOfCells(fonts().smallCode, countCharacters(line.text.substr(0, span.offset)));
    draw::text({fonts().smallCode, ink}, {left + px(22) + indent, box.GetCenter().y}, span.of(line.text));
  }
}

/// The steps beside what is chosen among them, or above it where there is no room for that.
std::pair<ImRect, ImRect> divide(const ImRect& body, float stepsHeight) {
  if (body.GetWidth() >= px(600)) {
    const float x = body.Min.x + px(314);
    draw::fill({x, body.Min.y + px(4), x + px(1), body.Max.y - px(4)}, palette().border);
    return {{body.Min, {x, body.Max.y}}, {{x + px(2), body.Min.y}, body.Max}};
  }
  const float y = body.Min.y + std::ceil(std::min(stepsHeight, body.GetHeight() / 2));
  draw::fill({body.Min.x + px(4), y, body.Max.x - px(4), y + px(1)}, palette().border);
  return {{body.Min, {body.Max.x, y}}, {{body.Min.x, y + px(2)}, body.Max}};
}

class PassesPanel final : public PanelView {
 public:
  explicit PassesPanel(PassesFeature& feature) : feature_(feature) {}

  void draw(Workspace&, Panel& panel) override {
    if (const std::string why = feature_.whyEmpty(); !why.empty()) return panel.explainEmptiness(why);
    const Dimmed dimmed(feature_.isStale());
    panel.caption(feature_.function().name, feature_.level());
    const auto [steps, chosen] = divide(panel.body(), heightOfSteps(feature_, panel.body().GetWidth()));
    drawSteps(feature_, steps);
    feature_.showsDecisions() ? drawDecisions(chosen) : drawDifference(chosen);
  }

 private:
  void drawDifference(const ImRect& area) {
    const PassHistory& history = feature_.history();
    const std::vector<DiffLine>& diff = history.diff();
    const RowGrid grid = differenceGrid();
    const float top = grid.topOf(history.firstChange()) - grid.topOf(2);
    const auto reveal =
        cue_.isDue(history.revision()) ? std::optional(ImRect{0, top, 0, top + area.GetHeight()}) : std::nullopt;

    size_t longest = 0;
    for (const DiffLine& line : diff) longest = std::max(longest, line.text.size());
    const ImVec2 size{px(30) + draw::widthOfCells(fonts().smallCode, longest), grid.topOf(diff.size()) + px(4)};
    const ScrollArea scroll("difference", area, size, reveal);
    const RowRange rows = grid.visibleIn(scroll, diff.size());
    for (size_t row = rows.first; row < rows.end; ++row)
      paintDiffLine(diff[row], grid.boxOf(row, scroll), scroll.origin().x);
  }

  void drawDecisions(const ImRect& area) {
    const std::vector<Remark>& remarks = feature_.function().remarks;
    const ScrollArea scroll("decisions", area, {0, decisionsHeight_});
    ImVec2 corner = scroll.origin() + px(4, 4);
    const float width = area.GetWidth() - px(18);
    if (remarks.empty())
      draw::paragraph({fonts().text, palette().faint}, corner + px(6, 4), width, feature_.whyNoDecisions());
    for (const Remark& remark : remarks) corner.y = drawDecision(remark, corner, width, scroll);
    decisionsHeight_ = corner.y - scroll.origin().y + px(4);
  }

  /// Returns the y below it.
  float drawDecision(const Remark& remark, ImVec2 corner, float width, const ScrollArea& scroll) {
    ImFont* font = fonts().small;
    const float textWidth = width - px(74) - draw::widthOf(font, remark.pass);
    const ImRect box{corner, corner + ImVec2{width, draw::wrappedHeight(font, remark.text, textWidth) + px(6)}};
    if (!box.Overlaps(scroll.view())) return box.Max.y;

    Attention& attention = feature_.workspace().attention();
    if (attention.lit().lines.contains(remark.line)) draw::light(box);
    const float y = corner.y + px(10);
    draw::text({font, palette().muted}, {corner.x + px(6), y}, fmt::format("line {}", remark.line.number()));
    draw::paragraph({font, palette().text}, {corner.x + px(62), draw::topOfLine(font, y)}, textWidth, remark.text);
    draw::textBefore({font, palette().faint}, {box.Max.x - px(4), y}, remark.pass);
    landmarks::add(fmt::format("decision:{}", remark.line.number()), box);
    if (scroll.isPointedAt(box)) {
      draw::offerClick(box);
      attention.hover(Subject{Subject::Is::Line, feature_.functionId(), remark.line.number()});
    }
    if (scroll.isClicked(box)) feature_.selectDecision(remark);
    return box.Max.y;
  }

  PassesFeature& feature_;
  ScrollCue cue_;
  float decisionsHeight_ = 0;  // as they were last drawn
};

}  // namespace

std::unique_ptr<View> viewOf(PassesFeature& feature) { return std::make_unique<PassesPanel>(feature); }

}  // namespace spillway::web
