#pragma once

#include "core/course/key.h"
#include "shell/testing/examiner.h"
#include "shell/testing/subjects.h"

namespace spillway::shell {

/// Holds a submission to a key. There is one result for each of the key's claims, in order, whatever the engines.
Findings runAgainst(const course::Key& key, const Subject& submission, const Request& request, Examiner& examiner);

struct Grade {
  std::string submission;
  size_t score = 0;
  std::vector<bool> holds;  // for each of the key's claims
  std::string remark;       // on the first that does not

  static Grade of(const std::string& submission, const course::Key& key, const Findings& findings);
};

std::string tableOf(std::span<const Grade> grades);
void writeGrades(JsonWriter& json, std::span<const Grade> grades);

/// With a column for each claim. No cell is taken for a formula or a date, or in the wrong encoding.
std::string csvOf(std::span<const Grade> grades, const course::Key& key);

}  // namespace spillway::shell
