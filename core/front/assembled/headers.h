#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/meta/type.h"

namespace spillway::assembled {

/// What a `#: func` line says.
struct Header {
  struct Parameter {
    std::string name;
    Type type = Type::None;
    Span span;  // of its name
  };

  Span name;
  std::vector<Parameter> parameters;
  bool isVariadic = false;
  Type result = Type::None;
};

/// `line` is a span of the text that starts with the word `func`. The rest is as the IR writes it.
std::optional<Header> readHeader(std::string_view text, Span line, Diagnostics& diagnostics);

}  // namespace spillway::assembled
