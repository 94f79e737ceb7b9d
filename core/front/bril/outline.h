#pragma once

#include <string_view>

#include "core/front/source/outline.h"

namespace spillway::bril {

front::Outline outlineOf(std::string_view text);

}  // namespace spillway::bril
