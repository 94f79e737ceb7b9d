#pragma once

#include <string_view>
#include <vector>

#include "web/reference/manual.h"

namespace spillway::web {

/// A topic that has what was searched for.
struct HelpHit {
  const manual::Topic* topic;
  std::vector<const manual::Block*> blocks;  // its few best, in their order; none if only its heading matched
};

/// The best first. Case does not count, and a word may be cut short or plural.
std::vector<HelpHit> searchManual(std::string_view query);

}  // namespace spillway::web
