#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shell/discovery/folders.h"
#include "shell/io/input.h"

namespace spillway::shell {

/// One program to test.
struct Candidate {
  std::string name;      // for reports: a path, "<link>", or "bugs.links:3"
  std::string argument;  // what names it on a command line: a path or a link; nothing for standard input
  std::string file;      // that it is, or is a link in
  /// What has had to be read already, or why there is nothing to read.
  std::optional<Result<Input>> early;
  bool isOrphan = false;  // a snapshot whose source has gone

  /// One of the files that a bundle's text is made of.
  struct Part {
    std::string name;
    uint32_t firstLine;
  };
  std::vector<Part> parts = {};

  bool isFile() const { return !file.empty() && argument == file; }
  Result<Input> read() const { return early ? *early : readInput(argument); }
};

/// The files that the inputs name, or have in their folders.
std::vector<std::string> filesOf(std::span<const std::string> inputs, Sought sought);

/// Opens folders into their files, and files of several links into those. Among submissions, no file goes without one.
std::vector<Candidate> findCandidates(std::span<const std::string> inputs, Sought sought = Sought::Tests);

}  // namespace spillway::shell
