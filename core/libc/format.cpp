#include "core/libc/format.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/libc/characters.h"

namespace spillway::libc {
namespace {

std::string_view whatIsLacking(Length length, char letter) {
  const auto isOneOf = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
  if (letter == '$') return "numbered arguments";
  if (length == Length::LongDouble && isOneOf("aAeEfFgG")) return "long double";
  if (isOneOf("CS") || (length >= Length::Long && isOneOf("cs["))) return "wide characters";
  return {};
}

}  // namespace

std::string_view Format::takePlainText() {
  const size_t start = place_;
  place_ = std::min(text_.find('%', start), text_.size());
  return std::string_view(text_).substr(start, place_ - start);
}

bool Format::beginConversion() {
  start_ = place_;
  return accept('%');
}

std::optional<uint64_t> Format::takeNumber() {
  if (!isDigit(peek())) return std::nullopt;
  uint64_t number = 0;
  while (isDigit(peek())) number = std::min<uint64_t>(number * 10 + valueOfDigit(take()), uint64_t{INT32_MAX} + 1);
  return number;
}

Length Format::takeLength() {
  if (accept('h')) return accept('h') ? Length::Char : Length::Short;
  if (accept('L')) return Length::LongDouble;
  if (!accept('l')) return accept('z') || accept('j') || accept('t') || accept('q') ? Length::Long : Length::Plain;
  accept('l');
  return Length::Long;
}

bool Format::refuseIfLacking(Length length, char letter) {
  const std::string_view lacking = whatIsLacking(length, letter);
  if (!lacking.empty()) refuseForLackOf(lacking);
  return !lacking.empty();
}

void Format::refuseForLackOf(std::string_view lacking) {
  call_.trap(Trap::Abort, fmt::format("{} cannot do {}: this C library has no {}", call_.symbol().name,
                                      inQuotes(conversion()), lacking));
}

void Format::complainOfUnknown() {
  call_.complain(fmt::format("has {} in its format, which is no conversion; a percent sign is written %%",
                             inQuotes(conversion())));
}

}  // namespace spillway::libc
