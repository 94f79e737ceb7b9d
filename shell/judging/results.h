#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "core/base/json_writer.h"
#include "core/claims/verdict.h"
#include "shell/io/exit_status.h"

namespace spillway::shell {

/// The engine of what is not run: an expectation, a snapshot, a file that does not compile.
constexpr std::string_view kCompiler = "compiler";

struct TestResult {
  std::string file;
  Line line;  // 0 for the file as a whole
  std::string title;
  std::string engine;
  Verdict verdict;
  std::string options;  // how the matrix has varied them

  Status status = Status::Returned;  // of the run, if there was one
  double seconds = 0;
  bool isUndecided = false;  // in grading: it is not the submission's fault that it has not passed

  // These are only for a claim that has failed on some engine.
  std::string ending;  // "returned 55"
  std::string call;    // the simplest on which a `like` fails
  std::string command;
  std::string link;

  bool hasFailed() const { return verdict.is == Verdict::Is::Failed; }
  bool isSameClaimAs(const TestResult& other) const {
    return line == other.line && title == other.title && options == other.options;
  }
};

/// Where a student had best start. All of it is fit for them to see.
struct Advice {
  std::string whyUnread;  // if the submission has no program
  std::string error;      // if that does not compile
  std::string call;       // the smallest that fails
  std::string link;
  bool opensAtCall = false;
  bool isFromHiddenClaim = false;
};

/// All that comes of one candidate. A worker prints and writes nothing itself, so that it can be killed at any time.
struct Findings {
  std::vector<TestResult> results;
  ExitStatus status = ExitStatus::Success;
  std::string complaints;  // for standard error
  std::string newSnapshot;
  Advice advice = {};

  void worsen(ExitStatus other) { status = std::max(status, other); }

  std::string packed() const;
  static Findings unpacked(std::string_view bytes);
};

struct Tally {
  size_t passed = 0;
  size_t failed = 0;
  size_t skipped = 0;

  static Tally of(std::span<const TestResult> results);
  void add(std::span<const TestResult> results);
  std::string text() const;
};

/// Takes the results of the first claim off the front.
std::span<const TestResult> takeClaim(std::span<const TestResult>& results);

}  // namespace spillway::shell
