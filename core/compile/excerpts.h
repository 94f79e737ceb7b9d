#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/program/program.h"

namespace spillway {

/// The source's text for a function's statements, in any language. That is a statement's whole line, unless another
/// block, a label, the header or the end is on it too: then the line is cut at their columns. An instruction
/// stays whole where the block before its own has its operands in parentheses.
class Excerpts {
 public:
  /// `file` is the text that has the function, which a Program does not.
  Excerpts(const program::Function& function, const program::Program& program, std::string_view file);

  /// Nothing if another statement has taken the same text, or if this one was never written.
  std::string_view take(uint32_t statement);

 private:
  std::vector<std::string_view> texts_;  // the first is empty
  std::vector<uint32_t> places_;         // in those, of each statement
};

}  // namespace spillway
