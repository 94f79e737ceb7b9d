#pragma once

#include <string>
#include <string_view>

#include "core/course/key.h"

namespace spillway::course {

/// A text's `options`, `test` and `expect` lines alone, from which the same Key can be made. It may have errors.
std::string goalOf(std::string_view text);

/// The key that a text states, which need not have the functions that its claims are about.
Key keyStatedBy(std::string_view text);

}  // namespace spillway::course
