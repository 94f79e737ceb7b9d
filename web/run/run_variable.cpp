#include "web/run/run_variable.h"

#include <algorithm>

namespace spillway::web {

bool RunVariable::isAmong(std::span<const inspect::Owner> owners) const {
  return std::any_of(owners.begin(), owners.end(), [this](const inspect::Owner& owner) {
    return *this == RunVariable{owner.depth + (owner.isArgument ? 1 : 0), owner.function, owner.variable};
  });
}

Subject subjectOf(const inspect::RunState& state, size_t depth, VariableId variable) {
  const inspect::Frame& frame = state.frames()[depth];
  Subject subject = {
      .is = Subject::Is::Variable, .function = frame.function, .index = indexOf(variable), .depth = depth};
  if (frame.is != inspect::Frame::Is::Inlined) return subject;
  const inspect::Activation& host = state.activationOf(depth);
  subject.function = host.code.function;
  subject.index = indexOf(host.table->frames[FrameId{frame.number}].localFor(variable));
  return subject;
}

Subject subjectOf(const inspect::RunState& state, const inspect::Owner& owner) {
  if (!owner.isArgument) return subjectOf(state, owner.depth, owner.variable);
  return {.is = Subject::Is::Variable,
          .function = owner.function,
          .index = indexOf(owner.variable),
          .depth = owner.depth + 1};
}

std::optional<RunVariable> runVariableOf(const std::optional<Subject>& subject, const Listing& listing,
                                         const inspect::RunState& state) {
  if (!subject || subject->is != Subject::Is::Variable) return std::nullopt;
  const inspect::VariableReport& variable = listing[subject->function].variables[idAt<LocalId>(subject->index)];
  if (subject->depth) return RunVariable{*subject->depth, variable.function, variable.original};
  for (size_t depth = state.frames().size(); depth-- > 0;) {
    if (state.frames()[depth].function == variable.function)
      return RunVariable{depth, variable.function, variable.original};
  }
  return std::nullopt;
}

}  // namespace spillway::web
