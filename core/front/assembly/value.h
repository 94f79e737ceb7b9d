#pragma once

#include <cstdint>

#include "core/base/diagnostic.h"
#include "core/base/id.h"

namespace spillway::assembly {

enum class SymbolId : uint32_t {};
enum class SectionId : uint32_t {};

/// What an expression comes to: `plus - minus + number`, where either symbol may be missing.
struct Value {
  enum class Via : uint8_t { Nothing, Plt, Got };

  int64_t number = 0;
  SymbolId plus = kNo<SymbolId>;
  SymbolId minus = kNo<SymbolId>;
  Via via = Via::Nothing;
  Span span;  // of the name of `plus`, or else of `minus`

  bool isNumber() const { return plus == kNo<SymbolId> && minus == kNo<SymbolId>; }
};

/// A point in a section, whose offset is not known until the jumps and alignments before it have their sizes.
struct Place {
  SectionId section = kNo<SectionId>;  // none, in a section that is never loaded
  uint32_t fixedBytes = 0;             // before it, which leaves out those of the stretches
  uint32_t stretches = 0;              // before it
};

/// Arithmetic wraps, as it does in both assemblers.
constexpr int64_t wrappingSum(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
}
constexpr int64_t wrappingProduct(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}
constexpr int64_t wrappingDifference(int64_t a, int64_t b) { return wrappingSum(a, wrappingProduct(b, -1)); }

/// Whether so many bytes hold the number, as a signed one or as an unsigned one.
constexpr bool fitsInBytes(int64_t number, unsigned bytes) {
  return bytes >= 8 || (number >= -(int64_t{1} << (8 * bytes - 1)) && number < int64_t{1} << (8 * bytes));
}

}  // namespace spillway::assembly
