#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/random.h"

/// Random programs in Bril, and what they mean. It shares nothing with the front end: its values carry their types as
/// they run, as brili's do.
namespace spillway::bril::model {

/// A label, if it has no operation.
struct Item {
  std::string op;
  std::string dest;
  std::vector<std::string> args;
  std::vector<std::string> labels;
  std::string literal;
};

/// The body of `main`. Its few variables change type, and are unassigned on some paths.
using Body = std::vector<Item>;

Body randomBody(Random& random);

/// Item `i` is on line `i + 2`.
std::string textOf(const Body& body);
std::string jsonOf(const Body& body);

struct Ending {
  std::string output;
  uint64_t instructions = 0;
  uint32_t lineOfError = 0;
};

Ending endingOf(const Body& body);

}  // namespace spillway::bril::model
