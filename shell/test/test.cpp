#include "shell/test/test.h"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "shell/discovery/bundles.h"
#include "shell/discovery/snapshot_files.h"
#include "shell/io/files.h"
#include "shell/io/terminal.h"
#include "shell/judging/feedback.h"
#include "shell/judging/grades.h"
#include "shell/judging/marking.h"
#include "shell/test/feedback_folder.h"
#include "shell/test/junit.h"
#include "shell/test/outputs.h"
#include "shell/test/reports.h"
#include "shell/test/request.h"
#include "shell/test/trial.h"
#include "shell/test/watch.h"

namespace spillway::shell {
namespace {

std::optional<std::string> findConflict(const TestRequest& request) {
  const auto readers = std::count(request.inputs.begin(), request.inputs.end(), "-") + (request.key == "-" ? 1 : 0);
  if (readers > 1) return "standard input can be read only once";
  if (request.watches && readers > 0) return "--watch cannot watch standard input";
  if (request.conditions.rules.requiredLevel && !request.conditions.rules.uses(Engine::Native))
    return "--require-native needs the native engine";
  if (const std::optional<Failure> failure = checkReportFiles(request)) return failure->message;
  return std::nullopt;
}

class TestRun {
 public:
  explicit TestRun(const TestRequest& request)
      : request_(request), printsText_(!request.json && !reportsOnStandardOutput(request)) {}

  ExitStatus run() {
    setEarlierReportsAside(request_);
    if (!request_.key.empty() && !loadKey()) return ExitStatus::BadInput;
    chooseCandidates();
    if (!request_.feedbackFolder.empty()) {
      if (const std::optional<Failure> failure = prepareFeedbackFolder(request_.feedbackFolder))
        return refuse(failure->message);
    }
    runInWorkers({candidates_.size(), request_.jobs, [this] { return makeJob(); },
                  [this](size_t index, const Answer& answer) { return take(candidates_[index], answer); }});
    showProgress("");
    if (isPointless()) return std::max(status_, ExitStatus::Failed);
    if (results_.empty() && !isAnythingInOtherShards())
      worsen(refuse(request_.filters.empty() ? "found no 'test' or 'expect' line to run"
                                             : "found no test that matches --filter"));
    report();
    return status_;
  }

 private:
  void worsen(ExitStatus status) { status_ = std::max(status_, status); }

  bool loadKey() {
    Result<Input> input = readInput(request_.key, {.others = request_.intake.others});
    if (!input) refuse(input.error());
    if (!input || !checkKey(input->sources(), request_.conditions.compiler)) return false;
    scheme_.emplace(course::Key(input->sources(), request_.conditions.compiler), request_.conditions);
    if (scheme_->key.demands().empty()) {
      refuse("the key has no 'test' or 'expect' line");
      return false;
    }
    showProgress("trying the key");
    const std::string remark = tryKey(*scheme_, request_.conditions, request_.jobs);
    showProgress("");
    if (!remark.empty()) printError(fmt::format("spillway: note: {}\n", printable(remark)));
    return true;
  }

  /// The key, the further files and the reports may lie among the submissions.
  bool isPassedOver(const Candidate& candidate) const {
    if (isReportFile(candidate.file, request_) || isSameFile(candidate.name, request_.feedbackFolder)) return true;
    const auto isIt = [&](const std::string& other) { return isSameFile(candidate.file, other); };
    if (std::any_of(request_.intake.others.begin(), request_.intake.others.end(), isIt)) return true;
    return isIt(request_.key) && std::count(request_.inputs.begin(), request_.inputs.end(), candidate.file) == 0;
  }

  std::vector<Candidate> findAll() const {
    const Language usual = scheme_ ? scheme_->key.sources()[FileId{}].language : Language::Sir;
    std::vector<Candidate> all = findCandidates(request_.inputs, {request_.sought(), request_.intake.language, usual});
    std::erase_if(all, [this](const Candidate& candidate) { return isPassedOver(candidate); });
    if (!request_.gradescopeFile.empty()) return {bundleOf(all.size() == 1 ? all[0].name : request_.inputs[0], all)};
    return request_.byFolder ? bundledByFolder(all, request_.inputs) : all;
  }

  // The shards may share a folder for their feedback, so each takes its names from the same list.
  void chooseCandidates() {
    std::vector<Candidate> all = findAll();
    std::vector<std::string> names;
    for (const Candidate& candidate : all) names.push_back(candidate.name);
    if (!request_.feedbackFolder.empty()) names = feedbackNamesFor(names);
    for (size_t i = 0; i < all.size(); ++i) {
      (request_.shard.has(i) ? candidates_ : inOtherShards_).push_back(std::move(all[i]));
      if (request_.shard.has(i)) feedbackNames_.push_back(std::move(names[i]));
    }
  }

  // One shard of many may well get nothing, but if they all do, that is as wrong as without shards.
  bool isAnythingInOtherShards() const {
    if (scheme_) return !inOtherShards_.empty();
    const auto makeProbe = [this]() -> Job {
      return [this, examiner = std::make_shared<Examiner>(request_.conditions)](size_t index) {
        examiner->start();
        return hasAnythingToTest(inOtherShards_[index], request_, *examiner) ? "yes" : "";
      };
    };
    bool isFound = false;
    runInWorkers({inOtherShards_.size(), request_.jobs, makeProbe, [&](size_t, const Answer& answer) {
                    isFound = answer.mishap != Mishap::None || !answer.bytes.empty();
                    return !isFound;
                  }});
    return isFound;
  }

  /// Whether nobody reads the output, and no file is to be written either.
  bool isPointless() const { return isOutputLost() && !reportsInFiles(request_) && !request_.updatesSnapshots; }

  bool advisesStudents() const { return !request_.feedbackFolder.empty() || !request_.gradescopeFile.empty(); }

  Job makeJob() const {
    return [this, examiner = std::make_shared<Examiner>(request_.conditions)](size_t index) {
      const Candidate& candidate = candidates_[index];
      examiner->start();
      if (scheme_)
        return runAgainst(*scheme_, candidate, *examiner, advisesStudents() ? request_.base.address() : "").packed();
      return runTrial(candidate, request_, *examiner).packed();
    };
  }

  bool take(const Candidate& candidate, const Answer& answer) {
    Findings findings = findingsFrom(answer, candidate.name);
    worsen(findings.status);
    const std::string text = scheme_ || !printsText_ ? "" : describeResults(findings.results);
    if (!findings.complaints.empty() || !text.empty() || !findings.newSnapshot.empty()) showProgress("");
    printError(findings.complaints);
    print(text);
    if (!findings.newSnapshot.empty()) updateSnapshot(candidate, findings);
    if (scheme_) grades_.push_back(Grade::of(candidate.name, scheme_->key, findings));
    tally_.add(findings.results);
    std::move(findings.results.begin(), findings.results.end(), std::back_inserter(results_));
    showProgress(fmt::format("{} of {}: {}", ++done_, candidates_.size(), tally_.text()));
    return !isPointless();
  }

  void updateSnapshot(const Candidate& candidate, Findings& findings) {
    const std::string path = snapshotPathFor(candidate.argument);
    const std::optional<Failure> failure = replaceSnapshot(path, findings.newSnapshot);
    if (!failure) return printError(fmt::format("updated {}\n", printable(path)));
    worsen(refuse(failure->message));
    for (TestResult& result : findings.results) {
      if (!result.line.exists()) result.verdict = {Verdict::Is::Failed, failure->message};
    }
  }

  void save(const std::string& path, std::string_view contents) {
    if (const std::optional<Failure> failure = replaceReport(path, contents)) worsen(refuse(failure->message));
  }

  void saveAllFeedback() {
    for (size_t i = 0; i < grades_.size(); ++i) {
      const std::string feedback = feedbackOf(grades_[i], scheme_->key);
      if (const std::optional<Failure> failure = saveFeedback(request_.feedbackFolder, feedbackNames_[i], feedback))
        worsen(refuse(failure->message));
    }
    if (isLocalBase(request_.base.address()))
      printError("spillway: note: the feedback's links open only on this machine; --base names a playground\n");
  }

  void report() {
    if (!request_.junitFile.empty()) save(request_.junitFile, junitOf(results_));
    if (!request_.csvFile.empty()) save(request_.csvFile, csvOf(grades_, scheme_->key));
    if (!request_.gradescopeFile.empty()) save(request_.gradescopeFile, gradescopeResultsOf(grades_[0], scheme_->key));
    if (!request_.feedbackFolder.empty()) saveAllFeedback();
    if (request_.json) printJson([this](JsonWriter& json) { json.object([&] { writeMembers(json); }); });
    if (!printsText_) return;
    if (scheme_) print(tableOf(grades_));
    const auto isNative = [](const TestResult& result) { return result.engine == nameOf(Engine::Native); };
    if (std::any_of(results_.begin(), results_.end(), isNative)) print(fmt::format("CPU: {}\n", hardware::cpuName()));
    print(tally_.text() + '\n');
  }

  void writeMembers(JsonWriter& json) const {
    writeResults(json, results_);
    if (scheme_) writeGrades(json.key("grades"), grades_);
  }

  const TestRequest& request_;
  const bool printsText_;
  std::optional<Scheme> scheme_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> inOtherShards_;
  std::vector<std::string> feedbackNames_;  // for each candidate

  size_t done_ = 0;
  std::vector<TestResult> results_;
  std::vector<Grade> grades_;
  Tally tally_;
  ExitStatus status_ = ExitStatus::Success;
};

ExitStatus runTests(const TestRequest& request) {
  if (const std::optional<std::string> conflict = findConflict(request)) return refuse(*conflict);
  if (request.watches) return repeatOnChange(request, [&] { TestRun(request).run(); });
  return TestRun(request).run();
}

}  // namespace

Command testCommand() {
  const auto request = std::make_shared<TestRequest>();
  return {.name = "test",
          .summary = "Run every test once on each engine, and check every expectation",
          .examples = {"spillway test sum.sir", "spillway test tests/ --matrix --require-native=v3 --junit report.xml",
                       "spillway test submissions/ --against key.sir --csv grades.csv --feedback reports/"},
          .flags = flagsOf(*request),
          .run = [request] { return runTests(*request); }};
}

}  // namespace spillway::shell
