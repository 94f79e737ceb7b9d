#include "web/intervals/intervals_feature.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/render/spills.h"
#include "web/intervals/interval_words.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

std::string placeInCode(Tick tick, const inspect::FunctionReport& function) {
  const inspect::InstructionReport& instruction = function.instructions[instructionOf(tick)];
  return fmt::format("{:#x} (line {})", instruction.offset, instruction.line.number());
}

std::string spanInCode(const inspect::StayReport& stay, const inspect::FunctionReport& function) {
  const Tick last = std::max(stay.from + 1, stay.to) - 1;
  return fmt::format("from {} to {}", placeInCode(stay.from, function), placeInCode(last, function));
}

// A value is written as a stay begins and read as it ends, so a use at either end is of just one stay.
std::string usesDuring(const Lane& lane, const inspect::StayReport& stay, const inspect::FunctionReport& function) {
  constexpr size_t kMostNamed = 8;
  std::vector<std::string> uses;
  for (const inspect::UseReport& use : lane.usesWithin(stay.from, stay.to + 1)) {
    if (use.at == (use.writes ? stay.to : stay.from)) continue;
    if (uses.size() == kMostNamed) return fmt::format("{}, …", fmt::join(uses, ", "));
    uses.push_back(fmt::format("{} at {:#x}", use.writes ? "written" : "read",
                               function.instructions[instructionOf(use.at)].offset));
  }
  return fmt::format("{}", fmt::join(uses, ", "));
}

}  // namespace

std::string IntervalsFeature::whyEmpty() const {
  return whyNotCompiled("Where each value lives, and for how long, is shown here.",
                        "its registers were chosen by its author, and no allocator has intervals for it.");
}

bool IntervalsFeature::hasSomethingToSay() const { return !workspace().document().isAllAssembly(); }

void IntervalsFeature::describe(Sheet& sheet) {
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why);
  update();
  introduce(sheet, "where each value lives, and for how long");
  sheet.text(explanation(), {.name = "spill"});
  if (const auto controls = sheet.line()) describeCommands(sheet);
  describeStays(sheet);
  describePressure(sheet);
}

void IntervalsFeature::describeCommands(Sheet& sheet) {
  if (report_.spills.empty()) return;
  if (sheet.button({.id = "spill:previous", .label = "The spill before", .symbol = Symbol::Backwards}))
    chooseSpill(nextSpill(Direction::Backwards));
  if (sheet.button({.id = "spill:next", .label = "The next spill", .symbol = Symbol::Forwards}))
    chooseSpill(nextSpill(Direction::Forwards));
}

void IntervalsFeature::update() {
  const bool isNew = std::exchange(key_, functionKey()) != functionKey();
  if (isNew) {
    report_ = inspect::reportOnIntervals(*key_.compilation, key_.function);
    lanes_ = lanesOf(report_);
  }
  const std::optional<Subject>& selected = workspace().attention().selected();
  if (std::exchange(seenSelection_, selected) == selected && !isNew) return;
  spill_ = selected && selected->function == functionId() ? spillFor(*selected) : std::nullopt;
}

std::string IntervalsFeature::explanation() const {
  if (spill_) return accountOfSpill(*spill_, report_);
  if (report_.spills.empty()) return "Nothing is spilled.";
  return fmt::format("{} has {}. Go to one to see why.", function().name, counted(report_.spills.size(), "spill"));
}

void IntervalsFeature::chooseSpill(uint32_t spill) {
  workspace().select(InstructionRef{functionId(), report_.spills[spill].reason.instruction});
  seenSelection_ = workspace().attention().selected();
  spill_ = spill;
}

void IntervalsFeature::chooseBar(const Lane::Bar& bar) {
  if (bar.stay.spill) return chooseSpill(*bar.stay.spill);
  workspace().select(InstructionRef{functionId(), instructionOf(bar.stay.from)});
}

std::optional<uint32_t> IntervalsFeature::spillFor(const Subject& subject) const {
  if (subject.is == Subject::Is::Variable) return firstSpillOf(idAt<LocalId>(subject.index), lanes_);
  for (const uint32_t instruction : Relatives::of(subject, workspace().document().listing()).instructions) {
    if (const std::optional<uint32_t> spill = spillConcerning(instruction, function())) return spill;
  }
  return std::nullopt;
}

// From the one that is explained, or else from the selection, and round the ends.
uint32_t IntervalsFeature::nextSpill(Direction direction) const {
  const auto count = static_cast<uint32_t>(report_.spills.size());
  const InstructionRef selected = workspace().attention().selectedInstruction();
  const auto isEarlier = [&](const inspect::SpillReport& spill) {
    return selected.function == functionId() && spill.instruction < selected.index;
  };
  const uint32_t earlier = spill_.value_or(std::count_if(report_.spills.begin(), report_.spills.end(), isEarlier));
  if (direction == Direction::Backwards) return (earlier + count - 1) % count;
  return (earlier + (spill_ ? 1 : 0)) % count;
}

void IntervalsFeature::describeStays(Sheet& sheet) {
  size_t count = 0;
  for (const Lane& lane : lanes_) count += lane.bars.size();
  if (count == 0) return;
  const auto [first, end] = sheet.page("stays", count);
  const auto table = sheet.table("Each value's places", {"Value", "Place", "When", "Notes"}, {.name = "stays"});
  size_t row = 0;
  for (const Lane& lane : lanes_) {
    for (const Lane::Bar& bar : lane.bars) {
      if (first <= row && row < end) describeStay(sheet, lane, bar, row);
      ++row;
    }
  }
}

void IntervalsFeature::describeStay(Sheet& sheet, const Lane& lane, const Lane::Bar& bar, size_t row) {
  const inspect::StayReport& stay = bar.stay;
  const std::string id = fmt::format("stay:{}", row);
  const std::string uses = usesDuring(lane, stay, function());
  const std::string reason = reasonFor(bar, report_);
  sheet.row({tenantOf(lane, bar), action(id, bar.place), spanInCode(stay, function()),
             uses + (uses.empty() || reason.empty() ? "" : ". ") + reason},
            {.isCurrent = spill_ && stay.spill == spill_});
  if (sheet.pressed() == id) chooseBar(bar);
}

void IntervalsFeature::describePressure(Sheet& sheet) {
  if (report_.pressure.empty()) return;
  std::vector<Phrase> headings = {"Offset", "Instruction"};
  for (const inspect::PressureReport& pressure : report_.pressure) {
    sheet.text(summaryOf(pressure) + ".");
    headings.emplace_back(render::adjectiveFor(pressure.registerClass));
  }
  const auto fold = sheet.fold({"pressure", "Live values after each instruction"});
  if (!fold) return;
  const auto [first, end] = sheet.page("pressure", report_.inlineCount);
  const auto table = sheet.table("Live values after each instruction", headings);
  for (size_t index = first; index < end; ++index) {
    const inspect::InstructionReport& instruction = function().instructions[index];
    const auto row = sheet.row({asCode(fmt::format("{:#x}", instruction.offset)), asCode(instruction.text)});
    for (const inspect::PressureReport& pressure : report_.pressure) {
      const uint32_t live = pressure.live[index];
      sheet.text(std::to_string(live), {.tone = live > pressure.available ? Tone::Bad : Tone::Plain});
    }
  }
}

}  // namespace spillway::web
