#pragma once

#include <string_view>

namespace spillway::web {

/// An example starts with two comment lines: its title, and what it shows.
struct Example {
  static Example from(std::string_view name, std::string_view source);

  std::string_view name;
  std::string_view title;
  std::string_view summary;
  std::string_view source;
};

}  // namespace spillway::web
