#pragma once

#include <array>
#include <cstddef>
#include <string_view>

// A table with a row for each member of an enum. It is written as a function with a `switch` that has no default, and
// that gives a row without a name for any other number. So a member cannot lack its row, and their order means nothing.
namespace spillway {

template <class Enum, class Row>
constexpr size_t countRows(Row (*rowOf)(Enum)) {
  size_t count = 0;
  while (!rowOf(static_cast<Enum>(count)).name.empty()) ++count;
  return count;
}

/// The rows by their members' numbers, which makes a property one load.
template <size_t Count, class Enum, class Row>
constexpr std::array<Row, Count> tabulate(Row (*rowOf)(Enum)) {
  std::array<Row, Count> rows{};
  for (size_t number = 0; number < Count; ++number) rows[number] = rowOf(static_cast<Enum>(number));
  return rows;
}

/// Those of an enum's `Count` members for which `Holds` does.
template <class Enum, size_t Count, bool (*Holds)(Enum)>
constexpr auto membersWhere() {
  constexpr size_t kFound = [] {
    size_t found = 0;
    for (size_t number = 0; number < Count; ++number) found += Holds(static_cast<Enum>(number)) ? 1 : 0;
    return found;
  }();
  std::array<Enum, kFound> members{};
  for (size_t number = 0, found = 0; number < Count; ++number) {
    if (Holds(static_cast<Enum>(number))) members[found++] = static_cast<Enum>(number);
  }
  return members;
}

template <class Enum, size_t Count>
constexpr std::array<std::string_view, Count> namesOf(const std::array<Enum, Count>& members) {
  std::array<std::string_view, Count> names;
  for (size_t i = 0; i < Count; ++i) names[i] = nameOf(members[i]);
  return names;
}

}  // namespace spillway
