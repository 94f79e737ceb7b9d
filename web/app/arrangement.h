#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

struct Card {
  Place place;
  const char* landmark;
  std::string_view tab;  // its title where it is a tab, or nothing for that of its open panel
};

/// In the order of the Tab key.
constexpr std::array<Card, 6> kCards = {{{Place::Lesson, "lesson", "Lesson"},
                                         {Place::Source, "source", "Source"},
                                         {Place::Results, "tests", ""},
                                         {Place::Code, "asm", "Code"},
                                         {Place::Frame, "frame", ""},
                                         {Place::Details, "encoding", "Details"}}};

/// Where the cards go. With room, all are in view. With less, the first few keep a column each, and the others
/// share one, under a row of tabs.
class Arrangement {
 public:
  explicit Arrangement(const Workspace& workspace) : workspace_(workspace) {}

  /// Decides for this frame how many columns there are. A compact page never shows all cards.
  void fit(ImVec2 screen);
  /// Shares out `area`, and draws the splitters and tabs.
  void arrange(const ImRect& area);

  bool shows(Place card) const;
  /// For a card that shows.
  const ImRect& operator[](Place card) const { return areas_[static_cast<size_t>(card)]; }
  void bringForward(Place card) { open_ = hasOwnColumn(card) ? open_ : card; }
  /// Null where the lesson is a tab, which cannot fold.
  bool* isLessonFolded() { return ownColumns_ == kAll ? &isLessonFolded_ : nullptr; }

 private:
  static constexpr size_t kAll = kCards.size();

  bool hasOwnColumn(Place card) const;
  bool isPresent(Place card) const { return workspace_.panels().openAt(card) != nullptr; }
  void arrangeAll(const ImRect& area);
  std::pair<ImRect, ImRect> splitOffLesson(const ImRect& area);
  void arrangeInTabs(ImRect area);

  const Workspace& workspace_;
  size_t ownColumns_ = kAll;
  Place open_ = Place::Source;
  bool isLessonFolded_ = false;
  std::array<ImRect, kAll> areas_;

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
