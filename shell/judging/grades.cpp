#include "shell/judging/grades.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/utf8.h"

namespace spillway::shell {
namespace {

// Without the byte order mark, Excel reads UTF-8 as the local code page.
constexpr std::string_view kFirstColumns = "\xef\xbb\xbfsubmission,score,out_of";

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

std::string onOneLine(std::string_view text) {
  std::string line = printable(text);
  std::replace_if(
      line.begin(), line.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return line;
}

Grade Grade::of(const std::string& submission, const course::Key& key, const Findings& findings) {
  Grade grade = {.submission = submission, .score = 0, .outOf = key.totalPoints(), .advice = findings.advice};
  for (const TestResult& result : findings.results) {
    const bool holds = result.verdict.is == Verdict::Is::Passed;
    grade.holds.push_back(result.isUndecided ? std::nullopt : std::optional(holds));
    grade.messages.push_back(result.verdict.message);
    if (!grade.score) continue;
    if (result.isUndecided) {
      grade.score.reset();
      grade.remark = "not graded: " + result.verdict.message;
    } else if (holds) {
      *grade.score += key.demands()[grade.holds.size() - 1].claim().points;
    } else if (grade.remark.empty()) {
      grade.remark = fmt::format("{}: {}", result.title, result.verdict.message);
    }
  }
  grade.holds.resize(key.demands().size());
  return grade;
}

std::string tableOf(std::span<const Grade> grades) {
  size_t width = std::string_view("submission").size();
  for (const Grade& grade : grades) width = std::max(width, cellsOf(onOneLine(grade.submission)));
  std::string table = fmt::format("{:{}}  {:>7}  first failure\n", "submission", width, "score");
  for (const Grade& grade : grades) {
    const std::string score = grade.score ? fmt::format("{}/{}", *grade.score, grade.outOf) : "-";
    const std::string name = onOneLine(grade.submission);
    table += fmt::format("{}{:{}}  {:>7}", name, "", width - cellsOf(name), score);
    table += grade.remark.empty() ? "\n" : fmt::format("  {}\n", onOneLine(grade.remark));
  }
  return table;
}

void writeGrades(JsonWriter& json, std::span<const Grade> grades) {
  json.objects(grades, [&](const Grade& grade) {
    json.member("file", grade.submission);
    grade.score ? json.member("score", *grade.score) : json.member("score", nullptr);
    json.member("out_of", grade.outOf);
    json.member("remark", grade.remark);
  });
}

std::string csvOf(std::span<const Grade> grades, const course::Key& key) {
  std::string csv(kFirstColumns);
  for (const course::Demand& demand : key.demands()) csv += ',' + textCell(demand.claim().title);
  csv += ",first_failure\r\n";
  for (const Grade& grade : grades) {
    const std::string score = grade.score ? std::to_string(*grade.score) : "";
    csv += fmt::format("{},{},{}", textCell(grade.submission), score, grade.outOf);
    for (size_t i = 0; i < grade.holds.size(); ++i) {
      csv += ',';
      if (grade.holds[i]) csv += std::to_string(*grade.holds[i] ? key.demands()[i].claim().points : 0);
    }
    csv += fmt::format(",{}\r\n", textCell(grade.remark));
  }
  return csv;
}

std::string csvWithoutGrades(const std::string& reason) {
  return fmt::format("{},first_failure\r\n,,,{}\r\n", kFirstColumns, textCell("not graded: " + reason));
}

bool isGradeSheet(std::string_view start) {
  const std::string_view heading = start.substr(0, start.find_first_of("\r\n"));
  return heading.find("submission") <= 1 && heading.find("out_of") != std::string_view::npos;
}

}  // namespace spillway::shell
