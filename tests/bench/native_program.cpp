#include "tests/bench/native_program.h"

#include "core/base/check.h"
#include "core/engines/run.h"
#include "core/front/compile.h"
#include "core/program/options.h"
#include "tests/bench/system.h"

namespace spillway::bench {
namespace {

constexpr double kAmpleSeconds = 60;

}  // namespace

NativeProgram::NativeProgram(std::string text, std::string_view setting)
    : compilation_(front::compile(
          std::move(text), {.overrides = {*program::parseOverride("opt=2"), *program::parseOverride(setting)}})) {
  if (!compilation_->ok()) internalFault(compilation_->diagnostics().front().message);
}

uint64_t NativeProgram::call(std::string_view function, const std::vector<std::string>& arguments, BestTime& best) {
  const Result<Call> parsed = parseCall(*compilation_, function, arguments);
  if (!parsed) internalFault(parsed.error());
  const guest::Launch launch = launchOf(*compilation_, *parsed);
  if (const std::optional<Outcome> failure = runner_.prepare(compilation_->image())) internalFault(failure->message);
  clockid_t clock{};
  require(clock_getcpuclockid(runner_.id(), &clock) == 0, "cannot read the runner's clock");

  Outcome outcome;
  const auto run = [&] {
    const std::optional<Outcome> failure = runner_.send(launch, hardware::protocol::Mode::Run);
    outcome = failure ? *failure : runner_.receive(kAmpleSeconds);
  };
  best.time(run, clock);
  if (outcome.status != Status::Returned) internalFault("a benchmark " + describe(*compilation_, *parsed, outcome));
  return outcome.value;
}

uint64_t NativeProgram::peakResidentBytes() const { return bench::peakResidentBytes(runner_.id()); }

}  // namespace spillway::bench
