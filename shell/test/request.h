#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "shell/discovery/folders.h"
#include "shell/flags/flag.h"
#include "shell/io/input.h"
#include "shell/io/sharing.h"
#include "shell/judging/conditions.h"
#include "shell/system/workers.h"

namespace spillway::shell {

struct Shard {
  size_t index = 0;
  size_t count = 1;

  bool has(size_t place) const { return place % count == index; }
};

struct TestRequest {
  // What to test.
  std::vector<std::string> inputs;
  Intake intake;  // with a key, the further files are the key's
  std::vector<std::string> filters;
  Shard shard;
  std::string key;
  bool byFolder = false;

  // How.
  Conditions conditions;
  unsigned jobs = usableCores();
  bool matrix = false;
  bool bothAllocators = false;
  bool updatesSnapshots = false;
  bool watches = false;

  // Where the results go.
  bool json = false;
  std::string junitFile;
  std::string csvFile;
  std::string gradescopeFile;
  std::string feedbackFolder;
  LinkBase base;

  Sought sought() const { return key.empty() ? Sought::Tests : Sought::Submissions; }
};

std::vector<Flag> flagsOf(TestRequest& request);

}  // namespace spillway::shell
