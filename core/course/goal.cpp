#include "core/course/goal.h"

#include <fmt/format.h>

#include "core/front/sir/parser.h"
#include "core/program/options.h"

namespace spillway::course {

std::string goalOf(std::string_view text) {
  Diagnostics ignored;
  const sir::Tree tree = sir::parse(text, ignored);
  std::string goal = "options";
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(tree.options) != option.get(Options()))
      goal += fmt::format(" {}={}", option.name, option.textIn(tree.options));
  }
  for (const claims::Claim& claim : tree.claims.tests) goal += '\n' + claim.text;
  for (const claims::Claim& claim : tree.claims.expectations) goal += '\n' + claim.text;
  return goal;
}

Key keyStatedBy(std::string_view text) {
  Diagnostics ignored;
  const sir::Tree tree = sir::parse(text, ignored);
  return {tree.options, tree.claims};
}

}  // namespace spillway::course
