#pragma once

#include <span>
#include <string_view>

#include "core/base/sources.h"

/// Files that the build compiles into the program (cmake/embed.cmake).
namespace spillway::web {

struct EmbeddedFile {
  /// Without folder or extension.
  std::string_view name;
  std::string_view contents;
  /// With its extension. The files of a folder that is one program come together, and have its `name`.
  std::string_view fileName;

  Language language() const { return languageOfFile(fileName).value_or(Language::Sir); }
};

/// The font for code, then the font for prose.
std::span<const EmbeddedFile> fontFiles();

/// assets/examples with assets/programs after them, and assets/lessons, each in the order of their names.
std::span<const EmbeddedFile> exampleFiles();
std::span<const EmbeddedFile> lessonFiles();

}  // namespace spillway::web
