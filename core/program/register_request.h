#pragma once

#include <string_view>

#include "core/meta/options.h"
#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::program {

/// Drops, with a warning, each request that no allocation could grant.
void dropImpossibleRequests(Function& function, const Options& options, Problems& problems);

/// Says why a variable cannot have the register that it has asked for.
void warnOfRefusal(const Function& function, const RegisterRequest& request, std::string_view reason,
                   Problems& problems);

}  // namespace spillway::program
