#include "core/front/assembly/draft.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/utf8.h"

namespace spillway::assembly {
namespace {

/// A line that is repeated would say the same each time.
void addOnce(std::vector<Mistake>& list, Mistake mistake) {
  const auto isSame = [&](const Mistake& other) { return other.span.offset == mistake.span.offset; };
  if (list.size() < limits::kDiagnostics && std::none_of(list.begin(), list.end(), isSame))
    list.push_back(std::move(mistake));
}

size_t lineNumberAt(std::string_view text, Span span) {
  size_t number = 1;
  for (size_t index = 0; index < span.offset; ++index)
    number += text[index] == '\n' || (text[index] == '\r' && text[index + 1] != '\n') ? 1 : 0;
  return number;
}

}  // namespace

void Draft::error(Mistake mistake) { addOnce(errors, std::move(mistake)); }

void Draft::warn(Mistake mistake) { addOnce(warnings, std::move(mistake)); }

void Draft::doubt(Doubt added) {
  const auto isSure = [](const Doubt& other) { return other.otherwise.has_value(); };
  // When there are many, only the first that is sure to be an error is needed.
  if (doubts.size() < limits::kDiagnostics || (isSure(added) && !isSure(doubts.back())))
    doubts.push_back(std::move(added));
}

bool Draft::affordExplanation() { return ++explanations <= limits::kDiagnostics; }

// A hint may repeat what was written.
void Draft::reportTo(Diagnostics& diagnostics) const {
  for (const Mistake& mistake : errors) diagnostics.error(mistake.span, printable(mistake.text()));
  for (const Mistake& mistake : warnings) diagnostics.warn(mistake.span, printable(mistake.text()));
}

void Draft::refuseAsTooLarge(Span span, std::string message) {
  if (!isTooLarge) error({span, std::move(message)});
  isTooLarge = true;
}

bool Draft::hasRoomFor(uint64_t bytes, Span span) {
  if (bytes <= limits::kDataBytes && sections.totalBytes() + bytes <= limits::kDataBytes) return true;
  refuseAsTooLarge(span, fmt::format("this is more than the limit of {} MiB of code and data",
                                     limits::kDataBytes / limits::kMebibyte));
  return false;
}

void Draft::notePrototype(const Token& comment) {
  if (!comment.text.starts_with(isNasm() ? ";:" : "#:")) return;
  const std::string_view words = trimmed(comment.text.substr(2));
  const Span span{static_cast<uint32_t>(words.data() - text.data()), static_cast<uint32_t>(words.size())};
  const bool isPrototype = words == "func" || words.starts_with("func ") || words.starts_with("func\t");
  if (isPrototype && (prototypes.empty() || prototypes.back().offset < span.offset)) prototypes.push_back(span);
}

SymbolId Draft::symbolFor(const Token& name) {
  std::string_view plain = name.text;
  if (name.is == Token::Is::String) plain = plain.substr(1, plain.size() - 2);
  if (!isNasm()) return symbols.mention(plain, 0, plain.starts_with(".L"), name.span);
  if (plain.size() > 1 && plain.starts_with('$')) plain.remove_prefix(1);
  const bool isLocal = plain.starts_with('.') && !plain.starts_with("..");
  if (isLocal) return symbols.mention(std::string(lastLabel).append(plain), lastLabel.size(), true, name.span);
  return symbols.mention(plain, 0, plain.starts_with("..@"), name.span);
}

// No name has a line end in it, so these keys are no other symbol's.
SymbolId Draft::numberedLabel(std::string_view digits, bool isNext, Span span) {
  const std::string key = fmt::format("{}\n{}", numberedLabels[digits] + (isNext ? 1 : 0), digits);
  return symbols.mention(key, key.size() - digits.size(), true, span);
}

Value Draft::valueAt(Place place, Span span) {
  const std::string key = fmt::format("{}\n", namelessLabels++);
  const SymbolId id = symbols.mention(key, key.size(), true, span);
  symbols[id].is = Definition::Is::Label;
  symbols[id].place = place;
  return {.plus = id, .span = span};
}

void Draft::defineLabel(SymbolId id, Span span) {
  flushPrefixes();
  if (claim(id, Definition::Is::Label, span)) symbols[id].place = sections.here();
}

void Draft::equate(SymbolId id, const Value& value, Span span, bool mayRedefine) {
  Definition& definition = symbols[id];
  if (mayRedefine && definition.is == Definition::Is::Equated) {
    definition.isRedefined = true;
    definition.latest = value;
  } else if (claim(id, Definition::Is::Equated, span)) {
    definition.first = definition.latest = value;
  }
}

void Draft::makeCommon(SymbolId id, uint64_t size, uint32_t alignment, Span span) {
  Definition& definition = symbols[id];
  if (!hasRoomFor(size, span) || definition.is == Definition::Is::Common || !claim(id, Definition::Is::Common, span))
    return;
  definition.binding = object::Assembly::Symbol::Binding::Global;
  definition.type = object::Assembly::Symbol::Type::Object;
  definition.first.number = static_cast<int64_t>(size);
  definition.alignment = alignment;
}

bool Draft::claim(SymbolId id, Definition::Is kind, Span span) {
  Definition& definition = symbols[id];
  if (definition.is == Definition::Is::Undefined) {
    definition.is = kind;
    definition.span = span;
    return true;
  }
  const std::string name = inQuotes(symbols.nameOf(id));
  if (definition.span.offset == span.offset) {
    error({span, name + " is defined again each time that this is repeated", isNasm() ? "" : "use a label such as 1:"});
  } else if (affordExplanation()) {
    error({span, fmt::format("{} is already defined, on line {}", name, lineNumberAt(text, definition.span))});
  }
  return false;
}

void Draft::flushPrefixes() {
  if (loosePrefixes.bytes.empty()) return;
  sections.add({.is = Piece::Is::Data, .span = loosePrefixes.span}, loosePrefixes.bytes);
  loosePrefixes.bytes.clear();
}

}  // namespace spillway::assembly
