#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/course/lesson.h"
#include "core/share/link.h"
#include "web/cpu/cpu_feature.h"
#include "web/document/words.h"
#include "web/parts/colours.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kCpuLabel = "Run on my CPU";

float proseWidth() { return widthInMenu(420); }
float tableWidth() { return widthInMenu(800); }

// One row of the table of results, in ImGui's flow.
class TableRow {
 public:
  enum Column : uint8_t { Test, Stepper, Cpu, Time };

  TableRow() : at_(ImGui::GetCursorScreenPos() + px(0, 9)) { ImGui::Dummy({tableWidth(), px(18)}); }

  void put(Column column, draw::Pen pen, std::string_view text, float indent = 0) const {
    draw::textWithin(pen, {edge(column) + indent, at_.y}, edge(column + 1) - px(10), text);
  }

  void put(Column column, const std::optional<Verdict>& verdict, std::string_view ending) const {
    const auto [icon, ink] = markFor(verdict);
    const bool isSkipped = verdict && verdict->is == Verdict::Is::Skipped;
    draw::icon(icon, {edge(column) + px(6), at_.y}, ink);
    put(column, {fonts().text, palette().text}, isSkipped ? "skipped" : ending, px(18));
  }

 private:
  float edge(size_t column) const {
    constexpr float kShares[] = {0, 0.3f, 0.6f, 0.9f, 1.02f};
    return at_.x + tableWidth() * kShares[column];
  }

  ImVec2 at_;
};

void drawHeadings() {
  const TableRow row;
  const draw::Pen pen{fonts().small, palette().faint};
  row.put(TableRow::Test, pen, "Test");
  row.put(TableRow::Stepper, pen, "On the stepper");
  row.put(TableRow::Cpu, pen, "On the CPU");
  row.put(TableRow::Time, pen, "Time per call");
}

void drawResult(const ClaimResult& claim, const CpuResult& result) {
  const TableRow row;
  landmarks::addLastItem(fmt::format("cpu:{}:{}", result.line, result.ending));
  row.put(TableRow::Test, {fonts().code, palette().text}, claim.title);
  if (claim.onStepper) {
    row.put(TableRow::Stepper, claim.onStepper, claim.ending);
  } else {
    row.put(TableRow::Stepper, {fonts().small, palette().faint}, claim.verdict ? "not run" : "running…");
  }
  row.put(TableRow::Cpu, result.verdict, result.ending);
  if (result.nanosecondsPerCall) {
    row.put(TableRow::Time, {fonts().text, palette().text}, durationText(*result.nanosecondsPerCall));
    landmarks::addLastItem(fmt::format("cpu:time:{}", result.line));
  } else {
    row.put(TableRow::Time, {fonts().small, palette().faint}, "not timed");
  }
  if (result.verdict.is != Verdict::Is::Passed)
    prose(result.verdict.message, markFor(result.verdict).second, tableWidth());
}

void drawResults(const CpuAnswer& answer, const TestResults& tests) {
  prose("cpu:name:" + answer.cpu, answer.cpu, palette().yellow, tableWidth());
  drawHeadings();
  double overhead = 0;
  for (const ClaimResult& claim : tests.claims()) {
    const CpuResult* result = resultOn(claim.line, answer);
    if (!result) continue;
    drawResult(claim, *result);
    overhead = std::max(overhead, result->overheadNanoseconds);
  }
  if (overhead == 0) return;
  prose(fmt::format("Each time is the best of several batches, less the {} that starting any call takes.",
                    durationText(overhead)),
        palette().faint, tableWidth());
}

bool hasTests(const Document& document) {
  return !document.hasErrors() && !document.compilation()->claims().tests.empty();
}

/// Shows the CPU's results beside the stepper's. With no server, it gives the command.
class CpuButton final : public ControlView {
 public:
  explicit CpuButton(CpuFeature& feature) : feature_(feature) {}

  float width(const Workspace&) const override { return buttonWidth(kCpuLabel); }
  void draw(Workspace& workspace) override;

 private:
  void press(Workspace& workspace);
  void drawAnswer(const Workspace& workspace);
  void drawCommand(std::string_view lead);

  CpuFeature& feature_;
  std::string command_;  // empty if the source is too large for a link
};

}  // namespace

void CpuButton::draw(Workspace& workspace) {
  if (button("cpu", kCpuLabel)) press(workspace);
  if (!beginPopover("cpu results")) return itemTooltip("Run the tests on the real processor, and time them");
  if (!hasTests(workspace.document())) {
    prose("cpu:nothing",
          workspace.document().hasErrors() ? "The source has errors." : "Add a test first, such as: test f(2) == 4",
          palette().text, proseWidth());
  } else if (workspace.host().hasServer()) {
    drawAnswer(workspace);
  } else {
    drawCommand("A page cannot run machine code by itself. This command runs the same tests on your CPU:");
  }
  endMenu();
}

void CpuButton::press(Workspace& workspace) {
  workspace.catchUp();
  ImGui::OpenPopup("cpu results");
  if (!hasTests(workspace.document())) return;
  const std::string& source = workspace.document().editor().text();
  const Result<std::string> link = writeLink({.source = course::withoutSolution(source)}, workspace.host().linkBase());
  command_ = link ? fmt::format("spillway test {}", quotedForShell(*link)) : "";
  feature_.ask();
  if (!workspace.host().hasServer() && link) ImGui::SetClipboardText(command_.c_str());
}

void CpuButton::drawAnswer(const Workspace& workspace) {
  const CpuAnswer* answer = feature_.answer();
  if (feature_.isWaiting()) return prose("cpu:waiting", "Running on the CPU…", palette().muted, proseWidth());
  if (!answer) {
    return prose("cpu:outdated", "The text has changed since that run began. Run it again.", palette().text,
                 proseWidth());
  }
  if (answer->failure.empty()) return drawResults(*answer, workspace.document().tests());
  prose("cpu:refused", answer->failure, palette().red, proseWidth());
  drawCommand("This command runs the same tests without the server:");
}

void CpuButton::drawCommand(std::string_view lead) {
  if (command_.empty()) {
    return prose("Save the source in a file, and run: spillway test FILE", palette().text, proseWidth());
  }
  prose("cpu:command", lead, palette().text, proseWidth());
  copyField(command_, proseWidth());
  if (feature_.isCommandCopied())
    return prose("cpu:copied", "It is copied. Paste it into a terminal.", palette().green, proseWidth());
  prose(fmt::format("Press {} to copy it.", shortcutName("C")), palette().muted, proseWidth());
}

std::unique_ptr<View> viewOf(CpuFeature& feature) { return std::make_unique<CpuButton>(feature); }

}  // namespace spillway::web
