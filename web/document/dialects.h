#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/sources.h"
#include "core/decode/listing.h"
#include "web/editor/habits.h"

/// How each language is kept in an editor.
namespace spillway::web {

Habits habitsOf(Language language);

/// Whether what is typed after the start of a line would be in a comment or a string.
bool endsInProse(std::string_view line, Language language);

/// A form that is for programs to read, as Bril's JSON is, becomes one that is for people.
std::string readableText(std::string_view text, Language language);
/// The same, and the name follows.
void makeReadable(SourceFile& file);

/// That of the first file of assembly, if there is one.
std::optional<decode::Syntax> syntaxWrittenIn(const Sources& sources);

}  // namespace spillway::web
