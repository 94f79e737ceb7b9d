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
  if (definition.is == Definition::Is::Undefined) return guessed(itself, answerTo(itself));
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
  if (!end || !start || end->isNumber() || start->isNumber()) return guessed(value, answerTo(value));
  const Entry& last = entries_[end->plus];
  const Entry& first = entries_[start->plus];
  const Place to = last.definition.place;
  const Place from = first.definition.place;
  const bool areBehind = last.definition.is == Definition::Is::Label && first.definition.is == Definition::Is::Label &&
                         to.section == from.section;
  if (!areBehind && end->plus != start->plus) return guessed(value, answerTo(value));
  const int64_t fixed = wrappingSum(wrappingSum(value.number, int64_t{to.fixedBytes} - from.fixedBytes),
                                    wrappingDifference(end->number, start->number));
  if (to.stretches == from.stretches) return {.number = fixed};
  // Only the stretches are guessed, so that a row of paddings such as `times 64-($-$$)` does not take a reading each.
  return guessed(value, wrappingSum(fixed, last.outcome.stretched - first.outcome.stretched));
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

Value Symbols::guessed(const Value& asked, std::optional<int64_t> answer) {
  guesses_.push_back({asked, answer});
  return answer ? Value{.number = *answer} : asked;
}

Symbols::Outcome Symbols::outcomeOf(SymbolId id, const Sections& sections) const {
  const std::optional<Value> value = followed({.plus = id});
  if (!value) return {};
  if (value->isNumber()) return {.value = value->number};
  const Definition& root = (*this)[value->plus];
  if (root.is != Definition::Is::Label || root.place.section == kNo<SectionId>) return {};
  const int64_t offset = sections.offsetOf(root.place);
  return {wrappingSum(offset, value->number), root.place.section, offset - root.place.fixedBytes};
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
