#include "web/lessons/lesson_card.h"

#include <algorithm>
#include <array>
#include <optional>

#include "core/base/text.h"

namespace spillway::web {
namespace {

using Step = LessonCard::Step;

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

void LessonCard::follow(LessonAttempt attempt) {
  if (attempt.notes.title != attempt_.notes.title) reading_ = {};
  attempt_ = std::move(attempt);
  refusal_.clear();
}

void LessonCard::describe(Sheet& sheet) {
  describeNotes(sheet, stepsOf(attempt_.notes));
  describeFoot(sheet, {});
  run(sheet.pressed());
}

void LessonCard::describeInSteps(Sheet& sheet) {
  const std::vector<Step> steps = stepsOf(attempt_.notes);
  if (std::find(steps.begin(), steps.end(), reading_.step) == steps.end()) reading_.step = steps.front();
  describeNotes(sheet, {reading_.step});
  describeFoot(sheet, steps);
  run(sheet.pressed());
}

void LessonCard::describeParagraphs(Sheet& sheet, std::string_view note, const Look& look, const Phrase& ending) const {
  const auto group = sheet.group(look);
  if (note.empty()) sheet.text(ending);
  while (!note.empty()) {
    const Phrase paragraph = phraseOfNote(takeLine(note), workspace_.panels());
    sheet.text(note.empty() && !ending.empty() ? paragraph + " " + ending : paragraph);
  }
}

void LessonCard::describeNotes(Sheet& sheet, const std::vector<Step>& steps) const {
  const auto group = sheet.group({.name = "lesson:notes"});
  sheet.text(attempt_.mistake, {.name = "lesson:mistake", .tone = Tone::Bad});
  for (const Step step : steps) {
    if (step == Step::Read) describeParagraphs(sheet, attempt_.notes.text, {.name = "lesson:text"});
    if (step == Step::Predict) describeQuestion(sheet);
    if (step == Step::Edit) describeTask(sheet);
  }
}

void LessonCard::describeQuestion(Sheet& sheet) const {
  const course::Lesson& notes = attempt_.notes;
  const Phrase offer = disclosure("lesson:show-answer", "the answer", reading_.showsAnswer);
  sheet.subheading(nameOfStep(Step::Predict));
  describeParagraphs(sheet, notes.question, {.name = "lesson:predict"}, notes.answer.empty() ? Phrase() : offer);
  if (reading_.showsAnswer) describeParagraphs(sheet, notes.answer, {.name = "lesson:answer", .tone = Tone::Quiet});
}

// The solution is offered only after the hint.
void LessonCard::describeTask(Sheet& sheet) const {
  const course::Lesson& notes = attempt_.notes;
  const Phrase hintOffer = disclosure("lesson:show-hint", "the hint", reading_.showsHint);
  const Phrase solutionOffer =
      notes.solution.empty() ? Phrase() : disclosure("lesson:show-solution", "the solution", reading_.showsSolution);
  if (!notes.task.empty()) sheet.subheading(nameOfStep(Step::Edit));
  describeParagraphs(sheet, notes.task, {.name = "lesson:edit"}, notes.hint.empty() ? solutionOffer : hintOffer);
  if (!notes.hint.empty()) {
    if (!reading_.showsHint) return;
    describeParagraphs(sheet, notes.hint, {.name = "lesson:hint", .tone = Tone::Quiet}, solutionOffer);
  }
  if (attempt_.hasHeldSpoilers) {
    sheet.text("To adapt this lesson, " + action("lesson:notes-in", "put all its notes in the editor") + ".",
               {.tone = Tone::Quiet});
  }
  if (!reading_.showsSolution || notes.solution.empty()) return;
  sheet.code(tonedChanges(notes.solution), {.name = "lesson:solution"});
  sheet.button({"lesson:solve", "Put it in the editor"});
  sheet.status(refusal_, {.name = "lesson:unsolved", .tone = Tone::Warning});
}

void LessonCard::describeFoot(Sheet& sheet, const std::vector<Step>& steps) {
  const Standing standing = standingOf(attempt_, workspace_.document());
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
  if (isMet && nextLesson() != nullptr) sheet.button({.id = "lesson:next", .label = "Next lesson", .isPrimary = true});
}

const StockLesson* LessonCard::nextLesson() const {
  return attempt_.stock == nullptr ? nullptr : nextInTrack(*attempt_.stock);
}

// These wait for the end of the description, which reads what they change.
void LessonCard::run(std::string_view pressed) {
  if (pressed == "lesson:show-answer") reading_.showsAnswer = !reading_.showsAnswer;
  if (pressed == "lesson:show-hint") reading_.showsHint = !reading_.showsHint;
  if (pressed == "lesson:show-solution") reading_.showsSolution = !reading_.showsSolution;
  if (pressed.starts_with(kPanelAction)) workspace_.panels().reveal(pressed.substr(kPanelAction.size()));
  if (pressed == "lesson:notes-in") {
    const std::string whole = workspace_.wholeSources()[FileId{}].text;
    workspace_.document().files().editorOf({}).amend(whole);
    workspace_.goTo({}, whole.size());
  } else if (pressed == "lesson:solve") {
    solve();
  } else if (pressed == "lesson:next" && nextLesson() != nullptr) {
    openLesson(workspace_, *nextLesson());
  }
}

void LessonCard::solve() {
  Sources sources = workspace_.document().sources();
  std::string& text = sources[FileId{}].text;
  const std::string& start = attempt_.stock != nullptr ? attempt_.stock->start : text;
  Diagnostics ignored;
  const std::optional<std::string> solved = course::applySolution(start, attempt_.notes.solution, ignored);
  if (!solved) {
    refusal_ = "The program no longer has the lines that this removes. Undo your edit, or make the change by hand.";
  } else if (*solved == text) {
    refusal_ = "It is in the editor already.";
  } else {
    reading_.showsSolution = false;
    text = *solved;
    workspace_.open(std::move(sources));
  }
}

}  // namespace spillway::web
