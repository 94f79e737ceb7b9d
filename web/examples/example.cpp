#include "web/examples/example.h"

#include "core/base/text.h"

namespace spillway::web {

Example Example::from(std::string_view name, std::string_view source) {
  std::string_view rest = source;
  const std::string_view title = withoutLeading(takeLine(rest), "; ");
  const std::string_view summary = withoutLeading(takeLine(rest), "; ");
  return {name, title, summary, source};
}

}  // namespace spillway::web
