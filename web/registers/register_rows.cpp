#include "web/registers/register_rows.h"

#include <array>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/decode/decoded.h"
#include "web/run/variable_words.h"

namespace spillway::web {
namespace {

// In the order of stepper::kNamedFlags.
constexpr std::array<std::string_view, stepper::kNamedFlags.size()> kFlagMeanings = {
    "Carry: the result overflowed as an unsigned number",
    "Parity: the result's low byte has an even number of ones",
    "Adjust: there was a carry out of bit 3",
    "Zero: the result was zero",
    "Sign: the result's top bit is set",
    "Overflow: the result overflowed as a signed number",
    "Direction: string instructions such as movsb go downwards. It must be 0 at every call and return"};

std::string_view valueOfFlag(const stepper::Machine& machine, stepper::Flags flag) {
  if ((machine.definedFlags() & flag) == 0) return "?";
  return (machine.registers().flags & flag) != 0 ? "1" : "0";
}

// Compiled code never sets it.
bool showsDirection(const stepper::Machine& machine) {
  return machine.memory().image().metadata.hasAssembly || (machine.registers().flags & stepper::kDirection) != 0;
}

// Zydis lists the four high bytes between `bl` and `spl`.
std::string wordsForParts(Reg reg, uint64_t bits) {
  const auto part = [reg](int first) {
    return decode::nameOf(static_cast<ZydisRegister>(first + static_cast<int>(reg)));
  };
  const bool hasHighByte = reg <= Reg::Rbx;
  std::string words = fmt::format("{} is {}, {} is {}", part(ZYDIS_REGISTER_EAX), static_cast<int32_t>(bits),
                                  part(ZYDIS_REGISTER_AX), static_cast<int16_t>(bits));
  if (hasHighByte) words += fmt::format(", {} is {:#04x}", part(ZYDIS_REGISTER_AH), bits >> 8 & 0xff);
  return fmt::format("{} and {} is {:#04x}. ", words, part(hasHighByte ? ZYDIS_REGISTER_AL : ZYDIS_REGISTER_AH),
                     bits & 0xff);
}

// Few programs touch the registers above xmm7, and their room is better spent on the others.
bool isWorthShowing(const inspect::RegisterState& state) {
  return state.reg <= Reg::Xmm7 || !state.owners.empty() || state.bits[0] != 0;
}

}  // namespace

RegisterRows::RegisterRows(const DebugSession& session, bool hexadecimal) {
  const stepper::Changes changes = session.timeline().changes();
  for (size_t index = 0; index < stepper::kNamedFlags.size(); ++index) {
    const auto& [flag, name] = stepper::kNamedFlags[index];
    if (flag == stepper::kDirection && !showsDirection(session.now())) continue;
    flags.push_back({name, kFlagMeanings[index], valueOfFlag(session.now(), flag), (changes.flags & flag) != 0});
  }
  for (const inspect::RegisterState& state : inspect::registersIn(session.state())) {
    const bool hasChanged = changes.registers.contains(state.reg);
    if (const std::optional<LaneReading> lanes = readLanes(session.debugger(), state, hexadecimal)) {
      withLanes.push_back({state, lanes->registerName, lanes->reading, lanes->lanes, hasChanged});
    } else if (isWorthShowing(state)) {
      const Reading reading = readRegister(session.debugger(), state, hexadecimal);
      scalars.push_back({state, std::string(nameOf(state.reg)), reading, {}, hasChanged});
    }
  }
}

std::string detailOf(const RegisterRow& row, const DebugSession& session) {
  std::string detail;
  if (!row.state.owners.empty()) {
    detail =
        fmt::format("It holds {}, which is {}. ", wordsForOwners(session.state(), row.state.owners), row.reading.value);
  }
  if (session.now().memory().image().metadata.hasAssembly && classOf(row.state.reg) == RegisterClass::General)
    detail += wordsForParts(row.state.reg, row.state.bits[0]);
  if (row.hasChanged && row.lanes.empty())
    detail += fmt::format("It was {:#x}.", session.timeline().before()->registers()[row.state.reg]);
  return detail;
}

}  // namespace spillway::web
