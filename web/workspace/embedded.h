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

/// assets/examples and assets/lessons, each in the order of their names.
std::span<const EmbeddedFile> exampleFiles();
std::span<const EmbeddedFile> lessonFiles();

}  // namespace spillway::web
