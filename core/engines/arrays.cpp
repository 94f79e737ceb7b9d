#include "core/engines/arrays.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/engines/call_text.h"
#include "core/engines/parameters.h"
#include "core/ir/literal.h"
#include "core/runtime/loans.h"

namespace spillway {
namespace {

/// Whether a string literal would show each byte as what it is.
bool isPlainText(std::string_view bytes) { return printable(stringLiteral(bytes)) == stringLiteral(bytes); }

Result<std::string> parseQuoted(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  if (!text.starts_with('"')) return Failure{"expected a string, not " + inQuotes(text)};
  if (end + 1 != text.size()) return Failure{"a string ends with its closing quote"};
  return unescaped(text.substr(1, end - 1));
}

std::optional<Failure> addElement(LentArray& array, std::string_view text) {
  if (isPointer(array.element)) {
    Result<std::string> string = parseQuoted(text);
    if (!string) return string.failure();
    array.strings.push_back(std::move(*string));
  } else {
    const Result<uint64_t> bits = parseLiteral(text, array.element);
    if (!bits) return bits.failure();
    appendElement(array, *bits);
  }
  return std::nullopt;
}

uint64_t allocateRaw(const LentArray& array, const RawAllocator& allocate) {
  if (!isPointer(array.element)) return allocate(array.isString ? array.bytes + '\0' : array.bytes);
  LentArray addresses = {Type::Ptr};
  for (const std::string& string : array.strings) appendElement(addresses, allocate(string + '\0'));
  appendElement(addresses, 0);
  return allocate(std::move(addresses.bytes));
}

size_t bytesLentBy(const Call& call) {
  size_t bytes = 0;
  for (const LentArray& array : call.arrays) bytes += array.bytes.size();
  return bytes;
}

std::string parameterAtWord(std::span<const Parameter> parameters, size_t word) {
  for (const Parameter& parameter : parameters) {
    if (word == 0) return parameter.name;
    word -= wordCountOf(parameter.type);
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
  for (const std::string& string : array.strings) elements.push_back(stringLiteral(string));
  for (size_t i = 0; i < shown; ++i) elements.push_back(literalText(elementAt(array, i), array.element));
  return fmt::format("{}[{}{}]", nameOf(array.element), fmt::join(elements, ", "), isCut ? ", ..." : "");
}

bool isWrittenAsArray(std::string_view text) {
  return text.starts_with('"') || (!text.starts_with('[') && text.find('[') != std::string_view::npos);
}

Result<std::string> unescaped(std::string_view written) {
  std::string bytes;
  while (!written.empty()) {
    const std::optional<WrittenByte> byte = firstWrittenByte(written);
    if (!byte) return Failure{fmt::format("unknown escape; {}", kKnownEscapes)};
    bytes += byte->value;
    written.remove_prefix(byte->length);
  }
  return bytes;
}

Result<LentArray> parseArray(std::string_view text) {
  if (text.starts_with('"')) {
    Result<std::string> bytes = parseQuoted(text);
    return bytes ? Result(LentArray{.bytes = std::move(*bytes), .isString = true}) : bytes.failure();
  }
  const size_t open = text.find('[');
  const std::optional<size_t> type = findWord(trimmed(text.substr(0, open)), kNamesOfTypesThat<isScalarOrPointer>);
  if (!type || open == std::string_view::npos || !text.ends_with(']'))
    return Failure{fmt::format("an array is written like i32[1, 2, 3], not as {}", inQuotes(text))};
  LentArray array = {kTypesThat<isScalarOrPointer>[*type]};
  for (const std::string& element : splitAtCommas(text.substr(open + 1, text.size() - open - 2))) {
    if (std::optional<Failure> failure = addElement(array, element)) return std::move(*failure);
  }
  return array;
}

std::optional<Failure> whyUnfit(const LentArray& array, Type type, std::string_view typeName) {
  if (isPointer(type) || (isScalar(array.element) && type == arrayOf(array.element))) return std::nullopt;
  if (isPointer(array.element))
    return Failure{fmt::format("a list of strings is for a ptr, but the type here is {}", typeName)};
  const std::string given =
      array.isString ? "a string, which is an i8[]" : fmt::format("an {}[]", nameOf(array.element));
  return Failure{fmt::format("this is {}, but the type here is {}", given, typeName)};
}

std::string describeMissingArray(std::string_view text, Type type) {
  if (isPointer(type))
    return fmt::format(R"(a ptr is needed here, such as i32[1, 2, 3], "abc" or null, not {})", inQuotes(text));
  return fmt::format("an array is needed here, such as {}[1, 2, 3]{} or null, not {}", nameOf(elementOf(type)),
                     elementOf(type) == Type::I8 ? R"(, "abc")" : "", inQuotes(text));
}

void lend(Call& call, LentArray array) {
  array.word = static_cast<uint32_t>(call.arguments.size());
  call.arguments.push_back(0);
  call.arrays.push_back(std::move(array));
}

Call withAddresses(const Compilation& compilation, Call call, const RawAllocator& allocate) {
  Loans::chooseAddresses(call.arrays, compilation.image()->layout.heap, compilation.options().heap);
  for (LentArray& array : call.arrays) {
    if (array.isRaw) array.address = allocateRaw(array, allocate);
    call.arguments[array.word] = array.address;
  }
  return call;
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
  const std::vector<Parameter> parameters = parametersOf(compilation.program().functions[call.function], call);
  size_t start = 0;
  for (LentArray array : call.arrays) {
    if (isPointer(array.element)) continue;
    const bool hasChanged = outcome.arrays.compare(start, array.bytes.size(), array.bytes) != 0;
    array.bytes = outcome.arrays.substr(start, array.bytes.size());
    start += array.bytes.size();
    arrays.push_back({parameterAtWord(parameters, array.word), std::move(array), hasChanged});
  }
  return arrays;
}

std::optional<LentArray> returnedArray(const Compilation& compilation, const Call& call, const Outcome& outcome) {
  const Type type = compilation.program().functions[call.function].resultType;
  if (outcome.status != Status::Returned || !isArrayOfScalars(type) || outcome.value == 0 || outcome.hasExited)
    return std::nullopt;
  return LentArray{elementOf(type), outcome.arrays.substr(std::min(bytesLentBy(call), outcome.arrays.size()))};
}

}  // namespace spillway
