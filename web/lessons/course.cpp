#include "web/lessons/course.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/course/goal.h"
#include "core/front/compile.h"

namespace spillway::web {
namespace {

// An indented `;;` comment right under a title reads as more of it.
std::string firstLineOfTitle(std::string_view text) {
  for (const std::string_view line : linesOf(text)) {
    if (const std::optional<course::Lesson> lesson = course::readLesson(line)) return lesson->title;
  }
  return "";
}

}  // namespace

void Course::add(std::string_view name, std::string_view source) {
  if (std::optional<course::Lesson> lesson = course::readLesson(source))
    entries_.push_back({name, source, std::move(*lesson)});
}

void Course::follow(const Document& document, const std::function<std::string()>& handedOutGoal) {
  if (seen_ != document.compilation()) {
    seen_ = document.compilation();
    read(*seen_);
    holdToGoal(*seen_, handedOutGoal());
  }
  if (!lesson_) return;
  goal_ = judge(document);
  if (goal_.is == Goal::Is::Met) finished_.insert(lesson_->title);
}

// A title alone stands for the entry's notes, which keeps their answers out of the editor.
const Course::Entry* Course::entryMeantBy(std::string_view text) const {
  const std::optional<course::Lesson> lesson = course::readLesson(text);
  if (!lesson || !lesson->text.empty()) return nullptr;
  const std::string title = firstLineOfTitle(text);
  const auto hasTitle = [&](const Entry& entry) { return entry.lesson.title == title; };
  const auto found = std::find_if(entries_.begin(), entries_.end(), hasTitle);
  return found == entries_.end() ? nullptr : &*found;
}

void Course::read(const front::CompiledSource& compilation) {
  Diagnostics mistakes;
  std::optional<course::Lesson> lesson = course::readLesson(compilation.text(), mistakes);
  entry_ = entryMeantBy(compilation.text());
  if (entry_ != nullptr) lesson = entry_->lesson;
  if (!lesson || !lesson_ || lesson->title != lesson_->title) revealed = {};
  lesson_ = std::move(lesson);
  const std::vector<Diagnostic> located = std::move(mistakes).locatedIn(compilation.text());
  mistake_ = located.empty() ? "" : fmt::format("Line {}: {}", located[0].line, located[0].message);
}

void Course::holdToGoal(const front::CompiledSource& compilation, std::string_view handedOut) {
  departure_.reset();
  const std::string_view keyText = entry_ != nullptr ? entry_->source : handedOut;
  if (keyText.empty() || !compilation.ok()) return;
  if (keyText != keyText_) {
    keyText_ = keyText;
    key_ = course::keyStatedBy(keyText_);
  }
  departure_ = key_->findDeparture(compilation);
}

Course::Goal Course::judge(const Document& document) const {
  const TestResults& tests = document.tests();
  if (document.hasErrors()) return {Goal::Is::Unmet, "the text has an error"};
  if (document.isBehind() || tests.isRunning()) return {Goal::Is::Checking, "checking"};
  if (departure_) return {Goal::Is::Unmet, "to finish, " + *departure_};
  const size_t all = tests.claims().size();
  const size_t passed = tests.count(Verdict::Is::Passed);
  if (all == 0) return {Goal::Is::Unmet, "it needs a test or an expect"};
  if (passed < all) return {Goal::Is::Unmet, fmt::format("{} of {} passed", passed, counted(all, "check"))};
  return {Goal::Is::Met, "goal met"};
}

const Course::Entry* Course::next() const {
  return entry_ == nullptr || entry_ == &entries_.back() ? nullptr : entry_ + 1;
}

std::optional<std::string> Course::lastEditOf(const Entry& entry, const Editor& editor) const {
  std::vector<std::string> texts = typedTexts();
  if (editor.origin() == Origin::Typed) texts.insert(texts.begin(), editor.text());
  for (std::string& text : texts) {
    if (entryMeantBy(text) == &entry) return std::move(text);
  }
  return std::nullopt;
}

void Course::open(const Entry& entry, Workspace& workspace) {
  const std::string start = course::withTitleAlone(entry.source);
  const std::optional<std::string> edit = lastEditOf(entry, workspace.document().editor());
  if (edit && *edit != start) {
    workspace.open(*edit, Origin::Typed);
    workspace.offerStart(start);
  } else {
    workspace.open(start);
  }
  // The tab that the last lesson asked for would only distract.
  workspace.panels().putToRest(Place::Details);
  revealed = {};
}

void Course::solve(Workspace& workspace) const {
  const std::string start =
      entry_ != nullptr ? course::withTitleAlone(entry_->source) : workspace.document().editor().text();
  Diagnostics ignored;
  if (const auto solved = course::applySolution(start, lesson_->solution, ignored)) workspace.open(*solved);
}

std::string Course::progress() const { return fmt::format("{}", fmt::join(finished_, "\n")); }

void Course::addProgress(std::string_view stored) {
  for (const std::string_view line : linesOf(stored)) finished_.emplace(line);
}

}  // namespace spillway::web
