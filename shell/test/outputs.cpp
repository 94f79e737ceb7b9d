#include "shell/test/outputs.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "shell/discovery/candidates.h"
#include "shell/io/files.h"
#include "shell/judging/feedback.h"
#include "shell/judging/grades.h"
#include "shell/test/junit.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

struct ReportKind {
  std::string_view flag;
  std::string_view extension;
  std::string TestRequest::*file;
  bool (*isOne)(std::string_view start);
  std::string (*saying)(const std::string& reason);
};

std::string junitSaying(const std::string& reason) {
  const TestResult result = {"spillway", 0, "the run ends", std::string(kCompiler), {Verdict::Is::Failed, reason}};
  return junitOf({&result, 1});
}

constexpr ReportKind kReportKinds[] = {
    {"--junit", ".xml", &TestRequest::junitFile, isJunitReport, junitSaying},
    {"--csv", ".csv", &TestRequest::csvFile, isGradeSheet, csvWithoutGrades},
    {"--gradescope", ".json", &TestRequest::gradescopeFile, isGradescopeResults, gradescopeResultsSaying}};

constexpr std::string_view kUnfinished = "the last run was refused or has not ended, and the report before it is in";

std::string asideOf(const std::string& report) { return report.empty() ? "" : report + ".spillway-old"; }

bool isAmong(const std::string& path, const std::vector<std::string>& others) {
  return std::any_of(others.begin(), others.end(), [&](const std::string& other) { return isSameFile(path, other); });
}

bool liesBeside(const std::string& path, const std::vector<std::string>& others) {
  const fs::path folder = resolved(path).parent_path();
  return std::any_of(others.begin(), others.end(),
                     [&](const std::string& other) { return resolved(other).parent_path() == folder; });
}

bool isNamedAsSource(const fs::path& path) {
  return hasExtension(path, ".sir") || hasExtension(path, ".links") || hasExtension(path, ".snap");
}

/// What would be lost, as the end of a sentence.
std::optional<std::string_view> findLoss(const ReportKind& kind, const std::string& path, const TestRequest& request) {
  if (isSameFile(path, request.key)) return "is the key";
  if (isAmong(path, request.inputs)) return "is an input";
  if (isNamedAsSource(path) || isNamedAsSource(resolved(path))) return "has the name of a source or a snapshot";
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return std::nullopt;
  const std::string start = decodeText(readStart(path));
  if (kind.isOne(start)) return std::nullopt;
  const std::vector<std::string> files = filesOf(request.inputs, request.sought());
  if (isAmong(path, files)) return "is an input";
  if (looksLikeProgram(start) || holdsLink(start)) return "holds a program";
  if (hasExtension(resolved(path), kind.extension)) return std::nullopt;
  // `mktemp` makes an empty file, but so does a student.
  const bool isSpare = fs::is_empty(path, ignored) && (request.key.empty() || !liesBeside(path, files));
  return isSpare ? std::nullopt : std::optional<std::string_view>("is there already, and is no such report");
}

bool isSamePlace(const std::string& a, const std::string& b) {
  if (a.empty() || b.empty()) return false;
  return (isStandardOutput(a) && isStandardOutput(b)) || (!isStream(b) && resolved(a) == resolved(b));
}

/// Two documents in one place would each spoil the other.
std::optional<Failure> findSharedPlace(const TestRequest& request) {
  for (const ReportKind& kind : kReportKinds) {
    for (const ReportKind* earlier = kReportKinds; earlier != &kind; ++earlier) {
      if (isSamePlace(request.*earlier->file, request.*kind.file))
        return Failure{fmt::format("{} and {} name the same file", earlier->flag, kind.flag)};
    }
    if (!request.json || !isStandardOutput(request.*kind.file)) continue;
    return Failure{fmt::format(
        "--json and {0} would both write to standard output; give the report a file of its own, as in {0} report{1}",
        kind.flag, kind.extension)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Failure> checkReportFiles(const TestRequest& request) {
  if (std::optional<Failure> failure = findSharedPlace(request)) return failure;
  for (const ReportKind& kind : kReportKinds) {
    const std::string& path = request.*kind.file;
    if (path.empty() || isStream(path)) continue;
    if (std::optional<Failure> failure = checkReplaceable(path)) return failure;
    if (const std::optional<std::string_view> loss = findLoss(kind, path, request)) {
      return Failure{fmt::format("{0} will not write to '{1}', which {2}; give the report a name, as in {0} report{3}",
                                 kind.flag, path, *loss, kind.extension)};
    }
  }
  return std::nullopt;
}

void setEarlierReportsAside(const TestRequest& request) {
  for (const ReportKind& kind : kReportKinds) {
    const std::string& path = request.*kind.file;
    const std::string start = isStream(path) ? "" : decodeText(readStart(path));
    if (!kind.isOne(start) || start.find(kUnfinished) != std::string::npos) continue;
    // Where there is no room for these, writing the report itself will fail and say so.
    std::error_code error;
    fs::copy_file(path, asideOf(path), fs::copy_options::overwrite_existing, error);
    if (!error) replaceFile(path, kind.saying(fmt::format("{} {}", kUnfinished, asideOf(path))));
  }
}

std::optional<Failure> replaceReport(const std::string& path, std::string_view contents) {
  std::optional<Failure> failure = replaceFile(path, contents);
  std::error_code ignored;
  if (!failure && !isStream(path)) fs::remove(asideOf(path), ignored);
  return failure;
}

bool isReportFile(const std::string& path, const TestRequest& request) {
  const auto isOfKind = [&](const ReportKind& kind) {
    return isAmong(path, {request.*kind.file, asideOf(request.*kind.file)});
  };
  if (std::any_of(std::begin(kReportKinds), std::end(kReportKinds), isOfKind)) return true;
  return !request.feedbackFolder.empty() && isSameFile(resolved(path).parent_path().string(), request.feedbackFolder) &&
         isFeedback(readStart(path));
}

bool reportsOnStandardOutput(const TestRequest& request) {
  return std::any_of(std::begin(kReportKinds), std::end(kReportKinds),
                     [&](const ReportKind& kind) { return isStandardOutput(request.*kind.file); });
}

bool reportsInFiles(const TestRequest& request) {
  const auto isInFile = [&](const ReportKind& kind) {
    return !(request.*kind.file).empty() && !isStandardOutput(request.*kind.file);
  };
  return !request.feedbackFolder.empty() || std::any_of(std::begin(kReportKinds), std::end(kReportKinds), isInFile);
}

std::optional<Failure> replaceSnapshot(const std::string& path, std::string_view contents) {
  if (!isStream(path) && !hasExtension(resolved(path), ".snap"))
    return Failure{
        fmt::format("cannot write '{}': it leads to '{}', which is no snapshot", path, resolved(path).string())};
  return replaceFile(path, contents);
}

}  // namespace spillway::shell
