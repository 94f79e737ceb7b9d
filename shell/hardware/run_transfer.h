#pragma once

namespace spillway::hardware {

// Each names the parts once, for an archive that writes them or one that reads them.

/// All of a launch but its input, of which the text goes first and the rest on demand.
template <class Archive, class LaunchOrConst>
void transferLaunch(Archive& archive, LaunchOrConst& launch) {
  archive.value(launch.registers);
  archive.values(launch.stack);
  archive.value(launch.preserved);
  archive.value(launch.result);
  archive.length(launch.arrays);
  for (auto& array : launch.arrays) {
    archive.value(array.element);
    archive.values(array.bytes);
    archive.value(array.isString);
    archive.value(array.isRaw);
    archive.value(array.word);
    archive.length(array.strings);
    for (auto& text : array.strings) archive.values(text);
    archive.value(array.address);
  }
  archive.length(launch.blocks);
  for (auto& block : launch.blocks) archive.values(block);
}

/// All of an outcome but what was printed, which has frames of its own. The parent's archive takes only types of which
/// it can check every value.
template <class Archive, class OutcomeOrConst, class CircumstancesOrConst>
void transferEnding(Archive& archive, OutcomeOrConst& outcome, CircumstancesOrConst& circumstances) {
  archive.value(outcome.status);
  archive.value(outcome.trap);
  archive.value(outcome.hasExited);
  archive.value(outcome.bits);
  archive.value(outcome.counters);
  archive.value(outcome.address);
  archive.value(outcome.line);
  archive.values(outcome.message);
  archive.values(outcome.arrays);
  archive.value(circumstances);
}

}  // namespace spillway::hardware
