#include "core/front/source/unit.h"

#include <fmt/format.h>

namespace spillway::front {

void Joint::offer(std::string_view name, Span span, const Export& offered) const {
  const Export* first = exports.add(name, offered);
  if (first == nullptr || first->line.file() == file) return;
  diagnostics.error(span,
                    fmt::format("{} is also defined on line {}", inQuotes(name), builder.draft().nameOf(first->line)));
}

}  // namespace spillway::front
