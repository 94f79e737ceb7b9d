#include "core/interp/judge/variable_shadows.h"

namespace spillway::interp {

void VariableShadows::enterFrame(size_t variableCount) {
  if (places_.size() < variableCount) places_.resize(variableCount);
  outerFirsts_.push_back(first_);
  first_ = static_cast<uint32_t>(entries_.size());
}

void VariableShadows::leaveFrame() {
  entries_.resize(first_);
  first_ = outerFirsts_.back();
  outerFirsts_.pop_back();
  for (uint32_t place = first_; place < entries_.size(); ++place) places_[indexOf(entries_[place].variable)] = place;
}

void VariableShadows::assign(VariableId variable, const Shadow& shadow) {
  remove(variable);
  if (shadow.isBlank()) return;
  places_[indexOf(variable)] = static_cast<uint32_t>(entries_.size());
  entries_.push_back({variable, shadow});
}

void VariableShadows::remove(VariableId variable) {
  if (find(variable) == nullptr) return;
  const uint32_t place = places_[indexOf(variable)];
  entries_[place] = entries_.back();
  places_[indexOf(entries_[place].variable)] = place;
  entries_.pop_back();
}

}  // namespace spillway::interp
