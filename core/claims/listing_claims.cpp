#include "core/claims/listing_claims.h"

#include <algorithm>
#include <set>

#include "core/decode/listing_pattern.h"

namespace spillway::claims {
namespace {

using FunctionNameSet = std::set<std::string_view>;

bool isPartOfAny(std::string_view part, const FunctionNameSet& names) {
  return names.contains(part) ||
         std::any_of(names.begin(), names.end(), [&](std::string_view name) { return name.find(part) != name.npos; });
}

void checkListingText(std::string_view text, Span span, const FunctionNameSet& functions, Diagnostics& diagnostics) {
  const auto isInAName = [&](std::string_view part) { return isPartOfAny(part, functions); };
  const Result<decode::ListingPattern> pattern = decode::readPattern(text, isInAName);
  if (!pattern) return diagnostics.error(span, pattern.error());
  // This is no error, since homework may well do without a function that its key forbids it to call.
  for (const decode::ListingPattern::Term& term : pattern->terms) {
    if (term.is == decode::ListingPattern::Term::Is::Callee && !isInAName(term.written))
      diagnostics.warn(span, "no function is called " + inQuotes(term.written));
  }
}

}  // namespace

void checkListingClaims(std::span<const StatedExpectation> expectations, const program::Draft& program,
                        Diagnostics& diagnostics) {
  using Is = Expectation::Is;
  if (expectations.empty()) return;
  FunctionNameSet functions;
  for (const program::Function& function : program.functions) functions.insert(function.name);
  for (const StatedExpectation& expectation : expectations) {
    if (!diagnostics.full() && (expectation.is == Is::Contains || expectation.is == Is::Lacks))
      checkListingText(expectation.sought, expectation.soughtSpan, functions, diagnostics);
  }
}

std::optional<std::string_view> findInListing(const Compilation& compilation, const Expectation& expectation) {
  const auto wasChecked = [](std::string_view) { return true; };
  const auto isFunction = [&](std::string_view name) { return compilation.program().functionNamed(name).has_value(); };
  const object::Function& function = compilation.function(expectation.function);
  return decode::findPattern(
      *decode::readPattern(expectation.sought, wasChecked),
      {compilation.intelListingOf(expectation.function), function.code, function.instructionOffsets, isFunction});
}

}  // namespace spillway::claims
