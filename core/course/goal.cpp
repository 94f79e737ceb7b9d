#include "core/course/goal.h"

#include <fmt/format.h>

#include "core/front/sir/parser.h"
#include "core/program/options.h"

namespace spillway::course {

std::string goalOf(std::string_view text) {
  Diagnostics ignored;
  const program::Program program = sir::parse(text, ignored);
  std::string goal = "options";
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(program.options) != option.get(Options()))
      goal += fmt::format(" {}={}", option.name, option.textIn(program.options));
  }
  for (const program::Test& test : program.tests) goal += fmt::format("\n{}", test.span.of(text));
  for (const program::Expectation& expectation : program.expectations)
    goal += fmt::format("\n{}", expectation.span.of(text));
  return goal;
}

}  // namespace spillway::course
