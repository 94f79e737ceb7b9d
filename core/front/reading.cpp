#include "core/front/reading.h"

#include <utility>

#include "core/front/sir/parser.h"
#include "core/front/sir/problem_reporter.h"
#include "core/front/sir/translation.h"
#include "core/program/builder.h"

namespace spillway::front {

Reading read(std::string fileName, std::string_view text, std::span<const program::Override> overrides,
             const std::optional<Options>& imposed) {
  Reading reading;
  Diagnostics& diagnostics = reading.diagnostics;
  sir::Tree tree = sir::parse(text, diagnostics, imposed ? sir::Items::Code : sir::Items::All);
  reading.options = imposed.value_or(tree.options);
  for (const program::Override& setting : overrides) setOption(reading.options, *setting.option, setting.value);
  // A parser that has given up has left out functions that the rest would seem to lack.
  if (diagnostics.full()) return reading;

  program::Builder builder(reading.options);
  sir::translate(tree, builder, builder.addFile(std::move(fileName)), diagnostics);
  if (!diagnostics.hasErrors()) reading.program = builder.finish();

  const program::Draft& declared = reading.program ? *reading.program : builder.draft();
  sir::ProblemReporter(text, diagnostics).reportAll(builder.problems().take(), declared);
  reading.claims = claims::Binder(declared).bindAll(std::move(tree.claims), diagnostics);
  if (diagnostics.hasErrors()) reading.program.reset();
  return reading;
}

}  // namespace spillway::front
