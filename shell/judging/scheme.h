#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/course/key.h"
#include "core/front/compile.h"
#include "shell/judging/conditions.h"

namespace spillway::shell {

inline constexpr std::array kFastestEnginesFirst = {Engine::Native, Engine::Stepper, Engine::Interpreter};

/// How much time a submission gets for one of the key's tests.
struct Allowance {
  std::array<double, kEngineNames.size()> seconds{};  // 0 on an engine that is not to be used
  bool isTooLittleForKey = false;

  double& on(Engine engine) { return seconds[static_cast<size_t>(engine)]; }
  double on(Engine engine) const { return seconds[static_cast<size_t>(engine)]; }
};

/// A key, with what it is fair to ask.
struct Scheme {
  /// Allows the timeout on each engine that is in use.
  Scheme(course::Key given, const Conditions& conditions);

  course::Key key;
  std::vector<Allowance> allowances;  // for each of the key's claims
};

/// Whether a program compiles, or is a lesson that does once it is solved. Says on standard error what is wrong with
/// it.
bool checkKey(const Sources& sources, const front::Settings& settings);

/// Holds the key's own program to its claims, with its solution if it is a lesson, and fits the allowances to what that
/// takes. Gives a remark if it misses any claim. The caller must have no other threads.
std::string tryKey(Scheme& scheme, const Conditions& conditions, unsigned jobs);

}  // namespace spillway::shell
