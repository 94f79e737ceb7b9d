#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/compile/compilation.h"
#include "core/runtime/input.h"
#include "core/runtime/lent_array.h"
#include "core/runtime/outcome.h"

namespace spillway {

enum class Engine : uint8_t { Interpreter, Stepper, Native };
constexpr std::array<std::string_view, 3> kEngineNames = {"interp", "stepper", "native"};
constexpr std::string_view nameOf(Engine engine) { return kEngineNames[static_cast<size_t>(engine)]; }

/// A call from outside, with the bits of its arguments: a word each, or several for a wide vector.
struct Call {
  FunctionId function{};
  std::vector<uint64_t> arguments;
  std::vector<LentArray> arrays;  // the word of each is 0 among the arguments, since its address is up to the engine
  Input input;                    // standard input
};

/// An argument or a result as a literal: of its source's type, if it has one.
std::string valueText(const WideBits& bits, Type type, program::SourceTypeId stated, const program::Draft& program);

/// Why no literals can be the arguments or the result of a function.
std::optional<Failure> whyNotCallable(const program::Function& function);

Result<Call> parseCall(const Compilation& compilation, std::string_view function,
                       std::span<const std::string> arguments);

/// The arguments as literals, which parseCall reads back.
std::vector<std::string> argumentTexts(const Compilation& compilation, const Call& call);

/// "sum(10)".
std::string describe(const Compilation& compilation, const Call& call);

/// How it ended, as a phrase: "returned 55", "trapped div_zero on line 7".
std::string describe(const Compilation& compilation, const Call& call, const Outcome& outcome);

/// The result as a literal, if the call returned one.
std::optional<std::string> resultText(const Compilation& compilation, const Call& call, const Outcome& outcome);

/// The source line at which a run trapped, or 0.
Line lineOf(const Compilation& compilation, const Outcome& outcome);

/// The machine as the calling convention has it on entry to the call.
guest::Launch launchOf(const Compilation& compilation, const Call& call);

/// Where a call's arguments and its result travel.
CallLayout layoutOf(const Compilation& compilation, const Call& call);

/// A run on one of the portable engines. Its owner has the clock, and gives it work in slices.
class Run {
 public:
  static std::unique_ptr<Run> start(Engine engine, std::shared_ptr<const Compilation> compilation, const Call& call);
  virtual ~Run() = default;

  /// Takes about `fuel` steps, some tens of nanoseconds each, and gives the outcome if that ends the run.
  virtual std::optional<Outcome> advance(uint64_t fuel) = 0;

  /// The outcome of giving up now: Status::TimedOut, with the output so far.
  virtual Outcome abandon() const = 0;

  // What it has printed so far. Its input's source may ask too.
  virtual std::string_view output() const = 0;
  virtual std::string_view errors() const = 0;
};

}  // namespace spillway
