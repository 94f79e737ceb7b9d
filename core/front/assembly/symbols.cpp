#include "core/front/assembly/symbols.h"

#include "core/base/limits.h"
#include "core/front/assembly/sections.h"

namespace spillway::assembly {

SymbolId Symbols::mention(std::string_view key, size_t hiddenLength, bool isTemporary, Span span) {
  SymbolId id = table_.find(key);
  if (id == kNo<SymbolId>) {
    const std::string_view kept = keys_.emplace_back(key);
    id = entries_.add({.name = kept.substr(hiddenLength), .isTemporary = isTemporary});
    table_.findOrAdd(kept, [&] { return id; });
  }
  Definition& definition = (*this)[id];
  if (!definition.isMentioned) definition.span = span;
  definition.isMentioned = true;
  return id;
}

Value Symbols::valueOf(SymbolId id, Span span) {
  const Definition& definition = (*this)[id];
  const Value itself{.plus = id, .span = span};
  if (definition.is == Definition::Is::Label || definition.is == Definition::Is::Common) return itself;
  if (definition.is == Definition::Is::Undefined) return guessed(itself);
  Value value = definition.latest;
  // An alias keeps its own name, for the listing.
  if (!definition.isRedefined && !value.isNumber() && value.minus == kNo<SymbolId>) return itself;
  value.span = span;
  return value;
}

Value Symbols::folded(Value value) {
  if (value.plus == kNo<SymbolId> || value.minus == kNo<SymbolId> || value.via != Value::Via::Nothing) return value;
  const std::optional<Value> end = followed({.plus = value.plus});
  const std::optional<Value> start = followed({.plus = value.minus});
  if (!end || !start || end->plus == kNo<SymbolId> || start->plus == kNo<SymbolId>) return guessed(value);
  const Definition& last = (*this)[end->plus];
  const Definition& first = (*this)[start->plus];
  const bool isFixed = last.is == Definition::Is::Label && first.is == Definition::Is::Label &&
                       last.place.section == first.place.section && last.place.stretches == first.place.stretches;
  if (!isFixed && end->plus != start->plus) return guessed(value);
  const int64_t between = int64_t{last.place.fixedBytes} - first.place.fixedBytes;
  return {.number = wrappingSum(wrappingSum(value.number, between), wrappingDifference(end->number, start->number))};
}

std::optional<Value> Symbols::followed(Value value) const {
  for (uint32_t depth = 0; depth < limits::kNesting; ++depth) {
    if (value.plus == kNo<SymbolId>) return value;
    const Definition& definition = (*this)[value.plus];
    if (definition.is != Definition::Is::Equated || definition.first.minus != kNo<SymbolId>) return value;
    value.plus = definition.first.plus;
    value.number = wrappingSum(value.number, definition.first.number);
  }
  return std::nullopt;
}

std::optional<int64_t> Symbols::answerTo(const Value& asked) const {
  const Outcome end = entries_[asked.plus].outcome;
  const Outcome start = asked.minus == kNo<SymbolId> ? Outcome{.value = 0} : entries_[asked.minus].outcome;
  if (!end.value || !start.value || end.section != start.section) return std::nullopt;
  return wrappingSum(asked.number, wrappingDifference(*end.value, *start.value));
}

Value Symbols::guessed(const Value& asked) {
  const std::optional<int64_t> answer = answerTo(asked);
  guesses_.push_back({asked, answer});
  return answer ? Value{.number = *answer} : asked;
}

Symbols::Outcome Symbols::outcomeOf(SymbolId id, const Sections& sections) const {
  const std::optional<Value> value = followed({.plus = id});
  if (!value) return {};
  if (value->isNumber()) return {.value = value->number};
  const Definition& root = (*this)[value->plus];
  if (root.is != Definition::Is::Label || root.place.section == kNo<SectionId>) return {};
  return {wrappingSum(sections.offsetOf(root.place), value->number), root.place.section};
}

std::optional<Span> Symbols::learnFrom(const Sections& sections) {
  for (const SymbolId id : ids()) entries_[id].outcome = outcomeOf(id, sections);
  for (const Guess& guess : guesses_) {
    if (answerTo(guess.asked) != guess.answer) return guess.asked.span;
  }
  return std::nullopt;
}

void Symbols::forgetDefinitions() {
  for (Entry& entry : entries_) entry.definition = {};
  guesses_.clear();
}

}  // namespace spillway::assembly
