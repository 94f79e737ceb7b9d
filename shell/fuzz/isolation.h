#pragma once

#include <functional>
#include <string>

#include "shell/system/workers.h"

namespace spillway::fuzz {

struct Isolated {
  shell::Answer answer;
  std::string fault;  // if it has crashed on a broken invariant, the first line that says which

  /// "Spillway hung", or "Spillway crashed" and why. Nothing if it has answered.
  std::string mishap() const;
};

/// Does one job in a process of its own, and keeps what that says on standard error from being seen.
Isolated runIsolated(const std::function<std::string()>& job);

/// Whether two mishaps are one, although the values or lines that they name may have other numbers.
bool isSameMishap(std::string a, std::string b);

}  // namespace spillway::fuzz
