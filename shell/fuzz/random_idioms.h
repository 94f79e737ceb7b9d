#pragma once

#include "shell/fuzz/random_code.h"

namespace spillway::fuzz {

/// Statements that make several variables share one value or trade their values, loops that get unrolled and calls that
/// get inlined. They cost the compiler little, but they are what it takes to describe a run wrongly.
class RandomIdioms {
 public:
  explicit RandomIdioms(RandomCode& code) : code_(code), random_(code.random()) {}

  /// Functions that the statements call, small enough to be inlined.
  static const char* helpers();

  /// The function must have a variable of the type.
  void addStatement(Type type);

 private:
  void addCopy(Type type);
  void addSwap(Type type);
  void addSavedValue(Type type);
  void addChoice(Type type);
  void addCountedLoop();
  void addCallOfHelper();

  RandomCode& code_;
  Random& random_;
  bool isInLoop_ = false;
};

}  // namespace spillway::fuzz
