#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "web/output/output_feature.h"
#include "web/parts/scroll_cue.h"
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
  explicit OutputPanel(const OutputFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    const DebugSession* session = workspace.run().paused();
    const size_t printed = session ? session->now().output().size() : 0;
    if (session) landmarks::add(fmt::format("printed:{}", printed), panel.body());
    if (!feature_.whyEmpty().empty()) return panel.explainEmptiness(feature_.whyEmpty());
    panel.remark(feature_.extent(), palette().faint);

    const std::vector<std::string_view> lines = feature_.lines();
    const ImVec2 size = sizeOfLines(lines);
    std::optional<ImRect> end;
    if (cue_.isDue(printed)) end = ImRect{0, size.y - outputRowHeight(), 0, size.y};

    const Dimmed dimmed(workspace.document().hasErrors());
    const ScrollArea scroll("output", panel.body(), size, end);
    const RowRange rows = scroll.visibleRows(px(6), outputRowHeight(), lines.size());
    for (size_t row = rows.first; row < rows.end; ++row) {
      const ImVec2 at = scroll.origin() + ImVec2{px(12), px(16) + outputRowHeight() * static_cast<float>(row)};
      draw::text({fonts().code, palette().text}, at, printable(lines[row]));
    }
  }

 private:
  const OutputFeature& feature_;
  ScrollCue cue_;
};

}  // namespace

std::unique_ptr<View> viewOf(OutputFeature& feature) { return std::make_unique<OutputPanel>(feature); }

}  // namespace spillway::web
