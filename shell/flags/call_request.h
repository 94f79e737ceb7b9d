#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/front/compile.h"
#include "shell/flags/flag.h"
#include "shell/io/input.h"

namespace spillway::shell {

/// What every command is told that calls a function of its input.
struct CallRequest {
  std::string input;
  Intake intake;
  std::optional<std::string> function;
  std::vector<std::string> arguments;
  double timeoutSeconds = limits::kRunSeconds;
  bool json = false;
  front::Settings compiler;

  /// Those for the compiler, which know what is to be called.
  front::Settings settings() const;

  /// The flags that fill this in, around a command's own. `byDefault` says what it calls without FUNC.
  std::vector<Flag> flagsAround(std::vector<Flag> own,
                                const std::string& byDefault = "the call that a link was stepping");
};

}  // namespace spillway::shell
