#include "core/program/register_request.h"

#include <fmt/format.h>

namespace spillway::program {

void warnOfRefusal(const Function& function, const RegisterRequest& request, std::string_view reason,
                   Diagnostics& diagnostics) {
  const Variable& variable = function.variables[request.variable];
  diagnostics.warn(request.span, fmt::format("{} cannot be kept in {}: {}", inQuotes(variable.name),
                                             nameOf(variable.requested), reason));
}

}  // namespace spillway::program
