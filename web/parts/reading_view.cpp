#include "web/parts/reading_view.h"

#include <algorithm>

#include <fmt/format.h>

#include "web/run/run_sheet.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {

// Where room is short, the role gives way to the name, and the label never wholly to the value.
void drawReading(const Reading& reading, const ImRect& area, ImU32 roleInk, const std::string& landmark) {
  const float y = area.GetCenter().y;
  const std::string name = reading.name();
  const bool isNamed = !name.empty();
  ImFont* font = !reading.isKnown ? fonts().small : isNamed ? fonts().code : fonts().smallCode;
  const ImU32 ink = !reading.isKnown ? palette().faint : isNamed ? palette().text : palette().muted;
  const float labelWidth = isNamed ? draw::widthOf(fonts().code, name) : draw::widthOf(fonts().small, reading.role);
  const float nameRoom = std::min(labelWidth, px(60)) + px(6);
  const float valueLeft = std::max(area.Min.x + nameRoom, area.Max.x - draw::widthOf(font, reading.value));
  draw::textWithin({font, ink}, {valueLeft, y}, area.Max.x, reading.value);

  const float right = valueLeft - px(6);
  const float nameEnd = draw::textWithin({fonts().code, palette().text}, {area.Min.x, y}, right, name);
  draw::textWithin({fonts().small, roleInk}, {nameEnd + (isNamed ? px(6) : 0), y}, right, reading.role);
  landmarks::add(landmark, area);
  landmarks::add(fmt::format("{}={}", landmark, reading.value), area);
  landmarks::add(fmt::format("{}:{}", landmark, reading.role), area);
  for (const std::string& each : reading.names) {
    landmarks::add(fmt::format("variable:{}={}", each, reading.value), area);
    landmarks::add(fmt::format("{}:{}={}", landmark, each, reading.value), area);
  }
}

bool offerWriter(const ImRect& area, std::string_view heading, std::string_view detail) {
  draw::offerClick(area);
  tooltip(heading, fmt::format("{}{}Who wrote this? Click to go to that step.", detail, detail.empty() ? "" : "\n"));
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

void drawHexButton(Runner& run, Panel& panel, const std::string& name) {
  constexpr std::string_view kFace = "Hex";
  const Command command = hexadecimalCommand(name);
  const bool isOn = run.showsHexadecimal();
  panel.placeInHeader(buttonWidth(kFace) + px(4));
  if (isOn ? primaryButton(name, kFace) : button(name, kFace)) run.showHexadecimal(!isOn);
  itemTooltip(command.hint, "Key: " + command.key);
}

}  // namespace spillway::web
