#include "web/source/completion_view.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

constexpr size_t kMostRows = 8;

float completionRowHeight() { return px(20); }

/// Returns whether it was clicked.
bool drawChoice(const Completion& choice, const ImRect& box, bool isChosen) {
  const bool isPointedAt = ImGui::IsWindowHovered() && box.Contains(ImGui::GetMousePos());
  if (isChosen) draw::light(box);
  if (isPointedAt) draw::offerClick(box);
  const float y = box.GetCenter().y;
  const float right = box.Max.x - px(6);
  const float end = draw::textWithin({fonts().code, colourOf(choice.role)}, {box.Min.x + px(6), y}, right, choice.word);
  const float left = std::max(end + px(12), right - draw::widthOf(fonts().smallCode, choice.detail));
  draw::textWithin({fonts().smallCode, palette().muted}, {left, y}, right, choice.detail);
  landmarks::add("completion:" + choice.word, box, isChosen);
  return isPointedAt && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

std::string footnoteOf(const Completer& completer, size_t rowCount) {
  const std::vector<Completion>& choices = completer.completions().choices;
  const std::string& help = choices[completer.chosen()].help;
  const std::string keys = completer.isWanted() ? "Tab or Enter takes it" : "Tab takes it";
  const std::string count =
      choices.size() > rowCount ? fmt::format(" · {} of {}", completer.chosen() + 1, choices.size()) : "";
  return fmt::format("{}{}{}{}", help, help.empty() ? "" : "\n", keys, count);
}

void beginList(ImVec2 size, ImVec2 wordStart, const ImRect& caret) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool fitsBelow = caret.Max.y + size.y <= screen.y || caret.Min.y < screen.y / 2;
  ImGui::SetNextWindowPos({std::max(0.0f, std::min(wordStart.x - px(10), screen.x - size.x)),
                           fitsBelow ? caret.Max.y : caret.Min.y - size.y});
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("completions", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  const ImRect box = ImGui::GetCurrentWindow()->Rect();
  ImGui::PushClipRect(box.Min, box.Max, false);
  draw::fill(box, palette().header, px(5));
  draw::outline(box, palette().border, px(5));
}

}  // namespace

bool takeCompletionKeys(Completer& completer, Document& document) {
  const ImGuiIO& io = ImGui::GetIO();
  completer.closeIfStale(document.editor());
  if (io.KeyCtrl && ImGui::IsKeyPressed(ImGuiKey_Space)) {
    completer.ask(document);
  } else if (!completer.isOpen() || io.KeyMods != ImGuiMod_None) {
    return false;
  } else if (ImGui::IsKeyPressed(ImGuiKey_Tab) || (completer.isWanted() && ImGui::IsKeyPressed(ImGuiKey_Enter))) {
    completer.accept(document.editor(), completer.chosen());
  } else if (ImGui::IsKeyPressed(ImGuiKey_DownArrow) || ImGui::IsKeyPressed(ImGuiKey_UpArrow)) {
    completer.move(ImGui::IsKeyPressed(ImGuiKey_DownArrow) ? 1 : -1);
  } else if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    completer.close();
  } else {
    return false;
  }
  return true;
}

void drawCompletions(Completer& completer, Editor& editor, const ImRect& caret) {
  const Completions& completions = completer.completions();
  const size_t rowCount = std::min(completions.choices.size(), kMostRows);
  const size_t first = std::max(completer.chosen() + 1, rowCount) - rowCount;
  const float width = std::min(px(320), ImGui::GetIO().DisplaySize.x);
  const float rowsHeight = completionRowHeight() * static_cast<float>(rowCount) + px(8);
  const std::string footnote = footnoteOf(completer, rowCount);
  const float typed =
      draw::widthOf(fonts().code, editor.buffer().slice({completions.word.begin, editor.selection().caret}));
  beginList({width, rowsHeight + draw::wrappedHeight(fonts().small, footnote, width - px(20)) + px(8)},
            caret.Min - ImVec2{typed, 0}, caret);

  const ImVec2 corner = ImGui::GetWindowPos();
  std::optional<size_t> clicked;
  for (size_t index = first; index < first + rowCount; ++index) {
    const ImVec2 at = corner + ImVec2{px(4), px(4) + completionRowHeight() * static_cast<float>(index - first)};
    if (drawChoice(completions.choices[index], {at, at + ImVec2{width - px(8), completionRowHeight()}},
                   index == completer.chosen()))
      clicked = index;
  }
  draw::paragraph({fonts().small, palette().muted}, corner + ImVec2{px(10), rowsHeight + px(1)}, width - px(20),
                  footnote);
  ImGui::PopClipRect();
  ImGui::End();
  if (clicked) completer.accept(editor, *clicked);
}

}  // namespace spillway::web
