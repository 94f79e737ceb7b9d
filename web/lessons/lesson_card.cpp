// What a lesson's card says and offers.

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "web/lessons/lessons_feature.h"
#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

using Step = LessonsFeature::Step;

std::string nameOfStep(Step step) { return std::array{"Read", "Predict", "Edit"}[static_cast<size_t>(step)]; }

/// Those that the lesson has something for, and at least one.
std::vector<Step> stepsOf(const course::Lesson& notes) {
  std::vector<Step> steps;
  if (!notes.text.empty()) steps.push_back(Step::Read);
  if (!notes.question.empty() || !notes.answer.empty()) steps.push_back(Step::Predict);
  if (!notes.task.empty() || !notes.hint.empty() || !notes.solution.empty() || steps.empty())
    steps.push_back(Step::Edit);
  return steps;
}

constexpr std::string_view kPanelAction = "panel:";

const FeatureRow* panelTitled(std::string_view title, const Panels& panels) {
  for (const Panels::Entry& entry : panels.all()) {
    if (isCard(entry.row().place) && entry.row().title == title) return &entry.row();
  }
  return nullptr;
}

/// What is between backticks is code, and a panel's title in square brackets is a link that shows the panel.
Phrase phraseOfNote(std::string_view note, const Panels& panels) {
  Phrase phrase;
  size_t done = 0;
  for (size_t opening = note.find('['); opening != std::string_view::npos; opening = note.find('[', opening + 1)) {
    const size_t closing = note.find_first_of("[]", opening + 1);
    if (closing == std::string_view::npos || note[closing] != ']') continue;
    if (const FeatureRow* panel = panelTitled(note.substr(opening + 1, closing - opening - 1), panels)) {
      phrase += withCode(note.substr(done, opening - done));
      phrase += action(std::string(kPanelAction).append(panel->name), panel->title);
      done = closing + 1;
    }
  }
  return phrase + withCode(note.substr(done));
}

/// It keeps its place once it is pressed, and so the focus.
Phrase disclosure(std::string_view id, std::string_view what, bool isShown) {
  return action(id, std::string(isShown ? "Hide " : "Show ").append(what));
}

Phrase tonedChanges(const std::vector<course::Change>& solution) {
  Phrase lines;
  const auto add = [&](Tone tone, const std::string& line) {
    lines += toned(tone, lines.empty() ? line : "\n" + line);
  };
  for (const course::Change& change : solution) {
    for (const std::string& line : change.removed) add(Tone::Bad, "- " + line);
    for (const std::string& line : change.added) add(Tone::Good, "+ " + line);
  }
  return lines;
}

}  // namespace

void LessonsFeature::describe(Sheet& sheet) {
  if (!attempt_) return;
  if (const auto notes = sheet.group({.name = "lesson:notes"})) {
    sheet.text(attempt_->mistake, {.name = "lesson:mistake", .tone = Tone::Bad});
    for (const Step step : stepsOf(attempt_->notes)) describeStep(sheet, step);
  }
  describeFoot(sheet, {});
  runPressedAction(sheet);
}

void LessonsFeature::describeInSteps(Sheet& sheet) {
  if (!attempt_) return;
  const std::vector<Step> steps = stepsOf(attempt_->notes);
  if (std::find(steps.begin(), steps.end(), reading_.step) == steps.end()) reading_.step = steps.front();
  if (const auto notes = sheet.group({.name = "lesson:notes"})) {
    sheet.text(attempt_->mistake, {.name = "lesson:mistake", .tone = Tone::Bad});
    describeStep(sheet, reading_.step);
  }
  describeFoot(sheet, steps);
  runPressedAction(sheet);
}

void LessonsFeature::describeParagraphs(Sheet& sheet, std::string_view note, const Look& look,
                                        const Phrase& ending) const {
  const auto group = sheet.group(look);
  if (note.empty()) sheet.text(ending);
  while (!note.empty()) {
    const Phrase paragraph = phraseOfNote(takeLine(note), workspace().panels());
    sheet.text(note.empty() && !ending.empty() ? paragraph + " " + ending : paragraph);
  }
}

void LessonsFeature::describeStep(Sheet& sheet, Step step) {
  const course::Lesson& notes = attempt_->notes;
  if (step == Step::Read) return describeParagraphs(sheet, notes.text, {.name = "lesson:text"});
  if (step == Step::Predict) {
    sheet.subheading("Predict");
    const Phrase offer = disclosure("lesson:show-answer", "the answer", reading_.showsAnswer);
    describeParagraphs(sheet, notes.question, {.name = "lesson:predict"}, notes.answer.empty() ? Phrase() : offer);
    if (reading_.showsAnswer) describeParagraphs(sheet, notes.answer, {.name = "lesson:answer", .tone = Tone::Quiet});
    return;
  }
  if (!notes.task.empty()) sheet.subheading("Edit");
  describeHelpWithEdit(sheet);
}

// The solution is offered only after the hint.
void LessonsFeature::describeHelpWithEdit(Sheet& sheet) {
  const course::Lesson& notes = attempt_->notes;
  Phrase lastOffer;
  if (!notes.solution.empty()) lastOffer = disclosure("lesson:show-solution", "the solution", reading_.showsSolution);
  const Phrase hintOffer = disclosure("lesson:show-hint", "the hint", reading_.showsHint);
  describeParagraphs(sheet, notes.task, {.name = "lesson:edit"}, notes.hint.empty() ? lastOffer : hintOffer);
  if (!notes.hint.empty() && !reading_.showsHint) return;
  if (!notes.hint.empty())
    describeParagraphs(sheet, notes.hint, {.name = "lesson:hint", .tone = Tone::Quiet}, lastOffer);
  if (attempt_->hasHeldSpoilers)
    sheet.text("To adapt this lesson, " + action("lesson:notes-in", "put all its notes in the editor") + ".",
               {.tone = Tone::Quiet});
  if (!reading_.showsSolution || notes.solution.empty()) return;
  sheet.code(tonedChanges(notes.solution), {.name = "lesson:solution"});
  sheet.button({"lesson:solve", "Put it in the editor"});
  sheet.status(reading_.refusal, {.name = "lesson:unsolved", .tone = Tone::Warning});
}

void LessonsFeature::describeFoot(Sheet& sheet, const std::vector<Step>& steps) {
  const Standing standing = standingOf(*attempt_, workspace().document());
  const bool isMet = standing.is == Standing::Is::Met;
  sheet.status(standing.words, {.name = "lesson:goal",
                                .tone = isMet ? Tone::Good : Tone::Quiet,
                                .isBusy = standing.is == Standing::Is::Checking});
  const auto buttons = sheet.line({.name = "lesson:buttons"});
  const auto here = std::find(steps.begin(), steps.end(), reading_.step);
  if (here != steps.begin() && sheet.button({"lesson:back", "Back"})) reading_.step = here[-1];
  if (steps.end() - here > 1 &&
      sheet.button({.id = "lesson:on", .label = "Next: " + nameOfStep(here[1]), .isPrimary = !isMet}))
    reading_.step = here[1];
  const StockLesson* stock = attempt_->stock;
  if (isMet && stock != nullptr && stock != &stockLessons().back() &&
      sheet.button({.id = "lesson:next", .label = "Next lesson", .isPrimary = true}))
    openLesson(workspace(), stock[1]);
}

// These wait for the end of the description, which reads what they change.
void LessonsFeature::runPressedAction(const Sheet& sheet) {
  const std::string_view pressed = sheet.pressed();
  if (pressed == "lesson:show-answer") reading_.showsAnswer = !reading_.showsAnswer;
  if (pressed == "lesson:show-hint") reading_.showsHint = !reading_.showsHint;
  if (pressed == "lesson:show-solution") reading_.showsSolution = !reading_.showsSolution;
  if (pressed.starts_with(kPanelAction)) workspace().panels().reveal(pressed.substr(kPanelAction.size()));
  if (pressed == "lesson:solve") solve();
  if (pressed == "lesson:notes-in") {
    const std::string whole = workspace().wholeText();
    workspace().document().editor().amend(whole);
    workspace().goTo(whole.size());
  }
}

void LessonsFeature::solve() {
  const std::string& text = workspace().document().editor().text();
  Diagnostics ignored;
  const std::optional<std::string> solved = course::applySolution(
      attempt_->stock != nullptr ? attempt_->stock->start : text, attempt_->notes.solution, ignored);
  if (!solved) {
    reading_.refusal = "The program no longer has the lines that this removes. Undo your edit, or do it by hand.";
  } else if (*solved == text) {
    reading_.refusal = "It is in the editor already.";
  } else {
    workspace().open(*solved);
  }
}

}  // namespace spillway::web
