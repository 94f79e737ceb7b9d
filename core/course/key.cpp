#include "core/course/key.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace spillway::course {
namespace {

template <class Either>
const claims::Claim& claimIn(const Either& either) {
  return *std::visit([](const auto& claim) -> const claims::Claim* { return &claim; }, either);
}

claims::Stated asStated(const claims::Claims& bound) {
  return {{bound.tests.begin(), bound.tests.end()},
          {bound.expectations.begin(), bound.expectations.end()},
          bound.exercises};
}

template <class StatedClaim>
Key::Demand demandOf(StatedClaim stated, const claims::Binder& binder) {
  // What the key's own program is known to get wrong is asked of a submission all the same.
  stated.knownFault.reset();
  auto binding = binder.bind(std::move(stated));
  if (!binding.misfits.empty()) return Failure{binding.misfits.front().text()};
  return std::move(binding.claim);
}

}  // namespace

Key::Key(const Options& options, const claims::Stated& stated) : options_(options) {
  stated_.insert(stated_.end(), stated.tests.begin(), stated.tests.end());
  stated_.insert(stated_.end(), stated.expectations.begin(), stated.expectations.end());
  std::sort(stated_.begin(), stated_.end(),
            [](const Stated& a, const Stated& b) { return claimIn(a).span.offset < claimIn(b).span.offset; });
  for (const Stated& each : stated_) claims_.push_back(claimIn(each));
}

Key::Key(const front::CompiledSource& compiled) : Key(compiled.options(), asStated(compiled.claims())) {}

Key::Entry Key::enter(std::string submission, front::Settings settings) const {
  settings.imposed = options_;
  Entry entry = {front::compile(std::move(submission), settings)};
  if (!entry.compilation->ok()) {
    const Diagnostic& error = entry.compilation->firstError();
    entry.demands.assign(stated_.size(), Failure{fmt::format("line {}: {}", error.line, error.message)});
    return entry;
  }
  const claims::Binder binder(entry.compilation->program());
  for (const Stated& each : stated_)
    entry.demands.push_back(std::visit([&](const auto& stated) { return demandOf(stated, binder); }, each));
  return entry;
}

std::optional<std::string> Key::findDeparture(const front::CompiledSource& attempt) const {
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(attempt.options()) != option.get(options_))
      return fmt::format("set {} back to {}", option.name, option.textIn(options_));
  }
  std::set<std::string_view> present;
  for (const claims::Claim& claim : attempt.claims().tests) present.insert(claim.text);
  for (const claims::Claim& claim : attempt.claims().expectations) present.insert(claim.text);
  for (const claims::Claim& claim : claims_) {
    if (!present.contains(claim.text)) return "bring back the line " + inQuotes(claim.text);
  }
  return std::nullopt;
}

}  // namespace spillway::course
