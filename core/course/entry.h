#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/claims/verdict.h"
#include "core/course/key.h"
#include "core/course/levelling.h"

namespace spillway::course {

/// A test that is ready to run.
struct BoundTest {
  std::shared_ptr<const Compilation> compilation;
  claims::Test test;
};

/// A submission under a key: compiled alone with the key's options, and then joined to the key's drivers. So it cannot
/// name anything of the key's, and nothing that it defines is of use to a driver, but for the exercises.
class Entry {
 public:
  /// The key must outlive this.
  Entry(const Key& key, Sources submission, front::Settings settings);

  /// Each file has the submission's lines, and then any classes that those use without declaring: the key's, or those
  /// of its other files.
  const front::CompiledSource& source() const { return *source_; }

  /// Or why it does not fit, as when its function is missing.
  Result<BoundTest> bind(const Demand& test) const;

  /// The key's own test and program, but for one function that is the submission's.
  Result<BoundTest> bindAround(const Demand& test, const std::string& function) const;

  Verdict judge(const Demand& expectation) const;

  /// What was passed over in the code that a demand is about, if anything was.
  std::string findOverruled(const Demand& demand) const;

 private:
  void level();
  void addDrivers();
  std::optional<Failure> findMisfit(const std::string& function, bool isJoined) const;
  Result<std::shared_ptr<const Compilation>> programFor(const Demand& demand) const;
  Result<std::shared_ptr<const Compilation>> join(std::span<const FunctionId> roots,
                                                  std::span<const FunctionId> substituted) const;
  Result<std::shared_ptr<const Compilation>> compile(program::Draft draft) const;
  Result<BoundTest> bindIn(const Result<std::shared_ptr<const Compilation>>& compilation, const Demand& test) const;

  const Key& key_;
  front::Settings settings_;
  std::shared_ptr<const front::CompiledSource> source_;
  std::vector<Overruled> overruled_;
  Result<std::shared_ptr<const Compilation>> alone_ = Failure{};
  Result<std::shared_ptr<const Compilation>> driven_ = Failure{};
};

}  // namespace spillway::course
