#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/course/key.h"
#include "core/course/lesson.h"
#include "core/front/compile.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The lessons that come with the page, the one that the text is, if any, and which have been finished.
class Course {
 public:
  struct Entry {
    std::string_view name;
    std::string_view source;
    course::Lesson lesson;
  };

  struct Goal {
    enum class Is : uint8_t { Unmet, Checking, Met };

    Is is = Is::Unmet;
    std::string words;  // "2 of 3 checks hold"
  };

  /// What the student has asked to see. It starts afresh with each lesson.
  struct Revealed {
    bool answer = false;
    bool hint = false;
    bool solution = false;
  };

  /// What the user has typed, the newest first. A lesson opens as the first that is an edit of it.
  std::function<std::vector<std::string>()> typedTexts = [] { return std::vector<std::string>(); };

  /// The views must outlive the course.
  void add(std::string_view name, std::string_view source);
  const std::vector<Entry>& entries() const { return entries_; }

  /// Keeps up with the text and its tests. It is cheap when nothing has changed.
  void follow(const Document& document, const std::function<std::string()>& handedOutGoal);

  const course::Lesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }
  /// The first mistake in the notes, for their author; or empty.
  const std::string& mistake() const { return mistake_; }
  const Goal& goal() const { return goal_; }
  /// The entry after the present one, if there are both.
  const Entry* next() const;

  void open(const Entry& entry, Workspace& workspace);
  /// Replaces the text with the solved lesson.
  void solve(Workspace& workspace) const;

  bool isFinished(const std::string& title) const { return finished_.contains(title); }
  /// The titles of the finished lessons, a line each, to be stored; and to be merged in again.
  std::string progress() const;
  void addProgress(std::string_view stored);

  Revealed revealed;

 private:
  const Entry* entryMeantBy(std::string_view text) const;
  std::optional<std::string> lastEditOf(const Entry& entry, const Editor& editor) const;
  void read(const front::CompiledSource& compilation);
  void holdToGoal(const front::CompiledSource& compilation, std::string_view handedOut);
  Goal judge(const Document& document) const;

  std::vector<Entry> entries_;
  std::set<std::string> finished_;

  std::shared_ptr<const front::CompiledSource> seen_;
  std::optional<course::Lesson> lesson_;
  std::string mistake_;
  Goal goal_;

  // The goal is fixed if the lesson is one of the entries, or was handed out.
  const Entry* entry_ = nullptr;
  std::string keyText_;
  std::optional<course::Key> key_;
  std::optional<std::string> departure_;
};

}  // namespace spillway::web
