#include "shell/testing/grades.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/utf8.h"

namespace spillway::shell {
namespace {

/// A claim holds if it fails on no engine, and passes on one.
Verdict overallVerdict(const std::vector<TestResult>& results) {
  Verdict overall = results.front().verdict;
  for (const TestResult& result : results) {
    if (result.hasFailed()) return result.verdict;
    if (result.verdict.is == Verdict::Is::Passed) overall = result.verdict;
  }
  return overall;
}

std::vector<Verdict> judgeEntry(const course::Key::Entry& entry, Examiner& examiner) {
  const Compilation& compilation = *entry.compilation;
  std::vector<Verdict> verdicts;
  if (!compilation.ok()) {
    const Diagnostic& error = compilation.firstError();
    verdicts.resize(entry.misfits.size(), {Verdict::Is::Failed, fmt::format("line {}: {}", error.line, error.message)});
    return verdicts;
  }
  for (const std::string& misfit : entry.misfits) verdicts.push_back({Verdict::Is::Failed, misfit});
  for (const source::Test& test : compilation.program().tests)
    verdicts.at(test.line - entry.firstClaimLine) = overallVerdict(examiner.run(entry.compilation, test));
  for (const source::Expectation& expectation : compilation.program().expectations)
    verdicts.at(expectation.line - entry.firstClaimLine) = examiner.check(compilation, expectation).verdict;
  return verdicts;
}

std::string onOneLine(std::string_view text) {
  std::string line = printable(text);
  std::replace_if(
      line.begin(), line.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return line;
}

// A spreadsheet runs a cell that starts like a formula, and turns one such as 007 or 3/4 into a number or a date.
std::string textCell(std::string_view text) {
  const std::string line = onOneLine(text);
  const bool isRisky = line.find_first_of("=+-@ ") == 0 ||
                       (!line.empty() && line.find_first_not_of("0123456789./-:eE, ") == std::string::npos);
  std::string cell = isRisky ? "\"'" : "\"";
  for (const char character : line) cell.append(character == '"' ? 2 : 1, character);
  return cell + '"';
}

}  // namespace

Findings runAgainst(const course::Key& key, const Subject& submission, const Request& request, Examiner& examiner) {
  const Result<Input> input = submission.read();
  std::vector<Verdict> verdicts(key.claims().size(), {Verdict::Is::Failed, input.error()});
  if (input) {
    examiner.allowFor(input->content.source);
    verdicts = judgeEntry(key.enter(input->content.source, request.settings(false)), examiner);
  }
  Findings findings;
  for (size_t i = 0; i < verdicts.size(); ++i) {
    findings.results.push_back(
        {submission.name, key.claims()[i].line, key.claims()[i].title, "key", std::move(verdicts[i])});
    if (findings.results.back().hasFailed()) findings.worsen(ExitStatus::Failed);
  }
  if (examiner.hasSeenFault()) findings.worsen(ExitStatus::InternalFault);
  return findings;
}

Grade Grade::of(const std::string& submission, const course::Key& key, const Findings& findings) {
  Grade grade = {submission};
  for (const TestResult& result : findings.results) {
    const bool holds = result.verdict.is == Verdict::Is::Passed;
    grade.holds.push_back(holds);
    grade.score += holds ? 1 : 0;
    if (!holds && grade.remark.empty()) grade.remark = fmt::format("{}: {}", result.title, result.verdict.message);
  }
  grade.holds.resize(key.claims().size());
  return grade;
}

std::string tableOf(std::span<const Grade> grades) {
  size_t width = std::string_view("submission").size();
  for (const Grade& grade : grades) width = std::max(width, countCharacters(grade.submission));
  std::string table = fmt::format("{:{}}  {:>7}  first failure\n", "submission", width, "score");
  for (const Grade& grade : grades) {
    table += fmt::format("{:{}}  {:>7}", onOneLine(grade.submission), width,
                         fmt::format("{}/{}", grade.score, grade.holds.size()));
    table += grade.remark.empty() ? "\n" : fmt::format("  {}\n", onOneLine(grade.remark));
  }
  return table;
}

void writeGrades(JsonWriter& json, std::span<const Grade> grades) {
  json.objects(grades, [&](const Grade& grade) {
    json.member("file", grade.submission);
    json.member("score", grade.score);
    json.member("out_of", grade.holds.size());
    json.member("remark", grade.remark);
  });
}

std::string csvOf(std::span<const Grade> grades, const course::Key& key) {
  // Without the byte order mark, Excel reads UTF-8 as the local code page.
  std::string csv = "\xef\xbb\xbfsubmission,score,out_of";
  for (const course::Key::Claim& claim : key.claims()) csv += ',' + textCell(claim.title);
  csv += ",first_failure\r\n";
  for (const Grade& grade : grades) {
    csv += fmt::format("{},{},{}", textCell(grade.submission), grade.score, grade.holds.size());
    for (const bool holds : grade.holds) csv += holds ? ",1" : ",0";
    csv += fmt::format(",{}\r\n", textCell(grade.remark));
  }
  return csv;
}

}  // namespace spillway::shell
