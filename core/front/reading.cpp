#include "core/front/reading.h"

#include <utility>

#include "core/claims/listing_claims.h"
#include "core/front/sir/parser.h"
#include "core/front/sir/translation.h"
#include "core/front/text/places.h"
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
  Places places(std::move(fileName), text, builder);
  sir::translate(tree, builder, places, diagnostics);
  if (!diagnostics.hasErrors()) reading.program = builder.finish();
  reading.spans = std::move(places).spans();
  for (const program::Problem& problem : builder.problems().take())
    report(problem, reading.spans[problem.place.position], diagnostics);

  const program::Draft& declared = reading.program ? *reading.program : builder.draft();
  claims::checkListingClaims(tree.claims.expectations, declared, diagnostics);
  reading.claims = claims::Binder(declared).bindAll(std::move(tree.claims), diagnostics);
  if (diagnostics.hasErrors()) reading.program.reset();
  return reading;
}

}  // namespace spillway::front
