#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

enum class Card : uint8_t { Source, Code, Frame, Details, Results, Lesson };

/// Where the cards go. With room, all are in view. With less, the first few keep a column each, and the others
/// share one, under a row of tabs.
class Arrangement {
 public:
  /// Decides for this frame how many columns there are. A compact page never shows all cards.
  void fit(ImVec2 screen, bool isCompact, bool hasLesson);
  /// Shares out `area`, and draws the splitters and tabs.
  void arrange(const Workspace& workspace, const ImRect& area);

  bool shows(Card card) const;
  /// For a card that shows.
  const ImRect& operator[](Card card) const { return areas_[static_cast<size_t>(card)]; }
  void bringForward(Card card) { open_ = hasOwnColumn(card) ? open_ : card; }
  /// Null where the lesson is a tab, which cannot fold.
  bool* isLessonFolded() { return ownColumns_ == kCards ? &isLessonFolded_ : nullptr; }

 private:
  static constexpr size_t kCards = 6;

  bool hasOwnColumn(Card card) const { return static_cast<size_t>(card) < ownColumns_; }
  void arrangeAll(const Workspace& workspace, const ImRect& area);
  std::pair<ImRect, ImRect> splitOffLesson(const ImRect& area);
  void arrangeInTabs(const Workspace& workspace, ImRect area);

  size_t ownColumns_ = kCards;
  Card open_ = Card::Source;
  bool hasLesson_ = false;
  bool isLessonFolded_ = false;
  std::array<ImRect, kCards> areas_;

  Splitter sourceFromOutput_{"splitter:source", ImGuiAxis_X, 0.335f};
  Splitter sourceFromTabs_{"splitter:source", ImGuiAxis_X, 0.44f};
  Splitter sourceFromResults_{"splitter:tests", ImGuiAxis_Y, 0.76f};
  Splitter sourceFromVariables_{"splitter:tests", ImGuiAxis_Y, 0.62f};
  Splitter lessonFromSource_{"splitter:lesson", ImGuiAxis_Y, 0.48f};
  Splitter resultsFromDetails_{"splitter:tests", ImGuiAxis_X, 0.35f};
  Splitter outputFromDetails_{"splitter:encoding", ImGuiAxis_Y, 0.62f};
  Splitter outputFromLargeDetails_{"splitter:encoding", ImGuiAxis_Y, 0.26f};
  Splitter codeFromFrame_{"splitter:frame", ImGuiAxis_X, 0.6f};
  Splitter codeFromTabs_{"splitter:frame", ImGuiAxis_X, 0.55f};
};

}  // namespace spillway::web
