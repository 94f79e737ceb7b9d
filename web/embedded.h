#pragma once

#include <span>
#include <string_view>

/// Files that the build compiles into the program (cmake/embed.cmake).
namespace spillway::web {

struct EmbeddedFile {
  /// Without folder or extension.
  std::string_view name;
  std::string_view contents;
};

/// The font for code, then the font for prose.
std::span<const EmbeddedFile> fontFiles();

/// assets/examples, in the order of their names.
std::span<const EmbeddedFile> exampleFiles();

}  // namespace spillway::web
