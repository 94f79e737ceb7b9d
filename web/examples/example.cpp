#include "web/examples/example.h"

#include <algorithm>

namespace spillway::web {
namespace {

std::string_view takeComment(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line.substr(std::min(line.find_first_not_of("; "), line.size()));
}

}  // namespace

Example Example::from(std::string_view name, std::string_view source) {
  std::string_view rest = source;
  const std::string_view title = takeComment(rest);
  const std::string_view summary = takeComment(rest);
  return {name, title, summary, source};
}

}  // namespace spillway::web
