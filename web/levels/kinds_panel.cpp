#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/meta/lanes.h"
#include "web/levels/kinds_feature.h"
#include "web/levels/levels.h"
#include "web/parts/colours.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/table.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

std::string_view registerOf(Kind kind) {
  if (classOf(kind) == RegisterClass::General) return "general";
  if (classOf(kind) == RegisterClass::Mask) return "k";
  return nameOf(Reg::Xmm0, sizeOf(kind)).substr(0, 3);
}

Table tableOfKinds() {
  const draw::Pen word{fonts().small, palette().muted};
  const draw::Pen code{fonts().smallCode, palette().muted};
  std::vector<Table::Row> rows(1);
  for (const char* title : {"kind", "type", "bytes", "lanes", "scalar", "register", "letter", "from"})
    rows[0].push_back({{fonts().small, palette().faint}, title});
  for (size_t number = 0; number < kKindCount; ++number) {
    const auto kind = static_cast<Kind>(number);
    const auto type = numericTypeOf(kind);
    rows.push_back({{{fonts().code, palette().text}, std::string(nameOf(kind))},
                    {{fonts().code, colourOf(sir::Role::Type)}, std::string(nameOf(type))},
                    {code, std::to_string(sizeOf(kind))},
                    {code, std::to_string(vectorLength(kind))},
                    {code, std::string(nameOf(infoOf(kind).scalar))},
                    {word, std::string(registerOf(kind))},
                    {code, std::string(1, infoOf(kind).typeCharacter)},
                    {word, std::string(Levels::kNames[static_cast<size_t>(levelOf(type))])}});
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

std::set<Kind> kindsIn(const Workspace& workspace) {
  std::set<Kind> kinds;
  if (!workspace.document().isListingCurrent() || workspace.document().listing().empty()) return kinds;
  const program::Program& program = workspace.document().compilation()->program();
  for (const program::Variable& variable : program.functions[workspace.attention().function()].variables)
    kinds.insert(kindOf(variable.type));
  return kinds;
}

class KindsPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;
};

}  // namespace

void KindsPanel::draw(Workspace& workspace, Panel& panel) {
  const std::set<Kind> used = kindsIn(workspace);
  if (!used.empty())
    panel.remark(
        fmt::format("ticked: those of {}", workspace.document().listing()[workspace.attention().function()].name),
        palette().muted);

  const Table table = tableOfKinds();
  const ScrollArea scroll("kinds", panel.body(), table.size() + px(30, 10));
  const ImVec2 topLeft = scroll.origin() + px(24, 5);
  for (size_t number = 0; number < kKindCount; ++number) {
    const auto kind = static_cast<Kind>(number);
    const ImRect row = table.boxOf(number + 1, topLeft);
    const ImRect whole{row.Min - px(18, 0), {scroll.view().Max.x - px(6), row.Max.y}};
    if (used.contains(kind)) {
      draw::light(whole);
      draw::icon(draw::Icon::Tick, {row.Min.x - px(7), row.GetCenter().y}, palette().blue);
    }
    paintLanes(kind, {row.GetTR() + px(8, 4), whole.Max - px(6, 4)});
    landmarks::add(fmt::format("kind:{}", nameOf(kind)), whole, used.contains(kind));
  }
  table.paint(topLeft);
}

std::unique_ptr<View> viewOf(KindsFeature&) { return std::make_unique<KindsPanel>(); }

}  // namespace spillway::web
