#pragma once

#include <string_view>

#include "core/front/outline/outline.h"

namespace spillway::sir {

front::Outline outlineOf(std::string_view text);

}  // namespace spillway::sir
