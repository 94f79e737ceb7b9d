#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/claims/examination.h"
#include "core/course/entry.h"
#include "core/course/key.h"

namespace spillway::course {

/// What has come of one of a key's claims.
struct Mark {
  Verdict verdict;
  bool isUndecided = false;  // it is not the submission's fault that it has not passed
  std::string call = {};     // that it fails on, if it got as far as one
  bool hasExited = false;    // by the C library's `exit`
  double seconds = 0;

  bool isEarned() const { return verdict.is == Verdict::Is::Passed; }
};

/// One submission on its way through a key. Like an Examination, it says what to run next and its owner has the
/// engines.
///
/// A claim about code is earned only if its function's tests pass in that code: not in the interpreter behind it, and
/// not in a caller that has no need of it.
class Marking {
 public:
  /// The key must outlive this.
  Marking(const Key& key, Sources submission, const front::Settings& settings = {});

  struct Errand {
    const BoundTest* bound;
    size_t claim;    // that it stands for
    bool isWatched;  // it is to run on the stepper alone, to see how it gets to its result
  };

  /// None once it is over. It stays the same until it is answered in one of the two ways below.
  std::optional<Errand> next();
  void record(Mark mark);
  void recordWatched(const Attempt& attempt);

  /// Once it is over, one for each of the key's claims.
  std::vector<Mark> marks() const;

  const Entry& entry() const { return entry_; }

 private:
  /// A test, and what has been found of it so far.
  struct Sitting {
    size_t claim;
    Result<BoundTest> bound;
    std::string around = {};  // the one function that is the submission's, if not all are
    bool backsCode = false;
    std::optional<Mark> mark = {};
    std::optional<Attempt> watched = {};
    // The same in the key's own program.
    std::optional<BoundTest> keys = {};
    std::optional<Attempt> keysWatched = {};
    bool awaitsKeys = false;
  };

  size_t addSitting(size_t claim, const std::string& around);
  void gatherEvidence(size_t claim);
  std::optional<Errand> errandFor(Sitting& sitting) const;
  std::optional<std::string> findBorrowedWorkFor(const Demand& demand) const;
  bool exitsPastDriver(const Sitting& sitting) const;
  Mark markOf(const Sitting& sitting) const;
  Mark markOf(size_t claim) const;
  std::optional<Mark> findObjection(const Demand& demand, const Sitting& sitting) const;

  const Key& key_;
  Entry entry_;
  std::vector<Sitting> sittings_;
  std::map<std::pair<size_t, std::string>, size_t> placesOfSittings_;
  std::vector<std::vector<size_t>> evidence_;  // for each claim, the sittings that it rests on
  size_t current_ = 0;
};

}  // namespace spillway::course
