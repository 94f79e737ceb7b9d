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
  bool isOrphan = false;                  // a snapshot whose source has gone
  std::optional<Language> language = {};  // if it is yet to be read, and its name is not to say

  bool isFile() const { return !file.empty() && argument == file; }
  Result<Input> read() const { return early ? *early : readInput(argument, {language}); }
};

/// The files that the inputs name, or have in their folders.
std::vector<std::string> filesOf(std::span<const std::string> inputs, Sought sought);

struct Search {
  Sought sought = Sought::Tests;
  std::optional<Language> language = {};  // of every file, whatever its name says
  Language usual = Language::Sir;         // of a submission whose ending is no language's
};

/// Opens folders into their files, and files of several links into those. Among submissions, no file goes without one.
std::vector<Candidate> findCandidates(std::span<const std::string> inputs, const Search& search = {});

}  // namespace spillway::shell
