#pragma once

#include <string_view>
#include <vector>

#include "core/base/sources.h"

namespace spillway::web {

/// An example's first file starts with two comment lines: its title, and what it shows.
struct Example {
  /// Those that come with the page, in the order of their names.
  static std::vector<Example> all();

  Language language() const { return sources[FileId{}].language; }

  std::string_view name;
  std::string_view title;
  std::string_view summary;
  Sources sources;
};

}  // namespace spillway::web
