#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/base/sources.h"
#include "core/front/assembled/headers.h"
#include "core/object/assembly.h"

namespace spillway::assembled {

/// All that one file says by itself.
struct File {
  std::string_view text;  // which outlives this
  object::Assembly assembly;
  std::map<std::string, Header, std::less<>> headers;  // by the function's name
};

/// It is of no use after an error.
File readFile(const SourceFile& source, Diagnostics& diagnostics);

}  // namespace spillway::assembled
