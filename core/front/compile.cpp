#include "core/front/compile.h"

#include "core/claims/listing_claims.h"
#include "core/front/sir/checker.h"
#include "core/front/sir/parser.h"
#include "core/program/costs.h"

namespace spillway::front {

std::shared_ptr<const Compilation> compile(std::string text, const Settings& settings) {
  const auto unit = std::make_shared<program::Unit>(std::move(text));
  Diagnostics diagnostics;
  unit->program = sir::parse(unit->text, diagnostics);
  for (const program::Override& setting : settings.overrides)
    setOption(unit->program.options, *setting.option, setting.value);
  // A parser that has given up has left out functions that the rest would seem to lack.
  if (!diagnostics.full()) sir::check(unit->program, unit->text, diagnostics);
  checkListingClaims(unit->program, settings.keyFunctions, diagnostics);
  if (!diagnostics.hasErrors()) program::checkCosts(unit->program, diagnostics);
  return std::make_shared<const Compilation>(unit, std::move(diagnostics),
                                             CompileSettings{settings.verify, settings.layout});
}

}  // namespace spillway::front
