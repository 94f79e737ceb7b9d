#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "web/app/views.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

struct Card {
  Place place;
  const char* landmark;
  std::string_view tab;  // its title where it is a tab, or nothing for that of its open panel
};

/// In the order of the Tab key.
constexpr std::array<Card, 7> kCards = {{{Place::Lesson, "lesson", ""},
                                         {Place::Source, "source", "Source"},
                                         {Place::Results, "tests", ""},
                                         {Place::Code, "asm", "Code"},
                                         {Place::Frame, "frame", ""},
                                         {Place::Details, "encoding", "Details"},
                                         {Place::Help, "help:card", "Help"}}};

/// Where the cards go. With room, all are in view. With less, the first few keep a column each, and the others
/// share one, under a row of tabs.
class Arrangement {
 public:
  Arrangement(Workspace& workspace, const Views& views) : workspace_(workspace), views_(views) {}

  /// Decides for this frame which cards have room of their own.
  void fit(ImVec2 screen);
  /// Shares out `area`, and draws the splitters and tabs.
  void arrange(ImRect area);
  /// Takes room from the lowest cards alone, so that no other moves for what is there only for a while.
  void endAt(float bottom);

  bool shows(Place card) const;
  /// For a card that shows.
  const ImRect& operator[](Place card) const { return areas_[static_cast<size_t>(card)]; }
  void bringForward(Place card);

  /// Whether no card is a tab. Only then can one give its room to another.
  bool showsAll() const { return columns_ == Columns::All; }
  bool showsDetailsAlone() const { return showsAll() && workspace_.panels().areDetailsAlone(); }
  bool isLessonFolded() const { return isLessonFolded_; }
  void foldLesson(bool isFolded) { isLessonFolded_ = isFolded; }

 private:
  /// Which cards have room of their own, Help apart.
  enum class Columns : uint8_t { None, Source, SourceAndCode, All };

  Columns columnsIn(ImVec2 room) const;
  bool hasOwnRoom(Place card) const;
  bool isPresent(Place card) const { return workspace_.panels().openAt(card) != nullptr; }
  std::string_view tabOf(const Card& card) const;
  /// Gives a card the first part of `area`, and returns the rest.
  ImRect splitOff(Place card, Splitter& splitter, const ImRect& area);
  ImRect splitOffHelp(const ImRect& area);
  ImRect splitOffLesson(const ImRect& area);
  void arrangeAll(const ImRect& area);
  void arrangeInTabs(ImRect area);
  void put(Place card, const ImRect& area) { areas_[static_cast<size_t>(card)] = area; }

  Workspace& workspace_;
  const Views& views_;
  Columns columns_ = Columns::All;
  bool hasHelpColumn_ = false;
  Place openTab_ = Place::Source;
  bool isLessonFolded_ = false;
  std::array<ImRect, kCards.size()> areas_;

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
  Splitter restFromHelp_{"splitter:help", ImGuiAxis_X, 0.7f};
};

}  // namespace spillway::web
