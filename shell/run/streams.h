#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>

#include "core/engines/run.h"
#include "shell/engines/engines.h"

namespace spillway::shell {

/// Joins a run to this process's standard streams: what it prints appears as it does so, and before it waits to read.
class Streams {
 public:
  /// Without `echoes`, as for JSON, the output stays in the outcome alone.
  explicit Streams(bool echoes) : echoes_(echoes) {}

  /// The call reads standard input, unless it has an input of its own.
  Outcome run(Engines& engines, Engine engine, const std::shared_ptr<const Compilation>& compilation, Call call,
              double timeoutSeconds);

  /// All that the last run has had of its input.
  std::string_view input() const { return input_.text(); }

 private:
  void show(hardware::Stream stream, std::string_view more);
  void catchUp(std::string_view output, std::string_view errors);

  bool echoes_;
  spillway::Input input_;
  std::array<size_t, 2> shown_{};  // of each stream
};

}  // namespace spillway::shell
