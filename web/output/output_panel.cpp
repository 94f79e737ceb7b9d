#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "web/output/output_feature.h"
#include "web/parts/scroll_cue.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float outputRowHeight() { return px(20); }

ImVec2 sizeOfLines(const std::vector<std::string_view>& lines) {
  size_t longest = 0;
  for (const std::string_view line : lines) longest = std::max(longest, line.size());
  return {px(24) + draw::cellWidth(fonts().code) * static_cast<float>(longest),
          px(12) + outputRowHeight() * static_cast<float>(lines.size())};
}

class OutputPanel final : public PanelView {
 public:
  explicit OutputPanel(OutputFeature& feature)
      : feature_(feature), input_(feature.workspace(), [&feature](Sheet& sheet) { feature.describeInput(sheet); }) {}

  void draw(Workspace& workspace, Panel& panel) override {
    ImRect body = panel.body();
    if (input_.find("input") != nullptr) drawInput(takeFooter(body, px(36)));
    const DebugSession* session = workspace.run().paused();
    const size_t printed = session ? session->now().output().size() : 0;
    if (session) landmarks::add(fmt::format("printed:{}", printed), panel.body());
    if (!feature_.whyEmpty().empty()) return panel.explainEmptiness(feature_.whyEmpty());
    panel.remark(feature_.extent(), palette().faint);

    std::vector<std::string_view> lines = feature_.lines();
    const size_t ordinary = lines.size();
    const std::vector<std::string_view> errors = feature_.errorLines();
    if (!errors.empty()) lines.push_back(OutputFeature::kErrorsHeading);
    lines.insert(lines.end(), errors.begin(), errors.end());
    const ImVec2 size = sizeOfLines(lines);
    std::optional<ImRect> end;
    if (cue_.isDue(printed)) end = ImRect{0, size.y - outputRowHeight(), 0, size.y};

    const Dimmed dimmed(workspace.document().hasErrors());
    const ScrollArea scroll("output", body, size, end);
    const RowRange rows = scroll.visibleRows(px(6), outputRowHeight(), lines.size());
    for (size_t row = rows.first; row < rows.end; ++row) {
      const ImVec2 at = scroll.origin() + ImVec2{px(12), px(16) + outputRowHeight() * static_cast<float>(row)};
      const bool isHeading = row == ordinary;
      draw::text({isHeading ? fonts().small : fonts().code, isHeading ? palette().muted : palette().text}, at,
                 printable(lines[row]));
    }
  }

 private:
  void drawInput(const ImRect& strip) {
    const ImVec2 at = {strip.Min.x + px(12), strip.GetCenter().y};
    const float left = draw::text({fonts().small, palette().muted}, at, "Input") + px(8);
    ImGui::SetCursorScreenPos({left, at.y - ImGui::GetFrameHeight() / 2});
    input_.draw("input", strip.Max.x - px(12) - left);
  }

  const OutputFeature& feature_;
  SheetView input_;
  ScrollCue cue_;
};

}  // namespace

std::unique_ptr<View> viewOf(OutputFeature& feature) { return std::make_unique<OutputPanel>(feature); }

}  // namespace spillway::web
