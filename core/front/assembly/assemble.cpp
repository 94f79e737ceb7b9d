#include "core/front/assembly/assemble.h"

#include "core/front/assembly/draft.h"
#include "core/front/assembly/finishing.h"
#include "core/front/assembly/gas_reader.h"
#include "core/front/assembly/nasm_reader.h"
#include "core/front/assembly/survey.h"

namespace spillway::assembly {

// A text is read again only if something was used as a number before it was known, which no compiler's output does.
object::Assembly assemble(std::string_view text, Dialect dialect, Diagnostics& diagnostics, std::string_view fileName) {
  constexpr unsigned kMostReadings = 12;
  const Survey survey = dialect == Dialect::Gas ? surveyGnu(text) : Survey{.syntax = Syntax::Nasm};
  Symbols symbols;
  for (unsigned reading = 1;; ++reading) {
    Draft draft{.text = text, .syntax = survey.syntax, .symbols = symbols};
    if (dialect == Dialect::Gas) {
      readGas(draft, survey, fileName.ends_with(".S"));
    } else {
      readNasm(draft);
    }
    draft.sections.layOut(symbols);
    const std::optional<Span> wrongGuess = symbols.learnFrom(draft.sections);
    if (wrongGuess && reading < kMostReadings && !draft.isTooLarge) {
      symbols.forgetDefinitions();
      continue;
    }
    if (wrongGuess && !draft.isTooLarge) draft.error({*wrongGuess, "this value depends on itself, and never settles"});
    object::Assembly assembly = finish(draft);
    draft.reportTo(diagnostics);
    return draft.errors.empty() ? std::move(assembly) : object::Assembly();
  }
}

}  // namespace spillway::assembly
