#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/engines/run.h"
#include "core/runtime/lent_array.h"

/// The arrays and strings that go into a call from outside, and come out of it.
namespace spillway {

uint64_t elementAt(const LentArray& array, size_t index);
void appendElement(LentArray& array, uint64_t bits);

/// `i32[1, 2, 3]`, `"abc"` or `ptr["a", "b"]`. Past `mostElements` it breaks off, and is then no literal.
std::string textOf(const LentArray& array, size_t mostElements = SIZE_MAX);

/// The bytes of a string that is written without its quotes.
Result<std::string> unescaped(std::string_view written);

/// Whether a text is written like an array or a string, however wrongly it goes on.
bool isWrittenAsArray(std::string_view text);
Result<LentArray> parseArray(std::string_view text);

constexpr bool takesArrays(Type type) { return isArrayOfScalars(type) || isPointer(type); }

/// Why an array cannot be a value of that type, which the program calls `typeName`.
std::optional<Failure> whyUnfit(const LentArray& array, Type type, std::string_view typeName);

/// For a literal that is neither an array nor null, where the type takes arrays.
std::string describeMissingArray(std::string_view text, Type type);

/// Adds it as the next argument.
void lend(Call& call, LentArray array);

/// Makes memory with these bytes, and gives its address.
using RawAllocator = std::function<uint64_t(std::string bytes)>;

/// The call with an address for each of its arrays: in a fresh heap, or else from `allocate`.
Call withAddresses(const Compilation& compilation, Call call, const RawAllocator& allocate);

/// Why a call's arrays cannot be made.
std::optional<Failure> whyNoRoom(const Compilation& compilation, const Call& call);

struct ArrayAfterCall {
  std::string parameter;
  LentArray contents;
  bool hasChanged = false;
};

/// Each of the call's arrays of scalars as it has left them; none unless it has returned.
std::vector<ArrayAfterCall> arraysAfter(const Compilation& compilation, const Call& call, const Outcome& outcome);

/// The array of scalars that a call has returned, if it has. It may be cut: see Outcome::arrays.
std::optional<LentArray> returnedArray(const Compilation& compilation, const Call& call, const Outcome& outcome);

}  // namespace spillway
