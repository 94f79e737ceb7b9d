#include "web/results/results_panel.h"

#include <fmt/format.h>

#include "web/document/test_summary.h"
#include "web/document/words.h"
#include "web/parts/colours.h"
#include "web/results/results_feature.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"
#include "web/workspace/roles.h"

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
  const CpuResult* onCpu = nullptr;
  bool canBeStepped = false;
};

enum class Click : uint8_t { None, OnEntry, OnStep };

Entry entryFor(const Diagnostic& diagnostic, size_t index) {
  const bool isError = diagnostic.severity == Severity::Error;
  return {.landmark = fmt::format("message:{}", index),
          .icon = isError ? draw::Icon::Cross : draw::Icon::Warning,
          .colour = isError ? palette().red : palette().yellow,
          .line = diagnostic.line,
          .font = fonts().text,
          .title = diagnostic.message};
}

std::string summaryOf(const CpuResult& result) {
  if (result.verdict.is != Verdict::Is::Passed) {
    return fmt::format("{} on the CPU: {}", nameOf(result.verdict.is), result.verdict.message);
  }
  if (!result.nanosecondsPerCall) return "passed on the CPU";
  return fmt::format("passed on the CPU, in {} a call", durationText(*result.nanosecondsPerCall));
}

Entry entryFor(const ClaimResult& claim, const CpuAnswer* cpu) {
  const auto [icon, colour] = markFor(claim.verdict);
  return {.landmark = fmt::format("{}:{}", claim.verdict ? nameOf(claim.verdict->is) : "running", claim.line),
          .icon = icon,
          .colour = colour,
          .line = claim.line,
          .font = fonts().code,
          .title = claim.title,
          .detail = detailOf(claim),
          .output = claim.output,
          .onCpu = cpu ? resultOn(claim.line, *cpu) : nullptr,
          .canBeStepped = claim.test != nullptr};
}

// Stacks entries from the top of a scroll area down.
class EntryList {
 public:
  explicit EntryList(const ScrollArea& scroll) : scroll_(scroll), y_(scroll.origin().y + px(6)) {}

  float height() const { return y_ - scroll_.origin().y + px(6); }

  Click add(const Entry& entry) {
    const float left = scroll_.view().Min.x + px(34);
    const float width = scroll_.view().Max.x - px(86) - left;
    float bottom = draw::paragraph({entry.font, palette().text}, {left, y_ + px(3)}, width, entry.title);
    bottom = draw::paragraph({fonts().small, entry.colour}, {left, bottom}, width, entry.detail);
    bottom = draw::paragraph({fonts().smallCode, palette().muted}, {left, bottom}, width, entry.output);
    if (entry.onCpu) {
      const ImU32 ink = markFor(entry.onCpu->verdict).second;
      bottom = draw::paragraph({fonts().small, ink}, {left, bottom}, width, summaryOf(*entry.onCpu));
    }

    const ImRect box{scroll_.view().Min.x + px(2), y_, scroll_.view().Max.x - px(2), bottom + px(3)};
    const float middle = y_ + px(3) - draw::topOfLine(entry.font, 0);
    y_ = box.Max.y;
    if (!scroll_.view().Overlaps(box)) return Click::None;
    draw::icon(entry.icon, {box.Min.x + px(16), middle}, entry.colour);
    draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(34), middle},
                     fmt::format("line {}", entry.line));
    landmarks::add(entry.landmark, box);
    if (scroll_.isPointedAt(box)) {
      draw::fill(box, withAlpha(palette().text, 0.06f), px(3));
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (entry.onCpu) landmarks::add(fmt::format("cpu:{}:{}", nameOf(entry.onCpu->verdict.is), entry.line), box);
    if (entry.canBeStepped && stepButton(entry.line, {box.Max.x - px(17), middle})) return Click::OnStep;
    return scroll_.isClicked(box) ? Click::OnEntry : Click::None;
  }

 private:
  bool stepButton(uint32_t line, ImVec2 centre) const {
    const ImRect box{centre - px(11, 9), centre + px(11, 9)};
    draw::fill(box, scroll_.isPointedAt(box) ? palette().border : palette().raised, px(4));
    draw::icon(draw::Icon::Forwards, centre, palette().text);
    landmarks::add(fmt::format("debug:{}", line), box);
    if (scroll_.isPointedAt(box)) tooltip("Step through this test");
    return scroll_.isClicked(box);
  }

  const ScrollArea& scroll_;
  float y_;
};

void addMessages(Workspace& workspace, EntryList& list) {
  const std::vector<Diagnostic>& diagnostics = workspace.document().compilation()->diagnostics();
  for (size_t index = 0; index < diagnostics.size(); ++index) {
    const bool isClicked = list.add(entryFor(diagnostics[index], index)) == Click::OnEntry;
    if (isClicked && !workspace.document().isBehind()) workspace.goTo(diagnostics[index].span.offset);
  }
}

void addClaims(Workspace& workspace, EntryList& list) {
  const Document& document = workspace.document();
  const Dimmed dimmed(document.hasErrors());
  const CpuAnswer* cpu = workspace.find<CpuTester>()->answer();
  for (const ClaimResult& claim : document.tests().claims()) {
    const Click click = list.add(entryFor(claim, cpu));
    if (!document.isListingCurrent()) continue;
    if (click == Click::OnEntry) workspace.goTo(document.editor().buffer().lineRange(claim.line - 1).end);
    if (click == Click::OnStep) workspace.run().start(describe(*document.compilation(), claim.test->call));
  }
}

void drawHeader(Document& document, Panel& panel) {
  if (document.hasErrors()) return;
  if (!document.tests().isRunning()) return panel.remark("interpreter and stepper", palette().faint);
  panel.placeInHeader(buttonWidth("Stop"));
  if (button("stop", "Stop")) document.tests().stop();
}

}  // namespace

void ResultsPanel::draw(Workspace& workspace, Panel& panel) {
  Document& document = workspace.document();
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

std::unique_ptr<View> viewOf(ResultsFeature&) { return std::make_unique<ResultsPanel>(); }

}  // namespace spillway::web
