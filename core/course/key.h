#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/claims/claims.h"
#include "core/front/compile.h"

namespace spillway::course {

/// One of a key's claims, and how it stands to the others.
struct Demand {
  std::variant<claims::StatedTest, claims::StatedExpectation> stated;
  /// The student's functions that it is about: its own, or those that its driver reaches.
  std::vector<std::string> subjects = {};
  bool isDriven = false;  // its function is the key's own
  bool isHandedOut = true;
  /// For a claim about code, the tests of its subjects. Code that is wrong is easy to make small or fast.
  std::vector<size_t> prerequisites = {};

  const claims::Claim& claim() const;
  /// Null for an expectation.
  const claims::StatedTest* test() const { return std::get_if<claims::StatedTest>(&stated); }
  bool isAboutCode() const { return test() == nullptr || test()->boundsWork(); }
};

/// What a piece of homework is held to: options, claims, and a program that shows how they are meant.
class Key {
 public:
  /// The text may have errors, as a lesson's start may. Then only its solution can show how the claims are meant.
  explicit Key(Sources sources, const front::Settings& settings = {});
  /// From what goalOf made of a lesson that was handed out, and so without its solution.
  static Key ofGoal(Sources goal, const front::Settings& settings = {});

  const Sources& sources() const { return sources_; }
  const Options& options() const { return reference_->options(); }
  /// In the order of the files and their texts.
  const std::vector<Demand>& demands() const { return demands_; }
  uint64_t totalPoints() const;

  /// Its own program, with the solution if it is a lesson. If that has errors, it has no functions.
  const std::shared_ptr<const front::CompiledSource>& reference() const { return reference_; }
  /// If not, the reference is only where the student starts.
  bool isSolved() const { return isSolved_; }
  /// Those of the reference's functions that an `exercise` line names.
  const std::vector<FunctionId>& exercises() const { return exercises_; }

  /// What a text would have to change to be under this key already: "set regs back to 4". Nothing if it is.
  std::optional<std::string> findDeparture(const front::CompiledSource& attempt) const;

 private:
  void addDemands(const claims::Stated& stated);
  void findSubjects(Demand& demand) const;
  std::vector<size_t> testsOf(const std::string& function) const;
  void findPrerequisites();

  Sources sources_;
  std::shared_ptr<const front::CompiledSource> reference_;
  bool isSolved_ = true;
  std::vector<FunctionId> exercises_;
  std::vector<Demand> demands_;
};

}  // namespace spillway::course
