#pragma once

#include "core/base/limits.h"
#include "core/claims/examination.h"
#include "core/compile/compilation.h"
#include "core/front/compile.h"

namespace spillway::shell {

/// How programs are compiled and their tests run.
struct Conditions {
  front::Settings compiler;
  ExamRules rules;
  double timeoutSeconds = limits::kRunSeconds;
};

}  // namespace spillway::shell
