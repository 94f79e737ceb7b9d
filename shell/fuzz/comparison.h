#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/front/compile.h"
#include "shell/engines/engines.h"
#include "shell/fuzz/tally.h"

namespace spillway::fuzz {

/// What came of running a program's tests on every engine, and of tracing them.
struct Comparison {
  uint32_t runs = 0;  // of a test, on all the engines that can
  uint32_t nativeRuns = 0;
  uint32_t traps = 0;
  Tally traced;
  std::string error;         // why it does not compile
  std::string disagreement;  // the first: "on the stepper, f(1) returned 2, but in the interpreter it returned 3"
  std::string accusation;    // the first call that the interpreter finds undefined, and why
  bool isOfTrace = false;    // the engines agree, but the run is described wrongly
  std::string test;          // a `test` line that holds that call to the interpreter's answer

  template <class Archive, class Self>
  static void transfer(Archive& archive, Self& self) {
    for (auto* count : {&self.runs, &self.nativeRuns, &self.traps}) archive.value(*count);
    archive.value(self.traced);
    archive.value(self.isOfTrace);
    for (auto* text : {&self.error, &self.disagreement, &self.accusation, &self.test}) archive.values(*text);
  }
};

/// Whether two faults of a trace are of one kind, whatever the step, the variable and its value.
bool isSameTraceFault(std::string_view a, std::string_view b);

/// The compiler checks each of its own stages too. A test that the interpreter does not finish in time is left
/// out, and so is one that it finds undefined.
Comparison compareEngines(const std::string& program, const front::Settings& settings, shell::Engines& engines,
                          double timeoutSeconds, bool traces = true);
Comparison compareEngines(const std::shared_ptr<const front::CompiledSource>& compilation, shell::Engines& engines,
                          double timeoutSeconds, bool traces = true);

}  // namespace spillway::fuzz
