#pragma once

#include <string>
#include <string_view>

namespace spillway::sir {

// These are asked only about characters beyond ASCII.

bool isUnicodeSpace(char32_t code);
bool isUnicodeLetter(char32_t code);

/// A message for a character that has no use in a program, which names the look-alikes that word processors make.
std::string describeStray(std::string_view character);

}  // namespace spillway::sir
