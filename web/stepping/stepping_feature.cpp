#include "web/stepping/stepping_feature.h"

#include <optional>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/engines/call_text.h"
#include "web/document/line_keys.h"
#include "web/sheet/sheet.h"
#include "web/stepping/moves.h"
#include "web/stepping/position_words.h"
#include "web/stepping/stepping_actions.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

std::string summaryOf(const Breakpoints& breakpoints, const Document& document) {
  std::vector<std::string> places;
  for (const Line line : breakpoints.lines())
    places.push_back(placeOf(line, document.compilation()->sources()) +
                     (breakpoints.isIdle(line) ? " (which has no code)" : ""));
  if (const size_t count = breakpoints.instructions().size()) places.push_back(counted(count, "instruction"));
  return places.empty() ? "" : fmt::format("Breakpoints: {}.", fmt::join(places, ", "));
}

}  // namespace

// The words come first: they change in length, and the bar grows upwards, so the buttons stay where they are.
void SteppingFeature::describe(Sheet& sheet) {
  describePosition(sheet);
  sheet.status(lineError_.empty() ? summaryOf(workspace().run().breakpoints(), workspace().document()) : lineError_,
               {.name = "breakpoints", .tone = lineError_.empty() ? Tone::Plain : Tone::Bad});
  describeControls(sheet);
  describeTimeline(sheet);
  describeBreakpoints(sheet);
}

void SteppingFeature::describeControls(Sheet& sheet) {
  describeCall(sheet);
  describeMoves(sheet);
  describeEndings(sheet);
}

void SteppingFeature::describeCall(Sheet& sheet) {
  Runner& run = workspace().run();
  const auto line = sheet.line();
  describeTestMenu(sheet);
  std::string call = run.call();
  const Sheet::Typed typed = sheet.field({"call", "Call to step through", "Type any arguments, and press Enter"}, call);
  if (typed.isEdited) run.setCall(call);
  if (typed.isEntered) run.start(call);
  if (sheet.button({"start", "Start", "Start the test on the caret's line, or else this call", "Ctrl+Enter"}))
    startAtCaret(workspace());
}

void SteppingFeature::describeTestMenu(Sheet& sheet) {
  const auto menu = sheet.menu({"pick", "Test", "Pick a test to step through"});
  if (!menu) return;
  const Document& document = workspace().document();
  if (document.hasErrors()) return sheet.text("The source has errors.", {.tone = Tone::Quiet});
  // Starting a run may compile the text anew.
  const std::shared_ptr<const front::CompiledSource> compilation = document.compilation();
  if (compilation->claims().tests.empty())
    sheet.text("There are no tests. Type a call instead.", {.tone = Tone::Quiet});
  Runner& run = workspace().run();
  for (const claims::Test& test : compilation->claims().tests) {
    const std::string call = callTextOf(*compilation, test.call);
    const bool isRunning = run.session() && run.runningCall() == call;
    if (sheet.item({"pick:" + keyOf(test.line, compilation->sources()), test.title}, isRunning)) run.start(call);
  }
}

void SteppingFeature::describeMoves(Sheet& sheet) {
  Runner& run = workspace().run();
  const auto line = sheet.line();
  for (const MoveControl& control : kMoveControls) {
    for (const Direction direction : {Direction::Forwards, Direction::Backwards}) {
      if (sheet.button(commandFor(control, direction, run))) run.move(control.move, direction);
    }
  }
}

// Stop and Close are both there for as long as the run is, so that a late or second click on one is none on the other.
void SteppingFeature::describeEndings(Sheet& sheet) {
  Runner& run = workspace().run();
  const auto line = sheet.line();
  const Command stride{
      "stride", "Step by line",
      "Whether moves go by lines of the source or by instructions. By line, an inlined call is a call.",
      run.session() ? "L" : ""};
  if (sheet.toggle(stride, run.stride() == Stride::Line)) toggleStride(run);
  if (!run.session()) return;

  const bool isMoving = run.session()->isMoving();
  const Command stop{.id = "halt",
                     .label = "Stop",
                     .hint = "Stop where the run has got to",
                     .key = run.session()->isSeeking() ? "" : "Escape",
                     .isEnabled = isMoving,
                     .isPrimary = isMoving};
  if (sheet.button(stop)) run.steer().stop();
  if (sheet.button({"close", "Close", "End this run, and show the frame map again", "Q"})) closeRun(workspace());
}

void SteppingFeature::describePosition(Sheet& sheet) const {
  const Runner& run = workspace().run();
  if (!run.callError().empty()) {
    sheet.status(run.callError(), {.name = "position", .tone = Tone::Bad});
  } else if (run.paused()) {
    sheet.status(whereaboutsOf(run, workspace().document()), {.name = "position"});
  } else {
    const bool isMoving = run.session() != nullptr;
    sheet.status(isMoving ? "Running…" : "No call is being stepped.",
                 {.name = "position", .tone = Tone::Quiet, .isBusy = isMoving});
  }
}

void SteppingFeature::describeTimeline(Sheet& sheet) {
  Runner& run = workspace().run();
  const DebugSession* session = run.session();
  if (!session) return;
  const auto line = sheet.line();
  const std::optional<uint64_t> step =
      sheet.slider({"timeline", "Timeline"}, session->intendedStep(), session->timeline().furthestStep());
  if (step) run.steer().seek(*step);
  sheet.text(progressOf(*session), {.tone = Tone::Quiet});
}

// The source and the listing have a toggle for their own place, and the source lists the lines that have one.
void SteppingFeature::describeBreakpoints(Sheet& sheet) {
  Runner& run = workspace().run();
  if (run.session()) {
    const Line line = run.session()->line();
    const Command here{.id = "break:here", .label = "Breakpoint here", .key = "Shift+B", .isEnabled = line.exists()};
    if (sheet.toggle(here, run.breakpoints().lines().contains(line))) run.toggleBreakpoint(line);
  }
  const auto fold = sheet.fold({"breaks", "Other breakpoints"});
  if (!fold) return;
  const auto line = sheet.line();
  const Sheet::Typed typed = sheet.field({"break", "Line for a breakpoint"}, typedLine_);
  if (typed.isEdited) lineError_.clear();
  if (sheet.button({"break:toggle", "Set or clear it"}) || typed.isEntered) toggleTypedLine();
  describeMarkedInstructions(sheet);
}

void SteppingFeature::toggleTypedLine() {
  workspace().catchUp();
  const std::optional<uint64_t> line = numberIn(trimmed(typedLine_));
  const size_t lines = workspace().document().editor().buffer().lineCount();
  if (workspace().document().hasErrors()) {
    lineError_ = "The source has errors, so its breakpoints cannot change.";
  } else if (!line || *line == 0 || *line > lines) {
    lineError_ = fmt::format("Type the number of a line, from 1 to {}.", lines);
  } else {
    workspace().run().toggleBreakpoint(workspace().document().lineAt(*line - 1));
    typedLine_.clear();
    lineError_.clear();
  }
}

void SteppingFeature::describeMarkedInstructions(Sheet& sheet) {
  Runner& run = workspace().run();
  const Listing& listing = workspace().document().listing();
  for (const InstructionRef at : run.breakpoints().instructions()) {
    const std::string& function = listing.nameOf(at.function);
    const Command remove{fmt::format("unbreak:{}.{}", function, at.index),
                         fmt::format("Clear the breakpoint on {} in {}", listing[at].text, function)};
    if (sheet.button(remove)) run.toggleBreakpoint(at);
  }
}

}  // namespace spillway::web
