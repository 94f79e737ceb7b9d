// The first word of a judged va_list is a cursor into its call's further arguments, so a copy of it is one too.

#include <algorithm>
#include <cstring>

#include "core/interp/judge/judge.h"

namespace spillway::interp {

using program::Statement;

void Judge::keepVariadics(std::vector<Passed> arguments, ObjectFacts::Event call) {
  const ObjectFacts facts = {.is = ObjectFacts::Is::Variadics,
                             .function = idOf(function()),
                             .size = static_cast<uint32_t>(arguments.size()),
                             .made = call};
  uint64_t bytes = sizeof(Passed) * arguments.capacity();
  for (const Passed& argument : arguments) bytes += stackBytesFor(argument.contents.bytes.size());
  stackBytes_ += bytes;
  variadics_.push_back({addToStack(facts, 1).start, bytes, std::move(arguments)});
}

uint64_t Judge::sizeOfVaList() const { return abi_ == Abi::SystemV ? 24 : sizeof(uint64_t); }

void Judge::judgeVaStart(const program::Operand& list) {
  const Place place = reach(list, sizeOfVaList(), Use::Write);
  if (!place) return;
  std::fill_n(place.bytes(), sizeOfVaList(), 0);
  std::memcpy(place.bytes(), &variadics_.back().start, sizeof(uint64_t));
  place.unset().markSet(place.offset, static_cast<size_t>(sizeOfVaList()));
}

void Judge::judgeVaArg(const Statement& statement, Operands operands) {
  const Place list = reach(operands[0], sizeOfVaList(), Use::Write);
  if (!list) return;
  const uint64_t cursor = cursorIn(list);
  const std::optional<std::span<const Passed>> left = argumentsFrom(cursor);
  if (!left) return;

  const PassedType wanted = typeTakenBy(statement);
  if (left->empty() || !travelAlike(left->front().type, wanted)) {
    Violation violation = memory_.explain({cursor}, 0, Use::TakeArgument);
    violation.is = left->empty() ? Violation::Is::NoArgumentLeft : Violation::Is::WrongArgument;
    violation.wanted = wanted;
    if (!left->empty()) violation.passed = left->front().type;
    return accuse(std::move(violation));
  }
  const std::optional<Pointer> destination = wanted.isAggregate() ? pointerIn(operands[1], Use::Write) : Pointer();
  if (!destination) return;
  const uint64_t next = cursor + 1;
  std::memcpy(list.bytes(), &next, sizeof next);
  receive(left->front(), *destination);
}

uint64_t Judge::cursorIn(Place list) const {
  uint64_t cursor = 0;
  if (list.unset().isSet(list.offset, static_cast<size_t>(sizeOfVaList())))
    std::memcpy(&cursor, list.bytes(), sizeof cursor);
  return cursor;
}

std::optional<std::span<const Judge::Passed>> Judge::argumentsFrom(uint64_t cursor) {
  const auto isItsCall = [&](const Variadics& each) { return cursor - each.start <= each.arguments.size(); };
  const auto call = std::find_if(variadics_.rbegin(), variadics_.rend(), isItsCall);
  spent_ += static_cast<uint64_t>(call - variadics_.rbegin()) / 16;
  if (call != variadics_.rend()) return std::span(call->arguments).subspan(static_cast<size_t>(cursor - call->start));
  Violation violation = memory_.explain({cursor}, 0, Use::TakeArgument);
  const bool isStale = violation.is == Violation::Is::Dead && violation.object->is == ObjectFacts::Is::Variadics;
  if (!isStale) violation.is = Violation::Is::NotVaList;
  accuse(std::move(violation));
  return std::nullopt;
}

}  // namespace spillway::interp
