#pragma once

#include <map>
#include <set>
#include <tuple>

#include "shell/judging/examiner.h"

namespace spillway::shell {

/// Gives the tests of one file their time in the matrix, so that a right one does not fail by being slow there.
///
/// Most options slow a test by a small factor, and the limit allows for it. Stress has no such factor, since each
/// allocation may copy the whole heap. So the first run under a stress sets the pace for the rest, or has them skipped.
class Pace {
 public:
  explicit Pace(double timeoutSeconds) : timeoutSeconds_(timeoutSeconds) {}

  void noteOwnRuns(const Examination& exam);

  /// Runs a test on its next engine, under other options than its own.
  void advance(Examination& exam, Examiner& examiner);

 private:
  using Runs = std::tuple<uint32_t, Engine, Stress>;  // a test is known by its offset

  double timeoutSeconds_;
  std::set<std::pair<uint32_t, Engine>> passed_;  // under the file's own options
  std::map<Runs, double> firstSeconds_;
  std::set<Runs> tooSlow_;
};

}  // namespace spillway::shell
