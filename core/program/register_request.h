#pragma once

#include <string_view>

#include "core/base/diagnostic.h"
#include "core/program/program.h"

namespace spillway::program {

/// Says why a variable cannot have the register that it has asked for.
void warnOfRefusal(const Function& function, const RegisterRequest& request, std::string_view reason,
                   Diagnostics& diagnostics);

}  // namespace spillway::program
