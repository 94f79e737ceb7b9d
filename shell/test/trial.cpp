#include "shell/test/trial.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/front/compile.h"
#include "shell/discovery/snapshot_files.h"
#include "shell/io/terminal.h"
#include "shell/test/matrix.h"
#include "shell/test/pace.h"
#include "shell/test/reproduction.h"
#include "shell/test/snapshot.h"

namespace spillway::shell {
namespace {

using Compiled = std::shared_ptr<const front::CompiledSource>;

// Each has the whole source in its link, so a file that fails a thousand times must not get a thousand.
constexpr size_t kMostReproductions = 20;

TestResult uncompiled(Line line, const Verdict& verdict, const Variation& variation) {
  return {"", line, "the file compiles", std::string(kCompiler), verdict, textOf(variation)};
}

class Trial {
 public:
  Trial(const Candidate& candidate, const TestRequest& request, Examiner& examiner)
      : candidate_(candidate), request_(request), examiner_(examiner), pace_(request.conditions.timeoutSeconds) {}

  Findings run() {
    if (candidate_.isOrphan) return asOrphan();
    Result<Input> input = withOthers(candidate_.read(), request_.intake);
    if (!input) {
      findings_.complaints =
          describeRefusal(candidate_.isFile() ? input.error() : fmt::format("{}: {}", candidate_.name, input.error()));
      return asBadInput(0, input.error());
    }
    const Compiled compilation = compile(input->content.sources(candidate_.name), request_.conditions.compiler);
    findings_.complaints = describeDiagnostics(compilation->sources(), compilation->diagnostics());
    if (!compilation->ok()) return asBadInput(compilation->firstError().line, compilation->firstError().message);

    checkOwnClaims(compilation);
    if (takesPartInSnapshots()) checkSnapshot(*compilation);
    if (request_.matrix && !findings_.results.empty()) {
      for (const Variation& variation : matrixFor(*compilation, request_.conditions.compiler, request_.bothAllocators))
        runVaried(*compilation, variation);
    }
    if (examiner_.hasSeenFault()) findings_.worsen(ExitStatus::InternalFault);
    return std::move(findings_);
  }

  bool hasAnythingToTest() {
    if (candidate_.isOrphan) return checksSnapshots();
    Result<Input> input = withOthers(candidate_.read(), request_.intake);
    if (!input || takesPartInSnapshots()) return true;
    const Compiled compilation = compile(input->content.sources(candidate_.name), request_.conditions.compiler);
    const claims::Claims& all = compilation->claims();
    const auto isWanted = [&](const claims::Claim& claim) { return isChosen(claim); };
    return !compilation->ok() || std::any_of(all.tests.begin(), all.tests.end(), isWanted) ||
           std::any_of(all.expectations.begin(), all.expectations.end(), isWanted);
  }

 private:
  Compiled compile(Sources sources, const front::Settings& settings) {
    examiner_.allowFor(sources);
    for (const FileId file : sources.ids()) {
      if (file != FileId{}) otherNames_[file] = sources[file].name;
    }
    return front::compile(std::move(sources), settings);
  }

  const std::string& fileOf(Line line) const {
    return line.file() == FileId{} ? candidate_.name : otherNames_.at(line.file());
  }

  // It counts as a failure too, or a report would look clean with a whole file missing from it.
  Findings asBadInput(Line line, const std::string& message) {
    add(uncompiled(line, {Verdict::Is::Failed, message}, {}));
    findings_.worsen(ExitStatus::BadInput);
    return std::move(findings_);
  }

  // Left alone, it would look as if it were still checked.
  Findings asOrphan() {
    const Verdict verdict = {Verdict::Is::Failed,
                             "it is an orphan, whose source has gone; rename it too, or delete it"};
    if (checksSnapshots()) add({.title = "snapshot", .engine = std::string(kCompiler), .verdict = verdict});
    return std::move(findings_);
  }

  bool isChosen(Line line, std::string_view title) const {
    if (request_.filters.empty()) return true;

    const std::string label = fmt::format("{}:{}: {}", fileOf(line), line.number(), title);
    return std::any_of(request_.filters.begin(), request_.filters.end(),
                       [&](const std::string& filter) { return label.find(filter) != std::string::npos; });
  }

  bool isChosen(const claims::Claim& claim) const {
    return request_.filters.empty() || isChosen(claim.line, claim.title);
  }

  void checkOwnClaims(const Compiled& compilation) {
    for (const claims::Test& test : compilation->claims().tests) {
      if (isChosen(test)) addClaim(runOwn(compilation, test), *compilation, {}, test, &test);
    }
    for (const claims::Expectation& expectation : compilation->claims().expectations) {
      if (isChosen(expectation))
        addClaim({examiner_.check(*compilation, expectation)}, *compilation, {}, expectation, nullptr);
    }
  }

  std::vector<TestResult> runOwn(const Compiled& compilation, const claims::Test& test) {
    Examination exam(compilation, test, request_.conditions.rules);
    while (exam.nextEngine()) examiner_.advance(exam, request_.conditions.timeoutSeconds);
    if (request_.matrix) {
      pace_.noteOwnRuns(exam);
      questions_[test.line] = exam.questions();
    }
    const bool lacksSteps = !test.steps.empty() && !request_.conditions.rules.uses(Engine::Stepper);
    if (lacksSteps && exam.verdict().is == Verdict::Is::Passed)
      exam.excuse(exam.attempts().back().engine, "only the stepper counts steps");
    return resultsOf(exam);
  }

  std::vector<TestResult> runAgain(const Compiled& compilation, const claims::Test& test) {
    ExamRules rules = request_.conditions.rules;
    rules.hasOwnOptions = false;
    Examination exam(compilation, test, rules);
    exam.reuse(questions_[test.line]);
    while (exam.nextEngine()) pace_.advance(exam, examiner_);
    return resultsOf(exam);
  }

  // Counters, steps and known faults belong to the file's own options.
  void runVaried(const front::CompiledSource& own, const Variation& variation) {
    const Compiled compilation = compile(own.sources(), varied(request_.conditions.compiler, variation));
    if (!compilation->ok()) {
      const Diagnostic& error = compilation->firstError();
      return add(uncompiled(error.line, {Verdict::Is::Skipped, error.message}, variation));
    }
    for (claims::Test test : compilation->claims().tests) {
      test.counters.clear();
      test.steps.clear();
      if (!test.knownFault && test.trap != Trap::Undefined && isChosen(test))
        addClaim(runAgain(compilation, test), *compilation, variation, test, &test);
    }
  }

  void addClaim(std::vector<TestResult> results, const front::CompiledSource& compilation, const Variation& variation,
                const claims::Claim& claim, const claims::Test* test) {
    const auto failure =
        std::find_if(results.begin(), results.end(), [](const TestResult& each) { return each.hasFailed(); });
    const bool hasFailed = failure != results.end();
    Reproduction reproduction;
    if (hasFailed && reproductions_++ < kMostReproductions) {
      examiner_.allowFor(compilation.sources());
      reproduction = reproductionOf(request_, candidate_, compilation, variation, claim, test, failure->call);
    }
    for (TestResult& result : results) {
      result.options = textOf(variation);
      if (!hasFailed) result.ending = {};
      if (result.hasFailed()) std::tie(result.command, result.link) = std::tie(reproduction.command, reproduction.link);
      add(std::move(result));
    }
  }

  bool checksSnapshots() const { return request_.conditions.compiler.overrides.empty() && isChosen(0, "snapshot"); }

  bool takesPartInSnapshots() const {
    if (!candidate_.isFile() || !checksSnapshots()) return false;
    std::error_code ignored;
    return request_.updatesSnapshots || std::filesystem::exists(snapshotPathFor(candidate_.argument), ignored);
  }

  void checkSnapshot(const front::CompiledSource& compilation) {
    examiner_.allowFor(compilation.sources());
    const std::string path = snapshotPathFor(candidate_.argument);
    std::string present = snapshotOf(compilation);

    Result<std::string> stored = readBytes(path, std::max<size_t>(limits::kSourceBytes, 4 * present.size()));
    const std::string text = stored ? decodeText(std::move(*stored)) : "";
    const SnapshotFormat format = formatOfSnapshot(text);
    if (format != SnapshotFormat::Tables && !request_.updatesSnapshots) present = snapshotOf(compilation, format);
    const std::string difference = stored ? differenceBetween(text, present) : stored.error();
    TestResult result = {.title = "snapshot", .engine = std::string(kCompiler)};
    if (!difference.empty() && request_.updatesSnapshots) {
      findings_.newSnapshot = std::move(present);
    } else if (!difference.empty() && !differsOnlyInUsingThread(text, compilation)) {
      result.verdict = {Verdict::Is::Failed, fmt::format("it differs from {}; --update accepts that\n{}", path,
                                                         difference.substr(0, difference.find_last_not_of('\n') + 1))};
      result.command =
          fmt::format("spillway test {} --filter :0:{}", asShellWord(candidate_.argument), flagsOf(request_.intake));
    }
    add(std::move(result));
  }

  void add(TestResult result) {
    result.file = fileOf(result.line);
    if (result.hasFailed()) findings_.worsen(ExitStatus::Failed);
    findings_.results.push_back(std::move(result));
  }

  const Candidate& candidate_;
  const TestRequest& request_;
  Examiner& examiner_;
  Pace pace_;
  std::map<FileId, std::string> otherNames_;
  std::map<Line, std::shared_ptr<claims::Questions>> questions_;  // of each test
  Findings findings_;
  size_t reproductions_ = 0;
};

}  // namespace

Findings runTrial(const Candidate& candidate, const TestRequest& request, Examiner& examiner) {
  return Trial(candidate, request, examiner).run();
}

bool hasAnythingToTest(const Candidate& candidate, const TestRequest& request, Examiner& examiner) {
  return Trial(candidate, request, examiner).hasAnythingToTest();
}

}  // namespace spillway::shell
