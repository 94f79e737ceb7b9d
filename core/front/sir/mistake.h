#pragma once

#include <string>

#include "core/base/diagnostic.h"

namespace spillway::sir {

/// An error that is not reported yet, since a better account of its cause may turn up.
struct Mistake {
  Span span;
  std::string message;
  std::string hint;

  void reportTo(Diagnostics& diagnostics) const { diagnostics.error(span, message, hint); }
};

}  // namespace spillway::sir
