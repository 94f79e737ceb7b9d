#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/meta/counters.h"
#include "core/meta/lanes.h"
#include "core/meta/trap.h"
#include "core/runtime/violation.h"

namespace spillway {

enum class Status : uint8_t {
  Returned,
  Trapped,
  TimedOut,
  Interrupted,  // by the user
  OutputLimit,
  Skipped,  // this engine cannot run here
  Fault,    // a fault of ours, never of the program
};

struct Steps {
  uint64_t all = 0;
  uint64_t interpreted = 0;  // those of them that were statements, after a deoptimisation or a throw
};

/// How a run ended, on any engine.
struct Outcome {
  Status status = Status::Returned;
  uint64_t value = 0;  // above the result's width, the bits mean nothing
  Trap trap = Trap::User;
  std::string output;
  std::string message;  // why it was skipped, what the fault was, or how the program has misbehaved
  Counters counters{};

  /// Where it trapped. Compiled code gives an address within the instruction, the interpreter a line; 0 is unknown.
  uint64_t address = 0;
  Line line;

  /// All of the result. Its first word is `value`, which is enough for any type but a wide vector.
  WideBits bits{};

  /// After a return, the elements of each array that it was lent, and then those of an array of scalars that it gave.
  /// The last is cut just past limits::kLentBytes.
  std::string arrays;

  /// Only the stepper counts them.
  std::optional<Steps> steps;

  /// It has returned by `exit`, so `value` is that i32, whatever the function's type.
  bool hasExited = false;
  std::string errors;  // what it printed to standard error

  /// With the trap `undefined`: how often the run had come to that statement, this time included.
  uint64_t visits = 0;

  /// Only the stepper looks for them, and only in a program with assembly.
  std::vector<Violation> violations;
  /// How many of Bril's it has run. Only the interpreter counts them, and only in a program that has some.
  std::optional<uint64_t> instructions;

  static Outcome returned(const WideBits& bits) { return {.status = Status::Returned, .value = bits[0], .bits = bits}; }
  static Outcome trapped(Trap trap, uint64_t address = 0) {
    return {.status = Status::Trapped, .trap = trap, .address = address};
  }
  static Outcome skipped(std::string reason) { return {.status = Status::Skipped, .message = std::move(reason)}; }
  static Outcome fault(std::string what) { return {.status = Status::Fault, .message = std::move(what)}; }
};

}  // namespace spillway
