#pragma once

#include <memory>

#include "core/compile/compilation.h"

namespace spillway::web {

/// What a view was worked out for, so that it is worked out again only for something else.
struct FunctionKey {
  std::shared_ptr<const Compilation> compilation;
  FunctionId function{};

  bool operator==(const FunctionKey&) const = default;
};

}  // namespace spillway::web
