#pragma once

#include <optional>

#include "core/base/limits.h"
#include "core/compile/compilation.h"
#include "core/engines/run.h"
#include "core/front/compile.h"

namespace spillway::shell {

/// How programs are compiled and their tests run.
struct Conditions {
  front::Settings compiler;
  std::optional<Engine> engine;  // none means all
  double timeoutSeconds = limits::kRunSeconds;
  std::optional<Cpu> requiredLevel;  // up to which a test that the CPU cannot run fails

  bool uses(Engine each) const { return engine.value_or(each) == each; }
};

}  // namespace spillway::shell
