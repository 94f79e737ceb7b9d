#include "web/encoding/encoding_panel.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/decode/hex_text.h"
#include "core/render/listing.h"
#include "web/encoding/fields_view.h"
#include "web/parts/assembly_view.h"
#include "web/reference/help.h"
#include "web/ui/draw.h"
#include "web/ui/flow.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// Lines of a listing are no use in the middle of other bytes, so they take the place of all that the field has.
bool isListingPasted(const Workspace& workspace) {
  if (!workspace.keys().goToField("bytes") || !isShortcutPressed(ImGuiKey_V)) return false;
  return std::string_view(ImGui::GetClipboardText()).find_first_of("\r\n\t:") != std::string_view::npos;
}

// Of a text without bytes, enough is kept for the panel to say what is wrong with it.
std::string condensed(std::string_view listing) {
  const std::string line = decode::onOneLine(listing);
  return line.empty() ? printable(listing.substr(0, decode::kMostPastedBytes)) : line;
}

/// Takes the room for the field off the right of `heading`.
void drawBytesField(Workspace& workspace, TextField& field, std::string& hex, ImRect& heading) {
  const float width = std::min(px(220), std::floor(heading.GetWidth() * 0.36f));
  const ImVec2 at{heading.Max.x - width, std::floor(heading.GetCenter().y - ImGui::GetFrameHeight() / 2)};
  heading.Max.x = at.x - px(10);
  if (isListingPasted(workspace)) {
    field.replace(hex, condensed(ImGui::GetClipboardText()));
    focus::consume(ImGuiKey_V);
  }
  ImGui::SetCursorScreenPos(at);
  field.draw(workspace, hex, width - (hex.empty() ? 0 : px(30)));
  if (hex.empty()) return;
  ImGui::SameLine(0, px(4));
  if (iconButton("bytes:clear", "", draw::Icon::Cross)) hex.clear();
  itemTooltip("Back to the selected instruction");
}

void drawHeading(const ImRect& heading, std::string_view text, std::string_view remark) {
  const float y = heading.GetCenter().y;
  ImGui::PushClipRect(heading.Min, heading.Max, true);
  const bool fits = draw::widthOf(fonts().code, text) <= heading.GetWidth();
  const float end = drawAssembly(fits ? fonts().code : fonts().smallCode, {heading.Min.x, y}, text);
  draw::textWithin({fonts().small, palette().muted}, {end + px(12), y}, heading.Max.x, remark);
  ImGui::PopClipRect();
  landmarks::add("explained:" + std::string(text), heading);
}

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
  draw::icon(draw::Icon::Warning, at + px(6, 9), palette().yellow);
  const float below = draw::paragraph({fonts().text, palette().yellow}, at + px(18, 0), width - px(18), problem);
  landmarks::add("bytes:problem", {at, {at.x + width, below}});
  return below + px(10);
}

std::string remarkOnPasted(const PastedCode& code, size_t index) {
  const PastedCode::Instruction& instruction = code.instructions[index];
  return fmt::format("pasted, {} of {} · {}{}", index + 1, code.instructions.size(),
                     counted(instruction.bytes.size(), "byte"),
                     instruction.address ? fmt::format(" at {:#x}", *instruction.address) : "");
}

}  // namespace

void EncodingPanel::followPastedBytes(const Workspace& workspace) {
  if (hex_ == feature_.pastedBytes() && syntax_ == workspace.document().syntax()) return;
  if (hex_ != feature_.pastedBytes()) {
    chosen_ = 0;
    choicesHeight_ = 0;  // which also scrolls them back to the first
  }
  hex_ = feature_.pastedBytes();
  syntax_ = workspace.document().syntax();
  pasted_ = PastedCode::of(hex_, syntax_);
}

void EncodingPanel::drawSelected(const Workspace& workspace, const ImRect& heading, const ImRect& area) {
  const Dimmed dimmed(workspace.document().hasErrors());
  const InstructionRef explained = workspace.attention().explainedInstruction();
  const inspect::FunctionReport& function = workspace.document().listing()[explained.function];
  const inspect::InstructionReport& instruction = function.instructions[explained.index];
  const std::string size = counted(instruction.length, "byte");
  drawHeading(heading, instruction.text,
              instruction.note.empty() ? size : fmt::format("{} · {}", render::textOf(instruction.note), size));
  const ScrollArea scroll("fields", area, {0, height_});
  const std::span<const uint8_t> bytes = function.bytesOf(instruction);
  const float width = scroll.view().GetWidth() - px(24);
  ImVec2 at = scroll.origin() + px(12, 4);
  at.y = drawFields(bytes, at, width);
  at.y = drawHelp(allHelpOn(instruction.text, bytes, workspace.document().compilation()->options()), at, width);
  height_ = at.y - scroll.origin().y;
}

// They scroll by themselves, so that the fields of the chosen one stay in view however many there are.
float EncodingPanel::drawChoices(const ImRect& room) {
  const float most = std::max(px(36), std::floor(room.GetHeight() * 0.3f));
  const ImRect area{room.Min, {room.Max.x, room.Min.y + std::clamp(choicesHeight_, px(24), most)}};
  const ScrollArea scroll("choices", area, {0, choicesHeight_});
  Flow flow(scroll.origin() + px(12, 0), area.GetWidth() - px(30));
  for (size_t index = 0; index < pasted_.instructions.size(); ++index) {
    const PastedCode::Instruction& instruction = pasted_.instructions[index];
    const std::string address = instruction.address ? fmt::format("{:x}: ", *instruction.address) : "";
    const ImVec2 size{draw::widthOf(fonts().smallCode, address + instruction.text) + px(14), px(20)};
    const ImVec2 corner = flow.place(size + px(0, 4), px(4));
    const ImRect box{corner, corner + size};
    if (scroll.isClicked(box)) chosen_ = index;
    if (!scroll.view().Overlaps(box)) continue;
    draw::fill(box, palette().header, px(3));
    if (index == chosen_) draw::light(box);
    if (scroll.isPointedAt(box)) draw::offerClick(box);
    const float y = box.GetCenter().y;
    const float textLeft = draw::text({fonts().smallCode, palette().muted}, {box.Min.x + px(7), y}, address);
    drawAssembly(fonts().smallCode, {textLeft, y}, instruction.text);
    landmarks::add(fmt::format("pasted:{}", index), box, index == chosen_);
  }
  choicesHeight_ = flow.bottom() - scroll.origin().y;
  return area.Max.y + px(2);
}

void EncodingPanel::drawPasted(const ImRect& heading, ImRect area) {
  const size_t count = pasted_.instructions.size();
  if (count > 1) area.Min.y = drawChoices(area);
  if (count > 0) drawHeading(heading, pasted_.instructions[chosen_].text, remarkOnPasted(pasted_, chosen_));
  const ScrollArea scroll("pasted", area, {0, height_});
  const float width = scroll.view().GetWidth() - px(24);
  ImVec2 at = scroll.origin() + px(12, 4);
  if (!pasted_.problem.empty()) at.y = drawProblem(pasted_.problem, at, width);
  height_ = at.y - scroll.origin().y;
  if (count == 0) return;
  const PastedCode::Instruction& chosen = pasted_.instructions[chosen_];
  at.y = drawFields(chosen.bytes, at, width);
  height_ = drawHelp(allHelpOnForeign(chosen.text, chosen.bytes), at, width) - scroll.origin().y;
}

void EncodingPanel::draw(Workspace& workspace, Panel& panel) {
  const ImRect& body = panel.body();
  ImRect heading{body.Min + px(12, 0), {body.Max.x - px(4), body.Min.y + px(34)}};
  const ImRect rest{{body.Min.x, heading.Max.y}, body.Max};
  drawBytesField(workspace, field_, feature_.pastedBytes(), heading);
  if (!trimmed(feature_.pastedBytes()).empty()) {
    followPastedBytes(workspace);
    return drawPasted(heading, rest);
  }
  if (workspace.document().listing().empty())
    return panel.explainEmptiness("An instruction's bits are explained here.");
  drawSelected(workspace, heading, rest);
}

std::unique_ptr<View> viewOf(EncodingFeature& feature) { return std::make_unique<EncodingPanel>(feature); }

}  // namespace spillway::web
