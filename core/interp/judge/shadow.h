#pragma once

#include <cstdint>

#include "core/base/id.h"
#include "core/meta/lanes.h"

namespace spillway::interp {

/// One of the program's statements, counted through all of its functions.
enum class StatementId : uint32_t {};

/// The upper half of each address within an object, and around it.
enum class ObjectNumber : uint32_t {};

/// What the judge knows of a value besides its bits. Of nearly all values that is nothing, and they have no shadow.
struct Shadow {
  WideBits unset{};  // the bits that were never written
  StatementId origin =
      kNo<StatementId>;  // that made the variable, slot or block from which those come, if just one did
  /// The object of a pointer that has strayed so far that its address no longer tells.
  ObjectNumber home = kNo<ObjectNumber>;

  bool isSet() const { return unset == WideBits{}; }
  bool isBlank() const { return isSet() && home == kNo<ObjectNumber>; }
};

}  // namespace spillway::interp
