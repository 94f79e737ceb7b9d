#include "web/panels/toolbar.h"

#include <fmt/format.h>

#include "web/panels/option_menus.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// The same three steps as site/icon.svg.
void drawLogo() {
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetFrameHeight() / 2};
  const ImU32 colours[] = {palette().blue, palette().teal, palette().orange};
  ImRect step{at - px(0, 8), at + px(8, 0) - px(0, 4)};
  for (const ImU32 colour : colours) {
    draw::fill(step, colour, px(1));
    step = {step.Min + px(0, 6), step.Max + px(5, 6)};
  }
  const float end = draw::text({fonts().title, palette().text}, at + px(26, 1), "Spillway");
  ImGui::Dummy({end - at.x, ImGui::GetFrameHeight()});
}

void drawExamples(Workspace& workspace, std::span<const Example> examples) {
  if (!beginMenu("examples", "Examples")) return;
  // Two columns keep them all in view in a small window.
  if (!ImGui::BeginTable("columns", 2, ImGuiTableFlags_SizingFixedFit)) return endMenu();
  for (const Example& example : examples) {
    if (&example == examples.data() || &example == &examples[examples.size() / 2]) ImGui::TableNextColumn();
    const bool isOpen = example.source == workspace.document.editor().text();
    if (menuItem(fmt::format("example:{}", example.name), example.title, example.summary, isOpen)) {
      workspace.open(example.source);
    }
  }
  ImGui::EndTable();
  endMenu();
}

struct Summary {
  const char* landmark;
  draw::Icon icon;
  ImU32 colour;
  std::string text;
};

Summary summaryOf(const Document& document) {
  const std::vector<Diagnostic>& diagnostics = document.compilation()->diagnostics();
  const size_t errors = std::count_if(diagnostics.begin(), diagnostics.end(),
                                      [](const Diagnostic& each) { return each.severity == Severity::Error; });
  if (document.hasErrors()) return {"tests:errors", draw::Icon::Cross, palette().red, counted(errors, "error")};

  const TestResults& tests = document.tests();
  const size_t passed = tests.count(Verdict::Is::Passed);
  const size_t failed = tests.count(Verdict::Is::Failed);
  const size_t skipped = tests.count(Verdict::Is::Skipped);
  if (tests.isRunning()) return {"tests:running", draw::Icon::Dots, palette().muted, "running"};
  if (failed > 0) return {"tests:failed", draw::Icon::Cross, palette().red, fmt::format("{} failed", failed)};
  if (skipped > 0) return {"tests:skipped", draw::Icon::Dash, palette().yellow, fmt::format("{} skipped", skipped)};
  if (passed > 0) return {"tests:passed", draw::Icon::Tick, palette().green, fmt::format("{} passed", passed)};
  return {"tests:none", draw::Icon::Dash, palette().faint, "no tests"};
}

void drawSummary(const Summary& summary, ImVec2 end) {
  const float start = draw::textBefore({fonts().text, summary.colour}, end, summary.text);
  draw::icon(summary.icon, {start - px(11), end.y}, summary.colour);
  landmarks::add(summary.landmark, {start - px(18), end.y - px(8), end.x, end.y + px(8)});
}

}  // namespace

float drawToolbar(Workspace& workspace, std::span<const Example> examples, CpuButton& cpu, ShareButton& share) {
  const float top = px(9);
  const float shareLeft = ImGui::GetIO().DisplaySize.x - px(10) - ShareButton::width();
  ImGui::SetCursorScreenPos({shareLeft, top});
  share.draw(workspace);
  const float cpuLeft = shareLeft - px(6) - CpuButton::width();
  ImGui::SetCursorScreenPos({cpuLeft, top});
  cpu.draw(workspace);
  drawSummary(summaryOf(workspace.document), {cpuLeft - px(14), top + ImGui::GetFrameHeight() / 2});

  // The summary's room is fixed, so that the menus do not move as its words change.
  const float summaryWidth = px(115);
  ImGui::SetCursorScreenPos({px(16), top});
  drawLogo();
  if (ImGui::GetItemRectMax().x + px(125) < cpuLeft - summaryWidth) ImGui::SameLine(0, px(20));
  drawExamples(workspace, examples);
  drawOptionMenus(workspace, cpuLeft - summaryWidth);
  return ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y + top;
}

}  // namespace spillway::web
