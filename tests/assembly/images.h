#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/front/assembly/dialect.h"
#include "core/object/assembly.h"

/// A text as linked bytes, by our assembler and by its dialect's own.
namespace spillway::assembly::test {

struct Assembled {
  object::Assembly assembly;
  std::string messages;  // a line for each: `2:5: error: ...`
};

Assembled assembled(const std::string& text, Dialect dialect, std::string_view fileName = {});

/// The bytes of each section that has any, by its name. Sections and `puts` have fixed addresses.
using Image = std::map<std::string, std::string>;

Image imageOf(const object::Assembly& assembly);

/// Those of `.text` in hexadecimal, or else the messages.
std::string codeOf(const std::string& text, Dialect dialect);

bool hasOwnAssembler(Dialect dialect);

/// The statement at which our bytes for `ours` first differ from what `as` or `nasm` makes of `theirs`, or nothing.
std::string firstDifference(const std::string& ours, const std::string& theirs, Dialect dialect);

}  // namespace spillway::assembly::test
