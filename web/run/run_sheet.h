#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/claims/verdict.h"
#include "web/run/readings.h"
#include "web/run/runner.h"
#include "web/sheet/sheet.h"

/// The words and commands that the panels about runs have in common.
namespace spillway::web {

/// Why there is no step to show: `invitation` without a run, or that it is on its way. Nothing if it is paused.
std::string_view whyNotPaused(const Runner& run, std::string_view invitation);

/// Switches all of a run's values between their own types and hexadecimal.
Command hexadecimalCommand(std::string id);
void describeHexadecimal(Sheet& sheet, Runner& run, std::string id);

/// "`n, old` i32", "saved rbx".
Phrase phraseForHolder(const Reading& reading);
Phrase phraseForValue(const Reading& reading);

/// Of a test's verdict, or of the wait for one.
Tone toneOf(const std::optional<Verdict>& verdict);
Phrase phraseForVerdict(const std::optional<Verdict>& verdict);

}  // namespace spillway::web
