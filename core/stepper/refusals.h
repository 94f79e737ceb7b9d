#pragma once

#include <optional>
#include <string>

#include "core/decode/decoded.h"
#include "core/stepper/exception.h"

namespace spillway::stepper {

/// What a tutor would say of an instruction that an engine has refused, or of bytes that are none.
std::string whyRefused(Exception exception, const std::optional<decode::Decoded>& decoded);

}  // namespace spillway::stepper
