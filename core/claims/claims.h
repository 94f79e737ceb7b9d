#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/mistake.h"
#include "core/base/name_table.h"
#include "core/claims/arguments.h"
#include "core/claims/stated.h"
#include "core/engines/run.h"
#include "core/program/program.h"

/// Claims that are bound to one program: their functions are found, and their literals read as its types.
namespace spillway::claims {

struct Test : StatedTest {
  Call call;                      // of a `like`, the plainest
  std::vector<Argument> choices;  // of a `like`, one for each parameter
  Type resultType = Type::None;
  WideBits resultBits{};                 // if it states a result
  std::string resultText;                // of those bits
  std::optional<LentArray> resultArray;  // if that is an array
  FunctionId modelFunction = kNo<FunctionId>;
  std::shared_ptr<const Compilation> modelHome;  // null if the model is in the program that is tested

  /// For a message.
  std::string nameOfModel() const { return model->text == functionName ? "the model" : model->text; }

  /// Whether an engine can check all that it says. A pass on one that cannot is only half of one.
  bool canBeSettledBy(Engine engine) const;
};

struct Expectation : StatedExpectation {
  FunctionId function{};
};

struct Claims {
  std::vector<Test> tests;
  std::vector<Expectation> expectations;
  std::vector<Name> exercises;  // each is a function of the program
};

/// Each test as one line that states it again. With `only`, just those that need no other function's name.
std::vector<std::string> linesOfTests(const Claims& claims, std::optional<FunctionId> only = std::nullopt);

/// The claim is of use only if it has no misfits.
template <class BoundClaim>
struct Binding {
  BoundClaim claim;
  std::vector<Mistake> misfits;
};

/// It needs only the functions' names and types, so a program with errors has its claims checked too.
class Binder {
 public:
  /// With a `modelHome`, as in grading, `like` means that program's function and never this one's.
  explicit Binder(const program::Draft& program, std::shared_ptr<const Compilation> modelHome = nullptr);

  Binding<Test> bind(StatedTest stated) const;
  Binding<Expectation> bind(StatedExpectation stated) const;

  /// Those that fit. The others are errors, and so is what could never fail.
  Claims bindAll(Stated stated, Diagnostics& diagnostics) const;

 private:
  FunctionId resolve(const Claim& claim, std::vector<Mistake>& misfits) const;

  void findView(StatedExpectation& expectation, std::vector<Mistake>& misfits) const;
  void bindModel(Binding<Test>& binding) const;

  const program::Draft& program_;
  std::shared_ptr<const Compilation> modelHome_;
  NameTable<FunctionId> functions_;
};

}  // namespace spillway::claims
