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
      .stubs = 0x7fff'f000,
      .code = 0x5000'0000,
      .stackTop = 0x4000'0000,
      .heap = static_cast<uint64_t>(arrayOf(Type::I8))}},
    {"CodeAsWithoutPie",
     {.thread = 0x3000'0000'0000,
      .stubs = 0x3f'f000,
      .code = 0x40'0000,
      .stackTop = 0x2000'8000'0000,
      .heap = 0x1000'0000'0000}},
    {"CodeAcross4GiB",
     {.thread = 0x3333'0000'0000,
      .stubs = 0x2222'ffff'f000,
      .code = 0x1111'ffff'f000,
      .stackTop = 0x1111'0000'0000,
      .heap = 0x1111'0000'0000}},
};

}  // namespace spillway::testing_support
