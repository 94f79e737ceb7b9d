#pragma once

#include <string>
#include <string_view>

namespace spillway {

/// A text as a literal, clipped to the part around the byte at `focus`.
std::string excerptOf(std::string_view text, size_t focus = 0);

/// "expected it to print …, but it printed …". Where the two could look alike, it also names the characters in which
/// they first differ.
std::string describeOtherOutput(std::string_view expected, std::string_view printed);

}  // namespace spillway
