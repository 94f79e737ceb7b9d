#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "web/workspace/feature.h"
#include "web/workspace/row.h"

namespace spillway::web {

/// The features, as the table has them, and which panel of each card is open.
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

   private:
    friend Panels;

    const FeatureRow* row_;
    std::unique_ptr<Feature> feature_;
    bool isChosen_ = false;
  };

  void install(std::span<const FeatureRow> table, Workspace& workspace);

  std::span<const Entry> all() const { return entries_; }
  /// Those that are present, in the table's order.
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
  /// Puts its card back to rest, if it is open.
  void close(std::string_view name);
  void putToRest(Place card);

  bool areDetailsLarge() const { return areDetailsLarge_; }
  void enlargeDetails(bool isLarge) { areDetailsLarge_ = isLarge; }

 private:
  Entry* named(std::string_view name);
  const Entry* firstAt(Place place) const;

  std::vector<Entry> entries_;
  bool areDetailsLarge_ = false;
};

}  // namespace spillway::web
