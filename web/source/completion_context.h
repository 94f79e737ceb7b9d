#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "web/editor/text_buffer.h"

namespace spillway::web {

/// What can stand at a place in the text, as far as the words before it tell. The text need not parse.
struct CompletionContext {
  enum class Wants : uint8_t {
    Nothing,
    Item,
    Statement,   // an operation that gives no result, or a variable to assign
    Expression,  // an operation that gives one, or a variable to copy
    Variable,
    Label,
    Function,
    Callee,   // one of the library's too
    Address,  // a slot, data or a function
    Type,
    Field,
    Register,
    Option,
    OptionValue,
    Measure,  // a function, or one of its metrics or views
    Avoided,  // an operation or a function
    Keyword,
  };

  static CompletionContext at(const TextBuffer& buffer, size_t offset);

  Wants wants = Wants::Nothing;
  TextRange word;                          // the name that the place is in, or at the end of; it may be empty
  std::string_view function;               // that the place is in
  std::string_view owner;                  // the variable whose field, or the option whose value, is wanted
  std::vector<std::string_view> keywords;  // those that are wanted
};

}  // namespace spillway::web
