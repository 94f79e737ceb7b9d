#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tests/bench/workload.h"

namespace spillway::bench {

/// LLVM's back end at -O0, as a peer. It runs as a process, on files in a temporary folder.
class Llc {
 public:
  explicit Llc(const Workload& workload);
  Llc(const Llc&) = delete;
  Llc& operator=(const Llc&) = delete;
  ~Llc();

  /// Each is one run, from text to an object file, and says whether it succeeded.
  bool compileWorkload() const { return compile("work"); }
  bool compileNothing() const { return compile("empty"); }

  /// Links what compileWorkload has made, and calls it.
  std::optional<uint64_t> result(const Workload& workload) const;

 private:
  bool compile(const std::string& name) const;

  std::filesystem::path folder_;
};

}  // namespace spillway::bench
