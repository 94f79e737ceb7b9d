#pragma once

#include <string_view>
#include <vector>

#include "core/base/sources.h"
#include "core/course/items.h"

namespace spillway::course {

/// The functions and data of a text in another language than ours, in order. `named` are the names that claims and
/// `exercise` lines have, in any file: in assembly, only use tells a function's label from a loop's.
std::vector<Item> definitionsOf(std::string_view text, Language language, const Names& named);

/// The body of a function that is yet to be written. It compiles whatever the function's type.
std::string_view unwrittenBodyIn(Language language);

}  // namespace spillway::course
