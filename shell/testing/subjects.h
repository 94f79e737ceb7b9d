#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shell/input.h"

namespace spillway::shell {

/// One program to test.
struct Subject {
  std::string name;      // for reports: a path, "<link>", or "bugs.links:3"
  std::string argument;  // what names it on a command line: a path or a link; nothing for standard input
  bool isFile = false;
  /// What has had to be read already, or why there is nothing to read.
  std::optional<Result<Input>> early;

  Result<Input> read() const { return early ? *early : readInput(argument); }
};

/// Opens folders into their `.sir` and `.links` files, in the order of their names, and those into their links.
std::vector<Subject> findSubjects(std::span<const std::string> inputs);

}  // namespace spillway::shell
