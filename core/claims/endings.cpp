#include "core/claims/endings.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/diagnostic.h"
#include "core/claims/text_difference.h"
#include "core/engines/arrays.h"
#include "core/engines/parameters.h"
#include "core/engines/violations.h"
#include "core/ir/vector_literal.h"

namespace spillway::claims {
namespace {

constexpr size_t kMostElementsShown = 24;

double distanceBetween(uint64_t a, uint64_t b, Type type) {
  if (type == Type::F64) return std::fabs(bitCast<double>(a) - bitCast<double>(b));
  if (type == Type::F32)
    return std::fabs(double{bitCast<float>(static_cast<uint32_t>(a))} - bitCast<float>(static_cast<uint32_t>(b)));
  const int64_t first = signExtend(a, widthOf(type));
  const int64_t second = signExtend(b, widthOf(type));
  return static_cast<double>(static_cast<uint64_t>(std::max(first, second)) -
                             static_cast<uint64_t>(std::min(first, second)));
}

bool isCloseNumber(uint64_t a, uint64_t b, Type type, const Test& test) {
  if (isSameValue({a}, {b}, type)) return true;
  return test.tolerance && isScalar(type) && distanceBetween(a, b, type) <= *test.tolerance;
}

bool isCloseValue(const WideBits& a, const WideBits& b, Type type, const Test& test) {
  const Type lane = laneTypeOf(type);
  for (size_t i = 0; i < laneCountOf(type); ++i) {
    if (!isCloseNumber(laneAt(a, lane, i), laneAt(b, lane, i), lane, test)) return false;
  }
  return true;
}

/// The first index at which only one has an element, or at which they are not close.
std::optional<size_t> findUnlikeElement(const LentArray& a, const LentArray& b, const Test& test) {
  const size_t common = std::min(a.length(), b.length());
  for (size_t i = 0; i < common; ++i) {
    if (!isCloseNumber(elementAt(a, i), elementAt(b, i), a.element, test)) return i;
  }
  return a.length() == b.length() ? std::nullopt : std::optional(common);
}

/// For a difference that is past the part that is shown.
std::string hintAtElement(std::optional<size_t> index) {
  return index >= kMostElementsShown ? fmt::format("; they first differ at index {}", *index) : "";
}

std::optional<LentArray> arrayReturnedBy(const Ended& run) {
  return returnedArray(run.compilation, run.call, run.outcome);
}

// Only for a whole program is it all the same whether it returns a number or exits with it.
bool hasReturned(const Ended& run) {
  const bool isWhole = run.compilation.program().functions[run.call.function].name == "main" ||
                       run.compilation.recordOf(run.call.function).isStart;
  return run.outcome.status == Status::Returned && (isWhole || !run.outcome.hasExited);
}

std::string expectedEnding(const Test& test) {
  if (test.trap) return fmt::format("the trap {}", nameOf(*test.trap));
  if (!test.result) return "it to return";
  const std::string value = test.resultArray ? textOf(*test.resultArray, kMostElementsShown) : test.resultText;
  return test.tolerance ? fmt::format("{} within {}", value, *test.tolerance) : value;
}

bool endedAsExpected(const Test& test, const Ended& run) {
  if (test.trap) return run.outcome.status == Status::Trapped && run.outcome.trap == *test.trap;
  if (!hasReturned(run) || !test.result) return hasReturned(run);
  if (!test.resultArray) return isCloseValue(test.resultBits, run.outcome.bits, test.resultType, test);
  const std::optional<LentArray> array = arrayReturnedBy(run);
  return array && !findUnlikeElement(*array, *test.resultArray, test);
}

bool endAlike(const Test& test, const Ended& run, const Ended& model) {
  const Outcome& own = run.outcome;
  const Outcome& other = model.outcome;
  if (own.status != other.status || hasReturned(run) != hasReturned(model)) return false;
  if (own.status == Status::Trapped) return own.trap == other.trap;
  if (own.hasExited || other.hasExited) return isSameValue(own.bits, other.bits, Type::I32);
  if (test.resultType == Type::None) return true;
  if (!isArray(test.resultType)) return isCloseValue(own.bits, other.bits, test.resultType, test);
  const std::optional<LentArray> array = arrayReturnedBy(run);
  const std::optional<LentArray> wanted = arrayReturnedBy(model);
  return array && wanted ? !findUnlikeElement(*array, *wanted, test) : !array && !wanted;
}

std::string hintAtReturnedElement(const Test& test, const Ended& run, const std::optional<LentArray>& wanted) {
  const std::optional<LentArray> array = arrayReturnedBy(run);
  return array && wanted ? hintAtElement(findUnlikeElement(*array, *wanted, test)) : "";
}

// Assembly that works with eax leaves zeros where a negative i64 has ones.
std::string hintAtUpperHalf(const Test& test, const Ended& run) {
  const program::Function& function = run.compilation.program().functions[run.call.function];
  if (!function.isUntyped() || !test.result || !hasReturned(run)) return "";
  return isSameValue(test.resultBits, run.outcome.bits, Type::I32) ? ", though eax is right; " + hintAtTypes(function)
                                                                   : "";
}

std::optional<std::string> findUnlikeArgument(const Test& test, const Ended& run, const Ended& model) {
  const std::vector<ArrayAfterCall> own = arraysAfter(run.compilation, run.call, run.outcome);
  const std::vector<ArrayAfterCall> wanted = arraysAfter(model.compilation, model.call, model.outcome);
  if (own.size() != wanted.size()) return "has lost its arrays";
  for (size_t i = 0; i < own.size(); ++i) {
    const std::optional<size_t> index = findUnlikeElement(own[i].contents, wanted[i].contents, test);
    if (!index) continue;
    return fmt::format("left {} as {}, but {} left it as {}{}", inQuotes(own[i].parameter),
                       textOf(own[i].contents, kMostElementsShown), test.nameOfModel(),
                       textOf(wanted[i].contents, kMostElementsShown), hintAtElement(index));
  }
  return std::nullopt;
}

}  // namespace

std::string wordsFor(const Ended& run) {
  const std::optional<LentArray> array = arrayReturnedBy(run);
  return array ? "returned " + textOf(*array, kMostElementsShown) : describe(run.compilation, run.call, run.outcome);
}

// A compiler's `void` function has a result only by default, and a test that does not look at it is not decided by it.
std::optional<std::string> findViolation(const Test& test, const Ended& run) {
  const bool usesResult = test.result || (test.model && test.resultType != Type::None);
  for (const Violation& violation : run.outcome.violations) {
    if (usesResult || !isOfAssumedResult(run.compilation, violation))
      return "it breaks the rule " + describe(run.compilation, violation);
  }
  return std::nullopt;
}

std::optional<std::string> findWrongEnding(const Test& test, const Ended& run) {
  if (endedAsExpected(test, run)) return std::nullopt;
  return fmt::format("expected {}, but it {}{}{}", expectedEnding(test), wordsFor(run),
                     hintAtReturnedElement(test, run, test.resultArray), hintAtUpperHalf(test, run));
}

std::optional<std::string> findUnlikeness(const Test& test, const Ended& run, const Ended& model) {
  if (!endAlike(test, run, model)) {
    // A line of a key means nothing to those who have not seen it.
    const bool hasTrapped = model.outcome.status == Status::Trapped;
    const std::string wanted = hasTrapped ? fmt::format("trapped {}", nameOf(model.outcome.trap)) : wordsFor(model);
    return fmt::format("{}, but {} {}{}", wordsFor(run), test.nameOfModel(), wanted,
                       hintAtReturnedElement(test, run, arrayReturnedBy(model)));
  }
  if (run.outcome.output != model.outcome.output)
    return fmt::format("differs from {}: {}", test.nameOfModel(),
                       describeOtherOutput(model.outcome.output, run.outcome.output));
  return findUnlikeArgument(test, run, model);
}

}  // namespace spillway::claims
