#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "shell/commands/commands.h"
#include "shell/files.h"
#include "shell/terminal.h"
#include "shell/testing/grades.h"
#include "shell/testing/reports.h"
#include "shell/testing/snapshot.h"
#include "shell/testing/trial.h"
#include "shell/testing/watch.h"

namespace spillway::shell {
namespace {

std::optional<std::string> findConflict(const Request& request) {
  const bool readsStandardInput =
      request.key == "-" || std::count(request.inputs.begin(), request.inputs.end(), "-") > 0;
  if (request.watches && readsStandardInput) return "--watch cannot watch standard input";
  if (request.requiredLevel && request.engine.value_or(Engine::Native) != Engine::Native)
    return "--require-native needs the native engine";
  return std::nullopt;
}

class TestRun {
 public:
  explicit TestRun(const Request& request) : request_(request) {}

  ExitStatus run() {
    if (!request_.key.empty() && !loadKey()) return ExitStatus::BadInput;
    const size_t found = chooseSubjects();
    runInWorkers({subjects_.size(), request_.jobs, [this] { return makeJob(); },
                  [this](size_t index, const Answer& answer) { return take(subjects_[index], answer); }});
    showProgress("");
    if (isOutputLost()) return std::max(status_, ExitStatus::Failed);
    // One shard of many may well get nothing.
    const bool mayBeEmpty = found > subjects_.size();
    if (results_.empty() && !mayBeEmpty)
      worsen(refuse(request_.filters.empty() ? "found no 'test' or 'expect' line to run"
                                             : "found no test that matches --filter"));
    report();
    return status_;
  }

 private:
  void worsen(ExitStatus status) { status_ = std::max(status_, status); }

  bool loadKey() {
    const Loaded loaded = load(request_.key, request_.settings(false));
    if (!loaded.ok()) return false;
    key_.emplace(*loaded.compilation);
    if (key_->claims().empty()) refuse("the key has no 'test' or 'expect' line");
    return !key_->claims().empty();
  }

  /// Gives how many there were before sharding.
  size_t chooseSubjects() {
    size_t found = 0;
    for (Subject& subject : findSubjects(request_.inputs)) {
      // A key that lies among the submissions is not one of them.
      std::error_code ignored;
      const bool isKey = key_ && std::filesystem::equivalent(subject.argument, request_.key, ignored);
      if (isKey && std::count(request_.inputs.begin(), request_.inputs.end(), subject.argument) == 0) continue;
      if (found++ % request_.shardCount == request_.shard) subjects_.push_back(std::move(subject));
    }
    return found;
  }

  Job makeJob() const {
    return [this, examiner = std::make_shared<Examiner>(request_)](size_t index, Deadline& deadline) {
      const Subject& subject = subjects_[index];
      examiner->start(deadline);
      return (key_ ? runAgainst(*key_, subject, request_, *examiner) : runTrial(subject, request_, *examiner)).packed();
    };
  }

  bool take(const Subject& subject, const Answer& answer) {
    Findings findings = findingsFrom(answer, subject.name);
    worsen(findings.status);
    const std::string text = key_ || !printsText() ? "" : describeResults(findings.results);
    if (!findings.complaints.empty() || !text.empty() || !findings.newSnapshot.empty()) showProgress("");
    printError(findings.complaints);
    print(text);
    if (!findings.newSnapshot.empty()) updateSnapshot(subject, findings);
    if (key_) grades_.push_back(Grade::of(subject.name, *key_, findings));
    tally_.add(findings.results);
    std::move(findings.results.begin(), findings.results.end(), std::back_inserter(results_));
    showProgress(fmt::format("{} of {}: {}", ++done_, subjects_.size(), tally_.text()));
    return !isOutputLost();
  }

  void updateSnapshot(const Subject& subject, Findings& findings) {
    const std::string path = snapshotPathFor(subject.argument);
    const std::optional<Failure> failure = replaceFile(path, findings.newSnapshot);
    if (!failure) return printError(fmt::format("updated {}\n", printable(path)));
    worsen(refuse(failure->message));
    for (TestResult& result : findings.results) {
      if (result.line == 0) result.verdict = {Verdict::Is::Failed, failure->message};
    }
  }

  bool printsText() const { return !request_.json && request_.csvFile != "-" && request_.junitFile != "-"; }

  void save(const std::string& path, std::string_view contents) {
    if (const std::optional<Failure> failure = replaceFile(path, contents)) worsen(refuse(failure->message));
  }

  void report() {
    if (!request_.junitFile.empty()) save(request_.junitFile, junitOf(results_));
    if (!request_.csvFile.empty()) save(request_.csvFile, csvOf(grades_, *key_));
    if (request_.json) printJson([this](JsonWriter& json) { json.object([&] { writeMembers(json); }); });
    if (!printsText()) return;
    if (key_) print(tableOf(grades_));
    const auto isNative = [](const TestResult& result) { return result.engine == nameOf(Engine::Native); };
    if (std::any_of(results_.begin(), results_.end(), isNative)) print(fmt::format("CPU: {}\n", hardware::cpuName()));
    print(tally_.text() + '\n');
  }

  void writeMembers(JsonWriter& json) const {
    writeResults(json, results_);
    if (key_) writeGrades(json.key("grades"), grades_);
  }

  const Request& request_;
  std::optional<course::Key> key_;
  std::vector<Subject> subjects_;

  size_t done_ = 0;
  std::vector<TestResult> results_;
  std::vector<Grade> grades_;
  Tally tally_;
  ExitStatus status_ = ExitStatus::Success;
};

}  // namespace

ExitStatus test(const Request& request) {
  if (const std::optional<std::string> conflict = findConflict(request)) return refuse(*conflict);
  if (request.watches) return repeatOnChange(request, [&] { TestRun(request).run(); });
  return TestRun(request).run();
}

}  // namespace spillway::shell
