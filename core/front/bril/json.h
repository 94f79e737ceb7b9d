#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"

namespace spillway::bril {

/// Whether it starts as JSON does, and as Bril's text never can.
bool isJson(std::string_view text);

/// Says where the text from an offset on has come from.
struct Origin {
  uint32_t offset = 0;
  Span inJson;
};

struct Conversion {
  std::string text;
  std::vector<Origin> origins;  // in order
};

/// A program in Bril's JSON as Bril's text, with an instruction on each line. It gives nothing for JSON that is not
/// shaped like a program. What is wrong with the program itself is left for the text to show.
std::optional<Conversion> convertJson(std::string_view json, Diagnostics& diagnostics);

/// The same for whatever is read from a file or pasted, which is left as it is if this gives nothing.
std::optional<std::string> textOfJson(std::string_view json);

}  // namespace spillway::bril
