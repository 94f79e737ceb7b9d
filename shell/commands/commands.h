#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/engines/run.h"
#include "core/render/views.h"
#include "shell/exit_status.h"
#include "shell/testing/folders.h"
#include "shell/workers.h"

namespace spillway::shell {

/// Where `serve` listens unless that is taken, and so where a link points if no other base is given.
constexpr int kUsualPort = 8642;

/// All that a command line can say. Each command reads the members that it has flags for.
struct Request {
  std::vector<std::string> inputs;
  std::vector<program::Override> overrides;
  bool json = false;
  bool svg = false;
  bool check = false;

  std::optional<View> view;
  decode::Syntax syntax = decode::Syntax::Intel;

  std::optional<std::string> function;
  std::vector<std::string> arguments;
  std::optional<Engine> engine;  // `test` takes none to mean all
  double timeoutSeconds = limits::kRunSeconds;
  unsigned jobs = usableCores();

  std::string junitFile;
  std::vector<std::string> filters;
  size_t shard = 0;  // from 0
  size_t shardCount = 1;
  bool watches = false;
  bool matrix = false;
  bool updatesSnapshots = false;
  std::optional<Cpu> requiredLevel;
  std::string key;
  std::string csvFile;
  bool printsSolution = false;

  std::optional<uint64_t> seed;
  uint64_t count = 1000;

  std::string base;
  std::string site;
  std::optional<int> port;
  bool opensBrowser = true;

  bool uses(Engine each) const { return engine.value_or(each) == each; }
  Sought sought() const { return key.empty() ? Sought::Tests : Sought::Submissions; }
  CompileSettings settings(bool keepStages) const { return {overrides, keepStages, check}; }
  std::string linkBase() const { return base.empty() ? "http://127.0.0.1:" + std::to_string(kUsualPort) + "/" : base; }
};

ExitStatus show(const Request& request);
ExitStatus run(const Request& request);
ExitStatus test(const Request& request);
ExitStatus verify(const Request& request);
ExitStatus link(const Request& request);
ExitStatus serve(const Request& request);
ExitStatus frame(const Request& request);
ExitStatus lesson(const Request& request);
ExitStatus runFuzzer(const Request& request);

}  // namespace spillway::shell
