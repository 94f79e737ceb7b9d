#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/program/options.h"

namespace spillway::front {

struct Settings {
  std::vector<program::Override> overrides;
  bool verify = false;                    // have the compiler check each of its own stages
  std::vector<std::string> keyFunctions;  // in grading, those that a `lacks` may name though the text has none such
  guest::Layout layout;
};

/// Reads, checks and compiles. `text` is UTF-8 without a byte order mark, as decodeText gives it.
std::shared_ptr<const Compilation> compile(std::string text, const Settings& settings = {});

}  // namespace spillway::front
