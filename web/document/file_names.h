#pragma once

#include <string>
#include <string_view>

#include "core/base/sources.h"

/// In the page a file's name always tells its language, as it must in a link and on disk.
namespace spillway::web {

/// Without the ending of a language.
std::string_view stemOf(std::string_view name);

/// The name with an ending that tells the language, and with nothing that a link or a folder would misread.
std::string nameFor(std::string_view wanted, Language language);

}  // namespace spillway::web
