#pragma once

#include <string>

#include "core/base/diagnostic.h"

namespace spillway {

/// An error that is not reported yet, since a better account of its cause may turn up, or another use for it.
struct Mistake {
  Span span;
  std::string message;
  std::string hint;

  std::string text() const { return hint.empty() ? message : message + "; " + hint; }
  void reportTo(Diagnostics& diagnostics) const { diagnostics.error(span, message, hint); }
};

}  // namespace spillway
