#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "shell/flags/flag.h"
#include "shell/io/exit_status.h"

namespace spillway::shell {

/// The flags fill in a request of the command's own type, which `run` keeps alive and carries out.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> examples;
  std::vector<Flag> flags;  // in the order of the help
  std::function<ExitStatus()> run;
  /// If it is set, the words after a `--` that follows all that is required go here, and to no flag.
  std::vector<std::string>* afterDashes = nullptr;
};

}  // namespace spillway::shell
