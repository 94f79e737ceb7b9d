#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/meta/lanes.h"
#include "web/levels/kinds_feature.h"
#include "web/parts/colours.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/table.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

Table tableOfKinds() {
  std::vector<Table::Row> rows(1);
  for (const std::string_view title : KindsFeature::kColumns)
    rows[0].push_back({{fonts().small, palette().faint}, std::string(title)});
  for (size_t number = 0; number < kKindCount; ++number) {
    Table::Row& row = rows.emplace_back();
    for (std::string& fact : KindsFeature::factsOn(static_cast<Kind>(number)))
      row.push_back({{fonts().smallCode, palette().muted}, std::move(fact)});
    row[0].pen = {fonts().code, palette().text};
    row[1].pen = {fonts().code, colourOf(front::Role::Type)};
  }
  return {std::move(rows), px(200)};
}

// To scale, with the widest register filling the area.
void paintLanes(Kind kind, const ImRect& area) {
  const float perByte = std::floor(area.GetWidth() / vectorSizeAt(Cpu::V4));
  const float width = perByte * static_cast<float>(sizeOf(infoOf(kind).scalar));
  for (unsigned lane = 0; perByte >= px(2) && lane < vectorLength(kind); ++lane) {
    const float left = area.Min.x + width * static_cast<float>(lane);
    draw::fill({left, area.Min.y, left + width - px(1), area.Max.y}, withAlpha(palette().teal, 0.55f));
  }
}

void paintKind(Kind kind, bool isUsed, const ImRect& row, float right) {
  const ImRect whole{row.Min - px(18, 0), {right, row.Max.y}};
  if (isUsed) {
    draw::light(whole);
    draw::icon(draw::Icon::Tick, {row.Min.x - px(7), row.GetCenter().y}, palette().blue);
  }
  paintLanes(kind, {row.GetTR() + px(8, 4), whole.Max - px(6, 4)});
  landmarks::add(fmt::format("kind:{}", nameOf(kind)), whole, isUsed);
}

class KindsPanel final : public PanelView {
 public:
  explicit KindsPanel(KindsFeature& feature) : feature_(feature) {}

  void draw(Workspace&, Panel& panel) override {
    const std::set<Kind> used = feature_.usedKinds();
    if (!used.empty()) panel.remark("ticked: those of " + feature_.function().name, palette().muted);

    const Table table = tableOfKinds();
    const ScrollArea scroll("kinds", panel.body(), table.size() + px(30, 10));
    const ImVec2 topLeft = scroll.origin() + px(24, 5);
    for (size_t number = 0; number < kKindCount; ++number) {
      const auto kind = static_cast<Kind>(number);
      paintKind(kind, used.contains(kind), table.boxOf(number + 1, topLeft), scroll.view().Max.x - px(6));
    }
    table.paint(topLeft);
  }

 private:
  KindsFeature& feature_;
};

}  // namespace

std::unique_ptr<View> viewOf(KindsFeature& feature) { return std::make_unique<KindsPanel>(feature); }

}  // namespace spillway::web
