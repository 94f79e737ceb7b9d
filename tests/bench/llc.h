#pragma once

#include <optional>
#include <string>

#include "tests/bench/system.h"
#include "tests/bench/workload.h"

namespace spillway::bench {

/// LLVM's back end, as a peer. It runs as a process, on files in a temporary folder.
class Llc {
 public:
  /// `level` is a flag such as "-O0".
  Llc(const Workload& workload, std::string level);

  /// Each is one run, from text to an object file. It gives the CPU seconds, or nothing if llc is missing.
  std::optional<double> compileWorkload() const { return compile("work"); }
  std::optional<double> compileNothing() const { return compile("empty"); }

  /// Links what compileWorkload has made, and calls it.
  uint64_t result(const Workload& workload) const;

 private:
  std::optional<double> compile(const std::string& name) const;

  TemporaryFolder folder_;
  std::string level_;
};

}  // namespace spillway::bench
