#pragma once

#include <cstdint>

namespace spillway::web {

/// What can have the keys. Exactly one has them at any time, and web/app/key_routing.h has the rule for which.
enum class KeyHolder : uint8_t {
  Source,
  Find,
  Listing,  // and the run, if there is one. It takes no text
  Bytes,
  Call,
};

/// Whether it lies in the source's panel, and so works on the editor's selection.
constexpr bool isAtSource(KeyHolder holder) { return holder == KeyHolder::Source || holder == KeyHolder::Find; }

}  // namespace spillway::web
