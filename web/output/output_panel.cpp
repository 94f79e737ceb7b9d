#include "web/output/output_panel.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "web/document/words.h"
#include "web/output/output_feature.h"
#include "web/parts/paused_run.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

// A run may print 16 MiB. Earlier output is a step back away.
constexpr size_t kMostBytesShown = size_t{64} * 1024;

float outputRowHeight() { return px(20); }

std::vector<std::string_view> lastLinesOf(std::string_view output) {
  if (output.size() > kMostBytesShown) {
    output.remove_prefix(output.size() - kMostBytesShown);
    if (const size_t cut = output.find('\n'); cut < output.size() - 1) output.remove_prefix(cut + 1);
  }
  return linesOf(output);
}

}  // namespace

void OutputPanel::draw(Workspace& workspace, Panel& panel) {
  if (!pausedRunFor(panel, workspace, "Step through a call to see what it prints.")) return;
  const std::string_view output = workspace.run().session()->now().output();
  landmarks::add(fmt::format("printed:{}", output.size()), panel.body());
  if (output.empty()) return panel.explainEmptiness("Nothing has been printed up to this step.");
  panel.remark(output.size() > kMostBytesShown ? fmt::format("the end of {} bytes", withCommas(output.size()))
                                               : "up to this step",
               palette().faint);

  const std::vector<std::string_view> lines = lastLinesOf(output);
  size_t longest = 0;
  for (const std::string_view line : lines) longest = std::max(longest, line.size());
  const ImVec2 size{px(24) + draw::cellWidth(fonts().code) * static_cast<float>(longest),
                    px(12) + outputRowHeight() * static_cast<float>(lines.size())};
  // A scroll area learns its size a frame late, so the end is shown until that has settled.
  if (std::exchange(seenSize_, output.size()) != output.size()) framesToFollow_ = 2;
  std::optional<ImRect> reveal;
  if (framesToFollow_ > 0) {
    --framesToFollow_;
    reveal = ImRect{0, size.y - outputRowHeight(), 0, size.y};
  }

  const Dimmed dimmed(workspace.document().hasErrors());
  const ScrollArea scroll("output", panel.body(), size, reveal);
  const RowRange rows = scroll.visibleRows(px(6), outputRowHeight(), lines.size());
  for (size_t row = rows.first; row < rows.end; ++row) {
    const ImVec2 at = scroll.origin() + ImVec2{px(12), px(16) + outputRowHeight() * static_cast<float>(row)};
    draw::text({fonts().code, palette().text}, at, printable(lines[row]));
  }
}

std::unique_ptr<View> viewOf(OutputFeature&) { return std::make_unique<OutputPanel>(); }

}  // namespace spillway::web
