#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "web/workspace/feature.h"

namespace spillway::web {

/// Where on the page a feature goes.
enum class Place : uint8_t {
  // Cards, each of which shows one of its panels at a time.
  Lesson,
  Source,
  Code,
  Frame,
  Details,
  Results,
  Help,
  // The top bar, from left to right.
  Menus,
  Options,
  Actions,
  // Strips across the page: one above the cards, and two below.
  Welcome,
  Notices,
  Timeline,
};

constexpr bool isInTopBar(Place place) {
  return place == Place::Menus || place == Place::Options || place == Place::Actions;
}
constexpr bool isStrip(Place place) {
  return place == Place::Welcome || place == Place::Notices || place == Place::Timeline;
}
constexpr bool isCard(Place place) { return !isInTopBar(place) && !isStrip(place); }

enum class Shown : uint8_t {
  Always,         // but a panel that says it has nothing to say waits under "More"
  WhenOfUse,      // while it has something to say, or has been asked for. Until then it is under "More"
  OnlyWhenOfUse,  // while it has something to say. It cannot be asked for
};

struct Maker {
  std::unique_ptr<Feature> (*feature)(Workspace& workspace);
  /// Gives null if the feature's Sheet is to be drawn.
  std::unique_ptr<View> (*view)(Feature& feature);
};

/// A row of the table of features.
struct FeatureRow {
  std::string_view name;  // in links, and for `Panels::open`
  std::string_view title;
  Place place;
  Shown shown;
  Maker make;
  std::string_view purpose = {};  // of a tab, for one who has never opened it
  bool needsRoom = false;         // so opening it makes its card tall
};

}  // namespace spillway::web
