#include "web/stepping/moves.h"

#include <fmt/format.h>

namespace spillway::web {
namespace {

std::string keyOf(const MoveControl& control, bool isForwards) {
  const std::string letter = fmt::format("{}{}", isForwards ? "" : "Shift+", control.letter);
  if (control.move != Move::Step) return letter;
  return fmt::format("{}, or {}", letter, isForwards ? "Right" : "Left");
}

}  // namespace

std::string idOf(const MoveControl& control, Direction direction) {
  return fmt::format("{}:{}", direction == Direction::Forwards ? "forwards" : "backwards", control.face);
}

Command commandFor(const MoveControl& control, Direction direction, const Runner& run) {
  const bool isForwards = direction == Direction::Forwards;
  const MoveControl::Words& words = isForwards ? control.forwards : control.backwards;
  // A stray letter must not start a run.
  return {.id = idOf(control, direction),
          .label = std::string(words.label),
          .hint = fmt::format(fmt::runtime(words.hint), unitOf(run.stride())),
          .key = run.session() ? keyOf(control, isForwards) : ""};
}

}  // namespace spillway::web
