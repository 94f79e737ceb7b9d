#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "shell/commands/commands.h"
#include "shell/engines.h"
#include "shell/input.h"
#include "shell/terminal.h"
#include "shell/test_results.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNoEngine = "compiler";

/// The `.sir` files in a folder and below it, in the order of their names.
Result<std::vector<std::string>> filesUnder(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code ignored;
    if (equalsIgnoringCase(entry->path().extension().string(), ".sir") && !entry->is_directory(ignored))
      files.push_back(entry->path().string());
  }
  if (error) return Failure{fmt::format("cannot read '{}': {}", folder, error.message())};
  std::sort(files.begin(), files.end());
  return files;
}

class TestRun {
 public:
  explicit TestRun(const Request& request) : request_(request) {}

  ExitStatus run() {
    for (const std::string& input : request_.inputs) testFileOrFolder(input);
    if (results_.empty()) worsen(refuse("found no 'test' or 'expect' line to run"));
    if (!request_.junitFile.empty()) writeJunit();
    const Tally tally = Tally::of(results_);
    if (request_.json) {
      printJson([&](JsonWriter& json) { writeResults(json, results_); });
    } else {
      print(fmt::format("{} passed, {} failed, {} skipped\n", tally.passed, tally.failed, tally.skipped));
    }
    return status_;
  }

 private:
  void worsen(ExitStatus status) { status_ = std::max(status_, status); }

  void testFileOrFolder(const std::string& input) {
    std::error_code ignored;
    if (!fs::is_directory(input, ignored)) return testFile(input);
    const Result<std::vector<std::string>> files = filesUnder(input);
    if (!files) return worsen(refuse(files.error()));
    for (const std::string& file : *files) testFile(file);
  }

  void testFile(const std::string& input) {
    const Loaded loaded = load(input, request_.settings(false));
    if (!loaded.ok()) return recordBadInput(loaded);
    const Compilation& compilation = *loaded.compilation;
    for (const source::Test& test : compilation.program().tests) {
      for (const Engine engine : {Engine::Interpreter, Engine::Stepper, Engine::Native}) {
        if (request_.engine.value_or(engine) == engine) runTest(loaded, test, engine);
      }
    }
    for (const source::Expectation& expectation : compilation.program().expectations) {
      record({loaded.name, expectation.line, titleOf(compilation, expectation), kNoEngine,
              judge(compilation, expectation)});
    }
  }

  // It counts as a failure too, or a report would look clean with a whole file missing from it.
  void recordBadInput(const Loaded& loaded) {
    worsen(ExitStatus::BadInput);
    const Diagnostic first =
        loaded.compilation ? loaded.compilation->diagnostics().front() : Diagnostic{.message = "it cannot be read"};
    results_.push_back({loaded.name, first.line, "the file compiles", kNoEngine, {Verdict::Is::Failed, first.message}});
  }

  void runTest(const Loaded& loaded, const source::Test& test, Engine engine) {
    const Compilation& compilation = *loaded.compilation;
    const Outcome outcome = engines_.run(engine, loaded.compilation, callOf(test), request_.timeoutSeconds);
    if (outcome.status == Status::Fault) worsen(ExitStatus::InternalFault);
    record({loaded.name, test.line, titleOf(compilation, test), nameOf(engine),
            judge(compilation, test, engine, outcome)});
  }

  void record(TestResult result) {
    const bool failed = result.verdict.is == Verdict::Is::Failed;
    if (failed) worsen(ExitStatus::Failed);
    if (result.verdict.is != Verdict::Is::Passed && !request_.json) {
      print(fmt::format("{}:{}: {} [{}] {}: {}\n", printable(result.file), result.line,
                        painted(nameOf(result.verdict.is), failed ? Colour::Red : Colour::Yellow), result.engine,
                        result.title, result.verdict.message));
    }
    results_.push_back(std::move(result));
  }

  void writeJunit() {
    std::ofstream file(request_.junitFile, std::ios::binary);
    file << junitOf(results_) << std::flush;
    if (!file) worsen(refuse(fmt::format("cannot write '{}': {}", request_.junitFile, std::strerror(errno))));
  }

  const Request& request_;
  Engines engines_;
  std::vector<TestResult> results_;
  ExitStatus status_ = ExitStatus::Success;
};

}  // namespace

ExitStatus test(const Request& request) { return TestRun(request).run(); }

}  // namespace spillway::shell
