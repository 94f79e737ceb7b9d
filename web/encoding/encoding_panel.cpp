#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "web/encoding/encoding_feature.h"
#include "web/encoding/fields_view.h"
#include "web/parts/assembly_view.h"
#include "web/parts/sheet_view.h"
#include "web/parts/text_field.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/flow.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

using Explained = EncodingFeature::Explained;

/// Returns the remark, if there was no room for it.
std::string_view drawHeading(const Explained& explained, const ImRect& box) {
  const float y = box.GetCenter().y;
  ImFont* font = draw::widthOf(fonts().code, explained.text) <= box.GetWidth() ? fonts().code : fonts().smallCode;
  const float end = drawAssemblyWithin(font, {box.Min.x, y}, box.Max.x, explained.text);
  landmarks::add(fmt::format("explained:{}", explained.text), box);
  if (end + px(12) + draw::widthOf(fonts().small, explained.remark) > box.Max.x) return explained.remark;
  draw::text({fonts().small, palette().muted}, {end + px(12), y}, explained.remark);
  return {};
}

// Each of these returns the y below what it drew.

// The help that the listing gives on hovering, for those who use keys or a finger.
float drawHelp(const std::vector<Help>& all, ImVec2 at, float width) {
  for (const Help& help : all) {
    draw::fill({at.x, at.y - px(4), at.x + width, at.y - px(4) + px(1)}, palette().raised);
    const float below = draw::paragraph({fonts().text, palette().text}, at, width, help.heading);
    at.y = draw::paragraph({fonts().small, palette().muted}, {at.x, below + px(1)}, width, help.text) + px(9);
  }
  return at.y;
}

float drawProblem(std::string_view problem, ImVec2 at, float width) {
  if (problem.empty()) return at.y;
  draw::icon(draw::Icon::Warning, at + px(6, 9), palette().yellow);
  const float below = draw::paragraph({fonts().text, palette().yellow}, at + px(18, 0), width - px(18), problem);
  landmarks::add("bytes:problem", {at, {at.x + width, below}});
  return below + px(10);
}

class EncodingPanel final : public PanelView {
 public:
  explicit EncodingPanel(EncodingFeature& feature)
      : feature_(feature), commands_(feature.workspace(), [this](Sheet& sheet) { feature_.describeCommands(sheet); }) {}

  void draw(Workspace& workspace, Panel& panel) override {
    ImRect body = panel.body();
    ImRect heading{body.Min + px(12, 0), {body.Max.x - px(4), body.Min.y + px(34)}};
    body.Min.y = heading.Max.y;
    drawField(workspace, heading);
    drawOpener(heading);

    const PastedCode* pasted = feature_.pasted();
    if (!pasted && !feature_.hasFunction()) return panel.explainEmptiness(EncodingFeature::kWhyEmpty);
    if (pasted && pasted->instructions.size() > 1) drawChoices(*pasted, body);
    const Dimmed dimmed(!pasted && feature_.isStale());
    const std::optional<Explained> explained = feature_.explained();
    const std::string_view remark = explained ? drawHeading(*explained, heading) : std::string_view();
    drawBody(explained, remark, pasted, body);
  }

 private:
  /// Takes its room off the right of `heading`.
  void drawField(Workspace& workspace, ImRect& heading) {
    const float width = std::clamp(std::floor(heading.GetWidth() * 0.3f), px(118), px(220));
    const ImVec2 at{heading.Max.x - width, std::floor(heading.GetCenter().y - ImGui::GetFrameHeight() / 2)};
    heading.Max.x = at.x - px(10);
    std::string hex = feature_.hex();
    if (workspace.keys().goToField("bytes")) takePastedListing(hex);
    ImGui::SetCursorScreenPos(at);
    field_.draw(workspace, hex, width - (hex.empty() ? 0 : px(28)));
    feature_.setHex(std::move(hex));
    ImGui::SameLine(0, px(4));
    commands_.drawBriefly("bytes:clear", "", draw::Icon::Cross);
  }

  /// Takes its room off the right of `heading` too.
  void drawOpener(ImRect& heading) {
    if (commands_.find("bytes:open") == nullptr) return;
    heading.Max.x -= commands_.widthOf("bytes:open");
    ImGui::SetCursorScreenPos({heading.Max.x, std::floor(heading.GetCenter().y - ImGui::GetFrameHeight() / 2)});
    commands_.draw("bytes:open");
    heading.Max.x -= px(10);
  }

  // Lines of a listing are no use in the middle of other bytes, so they take the place of all that the field has.
  void takePastedListing(std::string& hex) {
    if (!isShortcutPressed(ImGuiKey_V) || !isListing(ImGui::GetClipboardText())) return;
    field_.replace(hex, condensed(ImGui::GetClipboardText()));
    focus::consume(ImGuiKey_V);
  }

  /// Takes their room off the top of `body`. They scroll by themselves, so that the fields of the chosen one stay in
  /// view however many there are.
  void drawChoices(const PastedCode& code, ImRect& body) {
    const bool areNew = std::exchange(listedHex_, feature_.hex()) != feature_.hex();
    const float most = std::max(px(36), std::floor(body.GetHeight() * 0.3f));
    const ImRect area{body.Min, {body.Max.x, body.Min.y + std::clamp(choicesHeight_, px(24), most)}};
    body.Min.y = area.Max.y + px(2);
    const ScrollArea scroll("choices", area, {0, choicesHeight_}, areNew ? std::optional(ImRect()) : std::nullopt);
    Flow flow(scroll.origin() + px(12, 0), area.GetWidth() - px(30));
    for (size_t index = 0; index < code.instructions.size(); ++index) {
      const PastedCode::Instruction& instruction = code.instructions[index];
      const ImVec2 size{draw::widthOf(fonts().smallCode, instruction.addressText() + instruction.text) + px(14),
                        px(20)};
      const ImVec2 corner = flow.place(size + px(0, 4), px(4));
      drawChoice(instruction, index, {corner, corner + size}, scroll);
    }
    choicesHeight_ = flow.bottom() - scroll.origin().y;
  }

  void drawChoice(const PastedCode::Instruction& instruction, size_t index, const ImRect& box,
                  const ScrollArea& scroll) {
    if (!scroll.view().Overlaps(box)) return;
    if (scroll.isClicked(box)) feature_.choose(index);
    draw::fill(box, palette().header, px(3));
    if (index == feature_.chosen()) draw::light(box);
    if (scroll.isPointedAt(box)) draw::offerClick(box);
    const float y = box.GetCenter().y;
    const float left =
        draw::text({fonts().smallCode, palette().muted}, {box.Min.x + px(7), y}, instruction.addressText());
    drawAssemblyWithin(fonts().smallCode, {left, y}, scroll.view().Max.x, instruction.text);
    landmarks::add(fmt::format("pasted:{}", index), box, index == feature_.chosen());
  }

  void drawBody(const std::optional<Explained>& explained, std::string_view remark, const PastedCode* pasted,
                const ImRect& area) {
    const ScrollArea scroll(pasted ? "pasted" : "fields", area, {0, height_});
    const float width = scroll.view().GetWidth() - px(24);
    ImVec2 at = scroll.origin() + px(12, 4);
    if (!remark.empty()) at.y = draw::paragraph({fonts().small, palette().muted}, at - px(0, 4), width, remark) + px(8);
    if (pasted) at.y = drawProblem(pasted->problem, at, width);
    if (explained && !explained->bytes.empty()) {
      at.y = drawFields(explained->bytes, at, width);
      at.y = drawHelp(explained->help, at, width);
    }
    height_ = at.y - scroll.origin().y;
  }

  EncodingFeature& feature_;
  SheetView commands_;
  TextField field_{"bytes", EncodingFeature::kInvitation};
  std::string listedHex_;

  // Of what was last drawn.
  float choicesHeight_ = 0;
  float height_ = 0;
};

}  // namespace

std::unique_ptr<View> viewOf(EncodingFeature& feature) { return std::make_unique<EncodingPanel>(feature); }

}  // namespace spillway::web
