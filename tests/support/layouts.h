#pragma once

#include <ostream>

#include "core/meta/type.h"
#include "core/runtime/layout.h"

namespace spillway::testing_support {

struct NamedLayout {
  const char* name;
  guest::Layout layout;

  friend void PrintTo(const NamedLayout& named, std::ostream* out) { *out << named.name; }
};

/// Places other than the usual one for an image, each with its parts in another order.
constexpr NamedLayout kOtherLayouts[] = {
    // The first object's address is also the class word of an array.
    {"AllBelow2GiB",
     {.thread = 0x1'0000,
      .stubs = 0x7fff'c000,
      .code = 0x5000'0000,
      .constants = 0x4800'0000,
      .data = 0x4400'0000,
      .stackTop = 0x4000'0000,
      .heap = static_cast<uint64_t>(arrayOf(Type::I8)),
      .arena = 0x2800'0000}},
    {"CodeAsWithoutPie", guest::Layout::loadedAt(0x40'0000)},
    {"CodeAcross4GiB",
     {.thread = 0x3333'0000'0000,
      .stubs = 0x1112'2000'0000,
      .code = 0x1111'ffff'f000,
      .constants = 0x1111'f000'0000,
      .data = 0x1111'e000'0000,
      .stackTop = 0x1111'0000'0000,
      .heap = 0x1111'0000'0000}},
};

}  // namespace spillway::testing_support
