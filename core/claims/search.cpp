#include "core/claims/search.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/claims/line_pattern.h"
#include "core/compile/listing.h"
#include "core/decode/listing_pattern.h"
#include "core/meta/library.h"
#include "core/render/views.h"

namespace spillway::claims {
namespace {

void checkListingText(std::string_view text, Span span, const program::Draft& program, Diagnostics& diagnostics) {
  const auto isInAName = [&](std::string_view part) {
    const auto hasPart = [&](const auto& named) { return named.name.find(part) != std::string::npos; };
    const auto isInLabel = [&](const program::MachineCode::Label& label) {
      return (label.name + ':').find(part) != std::string::npos;
    };
    const auto hasLabel = [&](const program::Function& each) {
      return each.isAssembly() &&
             std::any_of(each.machineCode->labels.begin(), each.machineCode->labels.end(), isInLabel);
    };
    return std::any_of(program.functions.begin(), program.functions.end(), hasPart) ||
           std::any_of(program.functions.begin(), program.functions.end(), hasLabel) ||
           std::any_of(program.data.begin(), program.data.end(), hasPart) || librarySymbolNamed(part) ||
           part.starts_with("runtime.");
  };
  const Result<decode::ListingPattern> pattern = decode::readPattern(text, isInAName);
  if (!pattern) return diagnostics.error(span, pattern.error());
  // This is no error, since homework may well do without a function that its key forbids it to call.
  for (const decode::ListingPattern::Term& term : pattern->terms) {
    if (term.is == decode::ListingPattern::Term::Is::Callee && !isInAName(term.written))
      diagnostics.warn(span, "no function is called " + inQuotes(term.written));
  }
}

std::vector<std::string_view> findInListing(const Compilation& compilation, FunctionId id, std::string_view sought) {
  const auto wasChecked = [](std::string_view) { return true; };
  const auto isFunction = [&](std::string_view name) { return compilation.program().functionNamed(name).has_value(); };
  const object::Function& function = compilation.function(id);
  std::vector<uint32_t> offsets;
  for (uint32_t number = 0; number < function.instructionOffsets.size(); ++number) {
    if (!isData(compilation, id, number)) offsets.push_back(function.instructionOffsets[number]);
  }
  return decode::findPattern(*decode::readPattern(sought, wasChecked),
                             {compilation.intelListingOf(id), function.code, offsets, isFunction});
}

/// The widths of a view's columns are no part of what it says.
std::string withSingleSpaces(std::string_view text) {
  std::string single;
  for (const char c : text) {
    const bool isSpace = c == ' ' || c == '\t';
    if (!isSpace || !single.ends_with(' ')) single += isSpace ? ' ' : c;
  }
  return single;
}

std::string linesOfView(render::View view, const Compilation& compilation, FunctionId function, std::string_view file) {
  const std::string text = render::textOf(view, compilation, function, decode::Syntax::Intel, file);
  std::string lines;
  for (const std::string_view line : linesOf(text)) lines += withSingleSpaces(trimmed(line)) + '\n';
  return lines;
}

std::vector<std::string_view> findInView(std::string_view lines, std::string_view sought) {
  const std::string text = withSingleSpaces(sought);
  std::vector<std::string_view> found = linesOf(lines);
  std::erase_if(found, [&](std::string_view line) { return line.find(text) == std::string_view::npos; });
  return found;
}

}  // namespace

void checkSought(const StatedExpectation& expectation, const program::Draft& program, Diagnostics& diagnostics) {
  const std::string& sought = expectation.sought;
  if (expectation.is == Expectation::Is::Matches) {
    const Result<LinePattern> pattern = LinePattern::read(sought);
    if (!pattern) diagnostics.error(expectation.soughtSpan, pattern.error());
  } else if (!expectation.view) {
    checkListingText(sought, expectation.soughtSpan, program, diagnostics);
  } else if (trimmed(sought).empty() || sought.find('\n') != std::string::npos) {
    diagnostics.error(expectation.soughtSpan, "expected a text to look for within one line");
  }
}

Result<std::vector<std::string>> findSought(const Compilation& compilation, FunctionId function,
                                            const StatedExpectation& expectation, std::string_view file) {
  if (expectation.view == render::View::Source && file.empty()) return Failure{"the source is not at hand"};
  if (expectation.view && !render::applies(*expectation.view, compilation, function))
    return Failure{render::describeInapplicable(*expectation.view)};
  const std::string view = expectation.view ? linesOfView(*expectation.view, compilation, function, file) : "";
  const auto asStrings = [](const std::vector<std::string_view>& lines) {
    return std::vector<std::string>(lines.begin(), lines.end());
  };
  if (expectation.is != Expectation::Is::Matches) {
    return asStrings(expectation.view ? findInView(view, expectation.sought)
                                      : findInListing(compilation, function, expectation.sought));
  }
  const Result<std::vector<std::string_view>> lines =
      LinePattern::read(expectation.sought)->linesIn(expectation.view ? view : compilation.intelListingOf(function));
  return lines ? Result(asStrings(*lines)) : lines.failure();
}

}  // namespace spillway::claims
