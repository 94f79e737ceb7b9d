#include "core/engines/arrays.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/engines/call_text.h"
#include "core/ir/literal.h"
#include "core/runtime/loans.h"

namespace spillway {
namespace {

/// Whether a string literal would show each byte as what it is.
bool isPlainText(std::string_view bytes) { return printable(stringLiteral(bytes)) == stringLiteral(bytes); }

Result<LentArray> parseStringArgument(std::string_view text) {
  LentArray string = {.isString = true};
  size_t at = 1;
  while (at < text.size() && text[at] != '"') {
    const std::optional<WrittenByte> byte = firstWrittenByte(text.substr(at));
    if (!byte) return Failure{fmt::format("unknown escape; {}", kKnownEscapes)};
    string.bytes += byte->value;
    at += byte->length;
  }
  if (at + 1 != text.size()) return Failure{"a string ends with its closing quote"};
  return string;
}

size_t bytesLentBy(const Call& call) {
  size_t bytes = 0;
  for (const LentArray& array : call.arrays) bytes += array.bytes.size();
  return bytes;
}

std::string_view parameterAtWord(const program::Function& function, size_t word) {
  for (const program::Assignee& parameter : function.ownParameters()) {
    if (word == 0) return function.variables[parameter.variable].name;
    word -= wordCountOf(function.typeOf(parameter));
  }
  return {};
}

}  // namespace

uint64_t elementAt(const LentArray& array, size_t index) {
  uint64_t bits = 0;
  std::memcpy(&bits, &array.bytes[index * sizeOf(array.element)], sizeOf(array.element));
  return bits;
}

void appendElement(LentArray& array, uint64_t bits) {
  array.bytes.append(reinterpret_cast<const char*>(&bits), sizeOf(array.element));
}

std::string textOf(const LentArray& array, size_t mostElements) {
  const size_t shown = std::min<size_t>(array.length(), mostElements);
  const bool isCut = shown < array.length();
  if (array.isString && isPlainText(array.bytes.substr(0, shown)))
    return stringLiteral(array.bytes.substr(0, shown)) + (isCut ? "..." : "");
  std::vector<std::string> elements;
  for (size_t i = 0; i < shown; ++i) elements.push_back(literalText(elementAt(array, i), array.element));
  return fmt::format("{}[{}{}]", nameOf(array.element), fmt::join(elements, ", "), isCut ? ", ..." : "");
}

bool isWrittenAsArray(std::string_view text) {
  return text.starts_with('"') || (!text.starts_with('[') && text.find('[') != std::string_view::npos);
}

Result<LentArray> parseArray(std::string_view text) {
  if (text.starts_with('"')) return parseStringArgument(text);
  const size_t open = text.find('[');
  const std::optional<size_t> type = findWord(trimmed(text.substr(0, open)), kNamesOfTypesThat<isScalar>);
  if (!type || open == std::string_view::npos || !text.ends_with(']'))
    return Failure{fmt::format("an array is written like i32[1, 2, 3], not as {}", inQuotes(text))};
  LentArray array = {kTypesThat<isScalar>[*type]};
  for (const std::string& element : splitAtCommas(text.substr(open + 1, text.size() - open - 2))) {
    const Result<uint64_t> bits = parseLiteral(element, array.element);
    if (!bits) return bits.failure();
    appendElement(array, *bits);
  }
  return array;
}

std::optional<Failure> whyUnfit(const LentArray& array, Type type, std::string_view typeName) {
  if (type == arrayOf(array.element)) return std::nullopt;
  const std::string given =
      array.isString ? "a string, which is an i8[]" : fmt::format("an {}[]", nameOf(array.element));
  return Failure{fmt::format("this is {}, but the type here is {}", given, typeName)};
}

std::string describeMissingArray(std::string_view text, Type type) {
  return fmt::format("an array is needed here, such as {}[1, 2, 3]{} or null, not {}", nameOf(elementOf(type)),
                     elementOf(type) == Type::I8 ? R"(, "abc")" : "", inQuotes(text));
}

void lend(Call& call, LentArray array) {
  array.word = static_cast<uint32_t>(call.arguments.size());
  call.arguments.push_back(0);
  call.arrays.push_back(std::move(array));
}

std::optional<Failure> whyNoRoom(const Compilation& compilation, const Call& call) {
  if (bytesLentBy(call) > limits::kLentBytes)
    return Failure{fmt::format("its arrays are past the limit of {} MiB", limits::kLentBytes / limits::kMebibyte)};
  const uint64_t needed = Loans::bytesFor(call.arrays);
  if (needed <= compilation.options().heap) return std::nullopt;
  return Failure{
      fmt::format("its arrays take {} bytes, but the option heap is {}", needed, compilation.options().heap)};
}

std::vector<ArrayAfterCall> arraysAfter(const Compilation& compilation, const Call& call, const Outcome& outcome) {
  std::vector<ArrayAfterCall> arrays;
  if (outcome.status != Status::Returned || outcome.arrays.size() < bytesLentBy(call)) return arrays;
  size_t start = 0;
  for (LentArray array : call.arrays) {
    array.bytes = outcome.arrays.substr(start, array.bytes.size());
    start += array.bytes.size();
    const std::string_view parameter = parameterAtWord(compilation.program().functions[call.function], array.word);
    arrays.push_back({parameter, std::move(array)});
  }
  return arrays;
}

std::optional<LentArray> returnedArray(const Compilation& compilation, const Call& call, const Outcome& outcome) {
  const Type type = compilation.program().functions[call.function].resultType;
  if (outcome.status != Status::Returned || !isArrayOfScalars(type) || outcome.value == 0) return std::nullopt;
  return LentArray{elementOf(type), outcome.arrays.substr(std::min(bytesLentBy(call), outcome.arrays.size()))};
}

}  // namespace spillway
