#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spillway::render {

/// The ways to look at a function as plain text. A claim can name one, and `render` writes them.
enum class View : uint8_t {
  Frame,
  Asm,
  Source,
  Ssa,
  Opt,
  Lir,
  Intervals,
  Safepoints,
  Costs,
  Data,
  Cfg,
  Liveness,
  Dominators,
  Interference
};
constexpr std::array<std::string_view, 14> kViewNames = {"frame", "asm",       "source",     "ssa",         "opt",
                                                         "lir",   "intervals", "safepoints", "costs",       "data",
                                                         "cfg",   "liveness",  "dominators", "interference"};

}  // namespace spillway::render
