#pragma once

#include <span>
#include <string_view>

#include "core/base/mistake.h"
#include "core/front/assembly/encoding.h"

namespace spillway::assembly {

/// Why an instruction has no encoding. It finds out as a person would, by changing one thing and trying again.
Mistake whyImpossible(const Instruction& instruction, std::string_view text);

/// For one that has an encoding for each of several sizes.
Mistake whyAmbiguous(const Instruction& instruction, std::span<const Encoding> choices);

Mistake missingPercent(std::string_view name, Span span);

Mistake whyUnknown(std::string_view name, Span span, Syntax syntax);

}  // namespace spillway::assembly
