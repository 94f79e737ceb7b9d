#include "web/variables/variable_rows_view.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/render/values.h"
#include "web/document/words.h"
#include "web/parts/colours.h"
#include "web/run/variable_words.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"
#include "web/variables/frame_words.h"

namespace spillway::web {
namespace {

draw::Pen penForValue(const inspect::VariableState& variable, bool isLong) {
  if (variable.isHeld()) return {isLong ? fonts().smallCode : fonts().code, palette().text};
  return {fonts().small, variable.presence == inspect::Presence::Gone ? palette().violet : palette().faint};
}

}  // namespace

VariableRowPainter::VariableRowPainter(VariablesFeature& feature)
    : feature_(feature),
      workspace_(feature.workspace()),
      session_(*workspace_.run().paused()),
      state_(session_.state()),
      lit_(workspace_.litVariable()) {}

void VariableRowPainter::paint(uint64_t row, const ImRect& box) const {
  const auto [depth, entry] = session_.variables()[row];
  entry ? paintVariable(depth, session_.variables().entriesAt(depth)[*entry], box) : paintHeading(depth, box);
}

void VariableRowPainter::paintHeading(size_t depth, const ImRect& box) const {
  const inspect::Frame& frame = state_.frames()[depth];
  const std::string& name = state_.functionOf(depth).name;
  const float y = box.GetCenter().y;
  draw::fill({box.Min + px(0, 1), box.Max - px(0, 1)}, palette().header, px(3));
  const std::string number = fmt::format("depth {}", withCommas(depth + 1));
  const float right = draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(6), y}, number) - px(8);
  float x = draw::textWithin({fonts().code, colourOf(front::Role::Function)}, {box.Min.x + px(6), y}, right, name);
  if (frame.is != inspect::Frame::Is::Compiled) {
    const ImU32 ink = frame.isInterpreted() ? palette().pink : palette().violet;
    x = draw::textWithin({fonts().small, ink}, {x + px(8), y}, right, render::nameOf(frame.is));
  }
  draw::textWithin({fonts().small, palette().muted}, {x + px(8), y}, right, placeOfFrame(session_, depth));
  landmarks::add(fmt::format("frame:{}:{}", depth + 1, name), box);
  landmarks::add(fmt::format("frame:{}:{}={}@{}", depth + 1, name, render::nameOf(frame.is), frame.line.number()), box);

  if (!explorer::isPointedAt(box)) return;
  workspace_.attention().hover(lineOfFrame(state_, depth));
  if (const Help help = helpOnFrame(state_, depth); !help.text.empty()) tooltip(help.heading, help.text);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) workspace_.selectLine(frame.line);
}

void VariableRowPainter::paintVariable(size_t depth, const VariableList::Entry& variable, const ImRect& box) const {
  const std::string key = fmt::format("{}:{}", depth + 1, variable.declared->name);
  const bool isLit = lit_ == RunVariable{depth, state_.frames()[depth].function, variable.variable};
  const ImRect ground{box.Min + px(0, 1), box.Max};
  if (isLit) draw::light(ground);
  if (variable.hasChanged) {
    draw::markWritten(ground);
    landmarks::add("changed:" + key, box);
  }
  landmarks::add("value:" + key, box, isLit);

  ImRect rest{box.Min + px(14, 0), box.Max - px(10, 0)};
  paintDeclaration(variable, rest);
  paintPlaces(variable, key, rest);
  paintValue(variable, key, rest);

  if (!explorer::isPointedAt(box)) return;
  workspace_.attention().hover(subjectOf(state_, depth, variable.variable));
  const Help help = helpOnVariable(session_, variable, workspace_.run().showsHexadecimal());
  tooltip(help.heading, help.text);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) feature_.select(depth, variable.variable);
}

// The values line up, but a long name may push its own along.
void VariableRowPainter::paintDeclaration(const inspect::VariableState& variable, ImRect& rest) const {
  const float y = rest.GetCenter().y;
  const float column = rest.Min.x + std::min(px(112), rest.GetWidth() * 0.3f);
  const draw::Pen pen{fonts().code, variable.isHeld() ? palette().text : palette().faint};
  const float end = draw::textWithin(pen, {rest.Min.x, y}, rest.GetCenter().x, variable.declared->name) + px(7);
  const std::string type = state_.program().typeNameOf(*variable.declared);
  if (end + draw::widthOf(fonts().small, type) < column - px(4))
    draw::text({fonts().small, palette().faint}, {end, y}, type);
  rest.Min.x = std::max(column, end);
}

void VariableRowPainter::paintPlaces(const inspect::VariableState& variable, const std::string& key,
                                     ImRect& rest) const {
  const std::vector<std::string> places = render::locationTexts(state_, variable);
  const std::string text = fmt::format("{}", fmt::join(places, ", "));
  const float left = std::max(rest.GetCenter().x, rest.Max.x - draw::widthOf(fonts().smallCode, text));
  draw::textWithin({fonts().smallCode, palette().blue}, {left, rest.GetCenter().y}, rest.Max.x, text);
  landmarks::add(fmt::format("places:{}={}", key, fmt::join(places, ",")), rest);
  if (!places.empty()) rest.Max.x = left - px(10);
}

void VariableRowPainter::paintValue(const inspect::VariableState& variable, const std::string& key,
                                    const ImRect& rest) const {
  const std::string value = render::textOf(state_, variable, workspace_.run().showsHexadecimal());
  const float y = rest.GetCenter().y;
  const bool isLong = draw::widthOf(fonts().code, value) > rest.GetWidth();
  const float end = draw::textWithin(penForValue(variable, isLong), {rest.Min.x, y}, rest.Max.x, value);
  draw::textWithin({fonts().small, palette().muted}, {end + px(8), y}, rest.Max.x, contentsOf(session_, variable));
  landmarks::add(fmt::format("value:{}={}", key, value), rest);
}

}  // namespace spillway::web
