#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spillway::stepper {

/// Some of the flags, each at its place in rflags.
using Flags = uint32_t;

constexpr Flags kCarry = 1U << 0;
constexpr Flags kParity = 1U << 2;
constexpr Flags kAdjust = 1U << 4;
constexpr Flags kZero = 1U << 6;
constexpr Flags kSign = 1U << 7;
constexpr Flags kDirection = 1U << 10;
constexpr Flags kOverflow = 1U << 11;
constexpr Flags kStatusFlags = kCarry | kParity | kAdjust | kZero | kSign | kOverflow;

struct NamedFlag {
  Flags flag;
  std::string_view name;
};

constexpr std::array<NamedFlag, 7> kNamedFlags = {{{kCarry, "CF"},
                                                   {kParity, "PF"},
                                                   {kAdjust, "AF"},
                                                   {kZero, "ZF"},
                                                   {kSign, "SF"},
                                                   {kOverflow, "OF"},
                                                   {kDirection, "DF"}}};

constexpr Flags flagIf(bool holds, Flags flag) { return holds ? flag : 0; }

}  // namespace spillway::stepper
