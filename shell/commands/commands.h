#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/driver/run.h"
#include "core/driver/views.h"
#include "shell/exit_status.h"

namespace spillway::shell {

/// All that a command line can say. Each command reads the members that it has flags for.
struct Request {
  std::vector<std::string> inputs;
  std::vector<source::Override> overrides;
  bool json = false;
  bool svg = false;
  bool check = false;

  std::optional<View> view;
  decode::Syntax syntax = decode::Syntax::Intel;

  std::optional<std::string> function;
  std::vector<std::string> arguments;
  std::optional<Engine> engine;  // `test` takes none to mean all
  double timeoutSeconds = limits::kRunSeconds;
  std::string junitFile;

  std::string base;
  std::string site;
  std::optional<int> port;
  bool opensBrowser = true;

  CompileSettings settings(bool keepStages) const { return {overrides, keepStages, check}; }
};

/// Where `serve` listens unless that is taken, and so where a link points if no other base is given.
constexpr int kUsualPort = 8642;

ExitStatus show(const Request& request);
ExitStatus run(const Request& request);
ExitStatus test(const Request& request);
ExitStatus verify(const Request& request);
ExitStatus link(const Request& request);
ExitStatus serve(const Request& request);
ExitStatus frame(const Request& request);

}  // namespace spillway::shell
