// Holds the reports to things that know nothing of the compiler: Zydis's reading of the bytes, and a run of them.

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/decode/decoded.h"
#include "core/engines/run.h"
#include "core/inspect/code/report.h"
#include "core/render/listing.h"
#include "core/render/slots.h"
#include "core/render/spills.h"
#include "core/stepper/machine.h"
#include "shell/fuzz/random_program.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using inspect::FunctionReport;
using inspect::InstructionReport;
using inspect::SlotReport;
using Complaints = std::vector<std::string>;

struct SlotAccess {
  const SlotReport* slot;
  bool writes;
};

/// The spill slot that an instruction's bytes address, once the frame is whole.
std::optional<SlotAccess> spillSlotIn(const InstructionReport& instruction, const FunctionReport& function) {
  const decode::Decoded decoded = *decode::decodeFirst(function.bytesOf(instruction));
  const ZydisDecodedOperand* operand = decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY);
  if (operand == nullptr || operand->mem.type != ZYDIS_MEMOP_TYPE_MEM || operand->mem.index != ZYDIS_REGISTER_NONE)
    return std::nullopt;
  for (const SlotReport& slot : function.frame.slots) {
    const int64_t within = operand->mem.disp.value - slot.address.displacement;
    const bool hasBase = decode::nameOf(operand->mem.base) == nameOf(slot.address.base);
    if (slot.role == SlotRole::Spill && hasBase && within >= 0 && within < slot.size)
      return SlotAccess{&slot, (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0};
  }
  return std::nullopt;
}

void checkNotes(const FunctionReport& function, Complaints& complaints) {
  std::set<const SlotReport*> written;
  for (const InstructionReport& instruction : function.instructions) {
    const std::string note = render::textOf(instruction.note);
    const auto says = [&](std::string_view word) { return note.find(word) != std::string::npos; };
    const auto complain = [&](std::string_view what) {
      complaints.push_back(fmt::format("{}: '{} ; {}' {}", function.name, instruction.text, note, what));
    };
    const std::optional<SlotAccess> access = spillSlotIn(instruction, function);
    const SlotReport* said = instruction.slot ? &function.frame.slots[*instruction.slot] : nullptr;
    if (!access) {
      if (said != nullptr && said->role == SlotRole::Spill) complain("touches no spill slot");
      continue;
    }
    if (access->writes) written.insert(access->slot);
    if (said != access->slot) complain("touches another slot");
    if (!says(access->writes ? "spill" : "reload") && !says("park") && !says("borrow")) complain("lacks its note");
    const auto* transfer = instruction.note.transfer ? &*instruction.note.transfer : nullptr;
    if (!access->writes || !says("spill") || transfer->holders.tense == inspect::Holders::Tense::Past) continue;
    for (const inspect::VariableName& variable : transfer->holders.variables) {
      if (!testing::Matches(testing::Contains(variable))(access->slot->variables())) complain("names no owner");
    }
  }
  for (const SlotReport& slot : function.frame.slots) {
    if (!slot.owners.empty() && slot.role == SlotRole::Spill && !written.contains(&slot))
      complaints.push_back(fmt::format("{}: nothing writes the slot of {}", function.name, render::ownersOf(slot)));
  }
}

void checkJumpTables(const FunctionReport& function, Complaints& complaints) {
  for (const object::JumpTable& table : function.contents.jumpTables) {
    for (size_t index = 0; index < table.entries.size(); ++index) {
      int32_t distance = 0;
      std::memcpy(&distance, &function.data.at(table.dataOffset + index * sizeof distance), sizeof distance);
      if (function.dataOffset + table.dataOffset + distance !=
          function.instructions[table.entries[index].instruction].offset)
        complaints.push_back(fmt::format("{}: entry {} leads elsewhere", function.name, index));
    }
  }
}

Complaints complaintsOfZydis(const FunctionReport& function) {
  Complaints complaints;
  checkNotes(function, complaints);
  checkJumpTables(function, complaints);
  return complaints;
}

/// Gives how many spills it has.
size_t expectZydisAgrees(const std::string& text) {
  const auto compilation = testing_support::compile(text);
  size_t spills = 0;
  for (const FunctionId function : compilation->functionsToShow()) {
    const FunctionReport report = inspect::reportOn(*compilation, function);
    EXPECT_THAT(complaintsOfZydis(report), testing::IsEmpty());
    spills += report.spills.size();
  }
  return spills;
}

TEST(SecondReading, EverySpillAndReloadOfTheExamplesHasItsNote) {
  size_t spills = 0;
  for (const auto& file : std::filesystem::directory_iterator(SPILLWAY_SOURCE_DIR "/assets/examples")) {
    if (file.path().extension() != ".sir") continue;
    SCOPED_TRACE(file.path());
    const std::string text = testing_support::readProjectFile("assets/examples/" + file.path().filename().string());
    for (const int level : {0, 1, 2})
      spills += expectZydisAgrees(fmt::format("{}\noptions regs=4 opt={}", text, level));
  }
  EXPECT_GT(spills, 50);
}

TEST(RandomPrograms, HaveANoteForEverySpillAndReload) {
  size_t spills = 0;
  for (uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    const std::string program = fuzz::randomProgram(seed, {.objects = seed % 2 == 0, .idioms = true});
    spills += expectZydisAgrees(fuzz::randomOptions(seed) + program + (seed % 3 == 0 ? "" : "options regs=4\n"));
  }
  EXPECT_GT(spills, 300);
}

/// A function without branches, whose every variable's value on every line is worked out here.
class KnownValues {
 public:
  static constexpr uint64_t kArgument = 0x9e37'79b9'7f4a'7c15;

  explicit KnownValues(uint64_t seed) : random_(seed) {
    text_ = fmt::format(
        "options regs=4 opt={}\nfunc hide(a: i64) -> i64 noinline {{ ret a }}\n"
        "func mix(a: i64) -> i64 {{ b = xor a, 85\n ret b }}\nfunc f(a: i64) -> i64 {{\n",
        seed % 3);
    history_["a"][line_++] = kArgument;
    for (int count = 0; count < 30; ++count) addStatement();
    for (const auto& [name, values] : history_) text_ += fmt::format("print {}\n", name);
    text_ += "ret a\n}\n";
  }

  const std::string& text() const { return text_; }

  /// Whether a variable has these bits as a line starts, or after, or before.
  bool has(const std::string& variable, uint64_t bits, inspect::Holders::Tense tense, uint32_t line) const {
    const std::map<uint32_t, uint64_t>& values = history_.at(variable);
    const auto next = values.lower_bound(std::max(line, kHeaderLine + 1));
    const auto isThem = [&](const auto& entry) { return entry.second == bits; };
    if (tense == inspect::Holders::Tense::Future) return std::any_of(next, values.end(), isThem);
    if (tense == inspect::Holders::Tense::Past) return std::any_of(values.begin(), next, isThem);
    return next != values.begin() && isThem(*std::prev(next));
  }

 private:
  static constexpr uint32_t kHeaderLine = 5;

  std::pair<std::string, uint64_t> pickVariable() {
    const auto& [name, values] = *std::next(history_.begin(), random_.below(history_.size()));
    return {name, values.rbegin()->second};
  }

  void addStatement() {
    const auto [a, first] = pickVariable();
    const auto [b, second] = pickVariable();
    const uint64_t number = random_.between(1, 1000);
    const std::pair<std::string, uint64_t> choices[] = {{a, first},
                                                        {fmt::format("add {}, {}", a, number), first + number},
                                                        {fmt::format("add {}, {}", a, b), first + second},
                                                        {fmt::format("mul {}, {}", a, b), first * second},
                                                        {fmt::format("call hide({})", a), first},
                                                        {fmt::format("call mix({})", a), first ^ 85}};
    const auto& [expression, value] = random_.pick(choices);
    const std::string result(1, static_cast<char>('a' + random_.below(7)));
    text_ += fmt::format("{} = {}\n", result, expression);
    history_[result][line_++] = value;
  }

  Random random_;
  std::string text_;
  uint32_t line_ = kHeaderLine;
  std::map<std::string, std::map<uint32_t, uint64_t>> history_;  // by the lines that assign
};

/// Runs the function, and looks in the slot after each spill or reload that names variables. Counts those.
Complaints complaintsOfRun(const KnownValues& known, const Compilation& compilation, const FunctionReport& report,
                           size_t& checked) {
  const FunctionId id = compilation.functionsToShow().back();
  Complaints complaints;
  stepper::Machine machine(compilation.image(), launchOf(compilation, {id, {KnownValues::kArgument}}));
  while (!machine.outcome()) {
    const uint64_t rip = machine.registers().rip;
    machine.step();
    if (compilation.functionAt(rip) != id) continue;
    const InstructionReport& done =
        report.instructions[compilation.function(id).instructionAt(rip - compilation.addressOf(id))];
    const std::optional<SlotAccess> access = spillSlotIn(done, report);
    if (!access || !done.note.transfer || done.function != id) continue;
    const uint64_t bits = machine.memory().bits(machine.registers()[Reg::Rsp] + access->slot->offset, sizeof bits);
    for (const inspect::VariableName& variable : done.note.transfer->holders.variables) {
      if (report.variables[variable.id].function != id) continue;
      ++checked;
      const inspect::Holders::Tense tense = done.note.transfer->holders.tense;
      // A result that goes straight to its slot is spilled on the line that assigns it.
      const bool isSpill = done.note.transfer->is == inspect::Transfer::Is::Spill;
      if (isSpill && known.has(variable.name, bits, tense, done.line.number() + 1)) continue;
      if (!known.has(variable.name, bits, tense, done.line.number()))
        complaints.push_back(fmt::format("line {}: {} ; {}", done.line.number(), done.text, render::textOf(done.note)));
    }
  }
  return complaints;
}

TEST(SecondReading, ASlotHasTheValueOfTheVariableThatItsNoteNames) {
  size_t checked = 0;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const KnownValues known(seed);
    const auto compilation = testing_support::compile(known.text());
    const FunctionReport report = inspect::reportOn(*compilation, compilation->functionsToShow().back());
    EXPECT_THAT(complaintsOfRun(known, *compilation, report, checked), testing::IsEmpty()) << known.text();
  }
  EXPECT_GT(checked, 500);
}

TEST(SecondReading, CatchesPlantedFaults) {
  const KnownValues known(0);
  const auto compilation = testing_support::compile(known.text());
  const FunctionReport sound = inspect::reportOn(*compilation, compilation->functionsToShow().back());
  const auto withEachReload = [&](auto spoil) {
    FunctionReport report = sound;
    for (InstructionReport& instruction : report.instructions) {
      if (instruction.note.transfer && instruction.note.transfer->is == inspect::Transfer::Is::Reload)
        spoil(instruction);
    }
    return report;
  };
  using testing::Contains;
  using testing::HasSubstr;
  EXPECT_THAT(complaintsOfZydis(withEachReload([](InstructionReport& each) { each.note = {}; })),
              Contains(HasSubstr("lacks its note")));
  EXPECT_THAT(complaintsOfZydis(withEachReload([](InstructionReport& each) { ++*each.slot; })),
              Contains(HasSubstr("another slot")));
  const auto misname = [&](InstructionReport& each) { each.note.transfer->holders = {{*sound.variables.begin()}}; };
  size_t checked = 0;
  EXPECT_THAT(complaintsOfRun(known, *compilation, withEachReload(misname), checked), Contains(HasSubstr("reload a")));
}

}  // namespace
}  // namespace spillway
