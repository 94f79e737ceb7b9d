#include "shell/test/request.h"

#include <algorithm>

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "shell/flags/usual.h"

namespace spillway::shell {
namespace {

Flag engineFlag(std::optional<Engine>& engine) {
  std::vector<std::string_view> words(kEngineNames.begin(), kEngineNames.end());
  words.emplace_back("all");
  return flag::word("--engine", "What runs them (default: all)", words, [&engine](size_t index) {
    if (index < kEngineNames.size()) engine = static_cast<Engine>(index);
  });
}

Flag shardFlag(Shard& shard) {
  const auto take = [&shard](const std::string& given) -> std::optional<Failure> {
    const auto slash = std::find(given.begin(), given.end(), '/');
    const uint64_t number = numberIn({given.begin(), slash}).value_or(0);
    const uint64_t count = slash == given.end() ? 0 : numberIn({slash + 1, given.end()}).value_or(0);
    if (number == 0 || number > count) return Failure{"--shard takes I/N, with I from 1 to N, not " + inQuotes(given)};
    shard = {number - 1, count};
    return std::nullopt;
  };
  return Flag{"--shard", "Take only the Ith of every N files", take}.showing("I/N");
}

}  // namespace

std::vector<Flag> flagsOf(TestRequest& request) {
  static constexpr std::string_view kLevels[] = {"v2", "v3", "v4"};
  Conditions& conditions = request.conditions;
  return {
      flag::json(request.json),
      flag::inputs(request.inputs),
      engineFlag(conditions.rules.only),
      flag::timeout(conditions.timeoutSeconds),
      flag::language(request.intake),
      flag::with(request.intake),
      flag::set(conditions.compiler.overrides),
      flag::check(conditions.compiler.verify),
      flag::texts("--filter", "Run only those whose 'FILE:LINE: NAME' has this text; may be repeated", request.filters),
      shardFlag(request.shard),
      flag::jobs(request.jobs),
      flag::toggle("--watch", "Run again whenever a file changes", request.watches),
      flag::toggle("--matrix", "Also run each test across opt, cpu, regs, abi, locals and stress", request.matrix),
      flag::toggle("--both-allocators", "Double the matrix, with linear scan and with colouring",
                   request.bothAllocators)
          .needing({"--matrix"}),
      flag::toggle("--update", "Write each file's snapshot, in place of checking it", request.updatesSnapshots)
          .excluding({"--set"}),
      flag::choice("--require-native", "Fail what cannot run on this CPU, up to that level", kLevels,
                   conditions.rules.requiredLevel),
      flag::path("--junit", "Also write a JUnit report", request.junitFile).showing("FILE"),
      flag::path("--against", "Grade each input by this one's options, tests and expects", request.key)
          .showing("KEY")
          .excluding({"--matrix", "--update", "--filter"}),
      flag::path("--csv", "Also write the grades as CSV", request.csvFile).showing("FILE").needing({"--against"}),
      flag::path("--feedback", "Also write each student a report, in this folder", request.feedbackFolder)
          .showing("DIR")
          .needing({"--against"}),
      flag::path("--gradescope", "Grade the inputs as one submission, and write Gradescope's results.json",
                 request.gradescopeFile)
          .showing("FILE")
          .needing({"--against"})
          .excluding({"--shard"}),
      flag::toggle("--by-folder", "Take each subfolder's files as one submission", request.byFolder)
          .needing({"--against"}),
      flag::base(request.base),
  };
}

}  // namespace spillway::shell
