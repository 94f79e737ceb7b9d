#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/course/key.h"
#include "shell/judging/results.h"

namespace spillway::shell {

struct Grade {
  std::string submission;
  std::optional<uint64_t> score;  // none unless every claim has been decided
  uint64_t outOf = 0;
  std::vector<std::optional<bool>> holds;  // for each of the key's claims
  std::vector<std::string> messages;       // likewise
  Advice advice;
  std::string remark;  // on the first that is undecided, or else the first that fails

  static Grade of(const std::string& submission, const course::Key& key, const Findings& findings);
};

/// Printable, and with spaces for its line ends.
std::string onOneLine(std::string_view text);

std::string tableOf(std::span<const Grade> grades);
void writeGrades(JsonWriter& json, std::span<const Grade> grades);

/// With a column for each claim. No cell is taken for a formula or a date, or in the wrong encoding.
std::string csvOf(std::span<const Grade> grades, const course::Key& key);

/// A sheet that only says why it has none.
std::string csvWithoutGrades(const std::string& reason);

/// Whether a text starts as that does, even once a spreadsheet has saved it.
bool isGradeSheet(std::string_view start);

}  // namespace spillway::shell
