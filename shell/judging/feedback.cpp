#include "shell/judging/feedback.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/json_writer.h"
#include "core/base/text.h"
#include "core/base/utf8.h"

namespace spillway::shell {
namespace {

constexpr std::string_view kFeedbackHeading = "Spillway's feedback on ";
constexpr std::string_view kNotGraded = "This could not be graded. Your teacher has the reason.";

/// What a student may call each claim.
std::vector<std::string> namesForStudents(const course::Key& key) {
  std::vector<std::string> names;
  size_t hidden = 0;
  for (const course::Demand& demand : key.demands())
    names.push_back(demand.claim().isHidden ? fmt::format("hidden check {}", ++hidden) : demand.claim().title);
  return names;
}

/// Indented, so that nothing a program has printed can pass for a line of the report.
std::string indentedLines(std::string_view text, std::string_view margin) {
  const std::string safe = printable(text);
  std::string lines;
  for (const std::string_view line : linesOf(safe)) lines += fmt::format("{}{}\n", margin, line);
  return lines;
}

std::string adviceOf(const Advice& advice) {
  std::string text;
  if (!advice.call.empty()) text += fmt::format("The smallest call that fails is {}.\n", printable(advice.call));
  if (!advice.link.empty())
    text += fmt::format("This link opens your code{}:\n{}\n", advice.opensAtCall ? " at that call" : "", advice.link);
  return text;
}

// A reason that holds for every claim alike is about the file, and says nothing of any claim.
std::string whyNotGraded(const Grade& grade) {
  return grade.advice.whyUnread.empty() ? std::string(kNotGraded)
                                        : "This could not be graded: " + grade.advice.whyUnread;
}

void writeGradescopeHeading(JsonWriter& json, uint64_t score, std::string_view output) {
  // The service would read this one as HTML.
  json.member("output_format", "text");
  json.member("test_output_format", "text");
  json.member("test_name_format", "text");
  // What we print is for the teacher, and has the hidden claims.
  json.member("stdout_visibility", "hidden");
  json.member("score", score);
  json.member("output", printable(output));
}

}  // namespace

std::string feedbackOf(const Grade& grade, const course::Key& key) {
  std::string text(kFeedbackHeading);
  text += onOneLine(grade.submission) + "\n\n";
  if (!grade.score) return text + indentedLines(whyNotGraded(grade), "");
  text += fmt::format("Score: {} of {}\n\n", *grade.score, grade.outOf);
  if (!grade.advice.error.empty()) text += "It does not compile:\n" + indentedLines(grade.advice.error, "  ") + '\n';
  const std::vector<std::string> names = namesForStudents(key);
  for (size_t i = 0; i < names.size(); ++i) {
    const claims::Claim& claim = key.demands()[i].claim();
    const bool holds = *grade.holds[i];
    const std::string points = fmt::format("{}/{}", holds ? claim.points : 0, claim.points);
    text += fmt::format("{} {:>5}  {}\n", holds ? "passed" : "FAILED", points, onOneLine(names[i]));
    if (!claim.isHidden && grade.advice.error.empty()) text += indentedLines(grade.messages[i], std::string(16, ' '));
  }
  const std::string advice = adviceOf(grade.advice);
  return advice.empty() ? text : text + '\n' + advice;
}

bool isFeedback(std::string_view start) { return start.starts_with(kFeedbackHeading); }

std::string gradescopeResultsOf(const Grade& grade, const course::Key& key) {
  if (!grade.score) return gradescopeResultsSaying(whyNotGraded(grade));
  const std::vector<std::string> names = namesForStudents(key);
  std::string output = grade.advice.error.empty() ? "" : "It does not compile: " + grade.advice.error + '\n';
  // It is shown at once, and a student can hand in again.
  if (!grade.advice.isFromHiddenClaim) output += adviceOf(grade.advice);
  JsonWriter json;
  const auto writeTest = [&](size_t i) {
    const claims::Claim& claim = key.demands()[i].claim();
    json.member("name", names[i]);
    json.member("score", *grade.holds[i] ? claim.points : 0);
    json.member("max_score", claim.points);
    json.member("status", *grade.holds[i] ? "passed" : "failed");
    json.member("output", claim.isHidden ? "" : printable(grade.messages[i]));
    json.member("visibility", claim.isHidden ? "after_published" : "visible");
  };
  json.object([&] {
    writeGradescopeHeading(json, *grade.score, output);
    json.key("tests").array([&] {
      for (size_t i = 0; i < names.size(); ++i) json.object([&] { writeTest(i); });
    });
  });
  return json.take() + '\n';
}

std::string gradescopeResultsSaying(const std::string& reason) {
  JsonWriter json;
  json.object([&] {
    writeGradescopeHeading(json, 0, reason);
    json.key("tests").array([] {});
  });
  return json.take() + '\n';
}

bool isGradescopeResults(std::string_view start) {
  return start.starts_with('{') && start.find("\"stdout_visibility\"") != std::string_view::npos;
}

}  // namespace spillway::shell
