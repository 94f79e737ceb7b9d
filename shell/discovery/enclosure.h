#pragma once

#include <optional>
#include <string>
#include <string_view>

/// A program that was pasted into a mail, a Markdown file or a web page.
namespace spillway::shell {

/// What a reader sees of a page in HTML.
std::string textOfPage(std::string_view html);

/// The functions and classes of a message, on their own lines, without the words before and after them. Those that are
/// only quoted are not the sender's.
std::optional<std::string> findEnclosedProgram(std::string_view message);

/// Whether a source has all of an excerpt, however they are spaced.
bool hasExcerpt(std::string source, std::string excerpt);

}  // namespace spillway::shell
