#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "web/workspace/feature.h"
#include "web/workspace/row.h"

namespace spillway::web {

/// The features, as the table has them, which of them have tabs, and which panel of each card is open.
///
/// A panel that earns a tab gets it after the others, and keeps it until another text is opened. So no tab moves while
/// the user types.
class Panels {
 public:
  class Entry {
   public:
    Entry(const FeatureRow& row, Workspace& workspace) : row_(&row), feature_(row.make.feature(workspace)) {}

    const FeatureRow& row() const { return *row_; }
    Feature& feature() const { return *feature_; }
    std::string_view title() const { return feature_->title().empty() ? row_->title : feature_->title(); }
    /// Whether it is on the page at all, if only under "More".
    bool isPresent() const { return row_->shown != Shown::OnlyWhenOfUse || feature_->hasSomethingToSay(); }
    /// Otherwise it waits under "More".
    bool hasTab() const {
      return earnedTabAt_ != 0 || (row_->shown != Shown::WhenOfUse && feature_->hasSomethingToSay());
    }

   private:
    friend Panels;

    const FeatureRow* row_;
    std::unique_ptr<Feature> feature_;
    bool isChosen_ = false;
    uint32_t earnedTabAt_ = 0;  // counting the tabs that have been earned
  };

  void install(std::span<const FeatureRow> table, Workspace& workspace);
  /// Gives a tab to each panel that has come to have something to say.
  void awardTabs();
  /// For another text. An open panel keeps its tab.
  void withdrawTabs();

  std::span<const Entry> all() const { return entries_; }
  /// Those that are present: first those with tabs, in their order, and then the others.
  std::vector<const Entry*> at(Place place) const;
  /// The one that was chosen, or else the first. Null if none is present.
  const Entry* openAt(Place card) const;
  bool isOpen(std::string_view name) const;
  /// Whether the card shows its first panel, as it does until another is opened.
  bool isAtRest(Place card) const;

  // A name that the table lacks is ignored.
  void open(std::string_view name);
  /// Opens it, unless its card has been turned to something else already.
  void suggest(std::string_view name);
  /// Opens it, and asks for its card to be brought into view, as one that the user has asked for must be.
  void reveal(std::string_view name);
  /// Puts its card back to rest, if it is open.
  void close(std::string_view name);
  void putToRest(Place card);
  std::optional<Place> takeCardToReveal() { return std::exchange(cardToReveal_, std::nullopt); }

  bool areDetailsLarge() const { return areDetailsLarge_; }
  void enlargeDetails(bool isLarge) { areDetailsLarge_ = isLarge; }
  /// Whether their card hides all the others, as for a projector.
  bool areDetailsAlone() const { return areDetailsAlone_; }
  void showDetailsAlone(bool isAlone) { areDetailsAlone_ = isAlone; }

 private:
  Entry* named(std::string_view name);
  const Entry* firstAt(Place place) const;
  void awardTab(Entry& entry);

  std::vector<Entry> entries_;
  uint32_t tabsEarned_ = 0;
  std::optional<Place> cardToReveal_;
  bool areDetailsLarge_ = false;
  bool areDetailsAlone_ = false;
};

}  // namespace spillway::web
