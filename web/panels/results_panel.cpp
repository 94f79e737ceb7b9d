#include "web/panels/results_panel.h"

#include <fmt/format.h>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

struct Entry {
  std::string landmark;
  draw::Icon icon;
  ImU32 colour;
  uint32_t line;
  ImFont* font;
  std::string_view title;
  std::string_view detail;
  std::string_view output;
};

Entry entryFor(const Diagnostic& diagnostic, size_t index) {
  const bool isError = diagnostic.severity == Severity::Error;
  return {.landmark = fmt::format("message:{}", index),
          .icon = isError ? draw::Icon::Cross : draw::Icon::Warning,
          .colour = isError ? palette().red : palette().yellow,
          .line = diagnostic.line,
          .font = fonts().text,
          .title = diagnostic.message};
}

std::pair<draw::Icon, ImU32> markFor(const std::optional<Verdict>& verdict) {
  if (!verdict) return {draw::Icon::Dots, palette().muted};
  if (verdict->is == Verdict::Is::Passed) return {draw::Icon::Tick, palette().green};
  if (verdict->is == Verdict::Is::Failed) return {draw::Icon::Cross, palette().red};
  return {draw::Icon::Dash, palette().yellow};
}

// A test that states no result is a way to ask for one.
std::string_view detailOf(const ClaimResult& claim) {
  if (!claim.verdict) return {};
  if (claim.verdict->is != Verdict::Is::Passed) return claim.verdict->message;
  const source::Test* test = claim.test;
  return test && !test->result && !test->output ? claim.ending : std::string_view();
}

Entry entryFor(const ClaimResult& claim) {
  const auto [icon, colour] = markFor(claim.verdict);
  return {.landmark = fmt::format("{}:{}", claim.verdict ? nameOf(claim.verdict->is) : "running", claim.line),
          .icon = icon,
          .colour = colour,
          .line = claim.line,
          .font = fonts().code,
          .title = claim.title,
          .detail = detailOf(claim),
          .output = claim.output};
}

// Stacks entries from the top of a scroll area down.
class EntryList {
 public:
  explicit EntryList(const ScrollArea& scroll) : scroll_(scroll), y_(scroll.origin().y + px(6)) {}

  float height() const { return y_ - scroll_.origin().y + px(6); }

  /// Returns whether it was clicked.
  bool add(const Entry& entry) {
    const float left = scroll_.view().Min.x + px(34);
    const float width = scroll_.view().Max.x - px(62) - left;
    float bottom = draw::paragraph({entry.font, palette().text}, {left, y_ + px(3)}, width, entry.title);
    bottom = draw::paragraph({fonts().small, entry.colour}, {left, bottom}, width, entry.detail);
    bottom = draw::paragraph({fonts().smallCode, palette().muted}, {left, bottom}, width, entry.output);

    const ImRect box{scroll_.view().Min.x + px(2), y_, scroll_.view().Max.x - px(2), bottom + px(3)};
    const float middle = y_ + px(3) - draw::topOfLine(entry.font, 0);
    y_ = box.Max.y;
    if (!scroll_.view().Overlaps(box)) return false;
    draw::icon(entry.icon, {box.Min.x + px(16), middle}, entry.colour);
    draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(10), middle},
                     fmt::format("line {}", entry.line));
    landmarks::add(entry.landmark, box);
    if (scroll_.isPointedAt(box)) {
      draw::fill(box, withAlpha(palette().text, 0.06f), px(3));
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    return scroll_.isClicked(box);
  }

 private:
  const ScrollArea& scroll_;
  float y_;
};

void addMessages(Workspace& workspace, EntryList& list) {
  const std::vector<Diagnostic>& diagnostics = workspace.document.compilation()->diagnostics();
  for (size_t index = 0; index < diagnostics.size(); ++index) {
    const bool isClicked = list.add(entryFor(diagnostics[index], index));
    if (isClicked && !workspace.document.isBehind()) workspace.goTo(diagnostics[index].span.offset);
  }
}

void addClaims(Workspace& workspace, EntryList& list) {
  const Document& document = workspace.document;
  const Dimmed dimmed(document.hasErrors());
  for (const ClaimResult& claim : document.tests().claims()) {
    const bool isClicked = list.add(entryFor(claim));
    if (isClicked && document.isListingCurrent())
      workspace.goTo(document.editor().buffer().lineRange(claim.line - 1).end);
  }
}

void drawHeader(Document& document, const Panel& panel) {
  if (document.hasErrors()) return;
  if (!document.tests().isRunning()) return panel.remark("on the interpreter and the stepper", palette().faint);
  const ImRect& header = panel.header();
  ImGui::SetCursorScreenPos({header.Max.x - buttonWidth("Stop"), header.GetCenter().y - ImGui::GetFrameHeight() / 2});
  if (button("stop", "Stop")) document.tests().stop();
}

}  // namespace

void ResultsPanel::draw(Workspace& workspace, const ImRect& area) {
  Document& document = workspace.document;
  const Panel panel("tests", document.hasErrors() ? "Errors" : "Tests", area);
  if (document.compilation()->diagnostics().empty() && document.tests().claims().empty()) {
    return panel.explainEmptiness("To run a function, add a line such as: test f(2) == 4");
  }
  drawHeader(document, panel);

  const ScrollArea scroll("entries", panel.body(), {0, height_});
  EntryList list(scroll);
  addMessages(workspace, list);
  addClaims(workspace, list);
  height_ = list.height();
}

}  // namespace spillway::web
