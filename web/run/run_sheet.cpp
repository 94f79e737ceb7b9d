#include "web/run/run_sheet.h"

#include <utility>

namespace spillway::web {

std::string_view whyNotPaused(const Runner& run, std::string_view invitation) {
  if (run.paused()) return {};
  return run.session() ? "Running…" : invitation;
}

Command hexadecimalCommand(std::string id) {
  return {std::move(id), "Hexadecimal", "Show variables, registers and the stack in hexadecimal", "H"};
}

void describeHexadecimal(Sheet& sheet, Runner& run, std::string id) {
  const bool isOn = run.showsHexadecimal();
  if (sheet.toggle(hexadecimalCommand(std::move(id)), isOn)) run.showHexadecimal(!isOn);
}

Phrase phraseForHolder(const Reading& reading) {
  if (reading.names.empty()) return reading.role;
  return asCode(reading.name()) + (reading.role.empty() ? "" : " " + reading.role);
}

Phrase phraseForValue(const Reading& reading) {
  return reading.isKnown ? asCode(reading.value) : toned(Tone::Quiet, reading.value);
}

Tone toneOf(const std::optional<Verdict>& verdict) {
  if (!verdict) return Tone::Quiet;
  if (verdict->is == Verdict::Is::Skipped) return Tone::Warning;
  return verdict->is == Verdict::Is::Passed ? Tone::Good : Tone::Bad;
}

Phrase phraseForVerdict(const std::optional<Verdict>& verdict) {
  return toned(toneOf(verdict), verdict ? nameOf(verdict->is) : "running");
}

}  // namespace spillway::web
