#include "core/render/spills.h"

#include <vector>

#include <fmt/format.h>

#include "core/render/places.h"

namespace spillway::render {
namespace {

std::string namesIn(RegisterSet registers) {
  std::vector<std::string_view> names;
  for (const Reg reg : registers) names.push_back(nameOf(reg));
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string causeOf(const inspect::SpillReason& reason) {
  const std::string all = fmt::format("{} {} registers", reason.available, adjectiveFor(reason.registerClass));
  switch (reason.cause) {
    case SpillCause::PassedThere:
      return "The caller passed it on the stack, where it stays until it needs a register.";
    case SpillCause::Call:
      if (reason.registers.empty())
        return fmt::format("It is live across the call on line {}, which may overwrite all {}.", reason.line.number(),
                           all);
      return fmt::format(
          "It is live across the call on line {}, which preserves only {} of the {}, and no such one is free.",
          reason.line.number(), reason.registers.size(), all);
    case SpillCause::Demand:
      return fmt::format("An instruction on line {} demands {}, and the rest of the {} are taken.",
                         reason.line.number(), namesIn(reason.registers), all);
    case SpillCause::AllTaken:
      return fmt::format("All {} are taken on line {}, and it can wait.", all, reason.line.number());
    case SpillCause::Uncoloured:
      return fmt::format("When its turn came to be coloured, its neighbours in the interference graph had all {}.",
                         all);
    case SpillCause::Evicted:
      break;
  }
  return fmt::format("On line {}, none of the {} is free for {}. This value is needed last, so it gives up its own.",
                     reason.line.number(), all, textOf(reason.rival));
}

}  // namespace

std::string_view adjectiveFor(RegisterClass registerClass) {
  switch (registerClass) {
    case RegisterClass::General:
      return "general";
    case RegisterClass::Vector:
      return "vector";
    case RegisterClass::Mask:
      break;
  }
  return "mask";
}

std::string_view wordFor(SpillCause cause) {
  switch (cause) {
    case SpillCause::PassedThere:
      return "passed";
    case SpillCause::Call:
      return "call";
    case SpillCause::Demand:
      return "demand";
    case SpillCause::AllTaken:
      return "pressure";
    case SpillCause::Uncoloured:
      return "uncoloured";
    case SpillCause::Evicted:
      break;
  }
  return "evicted";
}

std::string textOf(const inspect::SpillReason& reason) {
  return causeOf(reason) + (reason.isStoredOnce ? " It is stored once, where it is made." : "");
}

}  // namespace spillway::render
