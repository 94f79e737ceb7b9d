#include "shell/test/snapshot.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/line_diff.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/decode/plain_text.h"
#include "core/inspect/code/report.h"
#include "core/render/places.h"
#include "core/render/slots.h"
#include "core/render/views.h"
#include "shell/discovery/snapshot_files.h"
#include "shell/test/snapshot_tables.h"

namespace spillway::shell {
namespace {

std::string firstLineOf(SnapshotFormat format) { return fmt::format("{} {}", kSnapshotMark, static_cast<int>(format)); }

/// By their bare names, where a view would say "r of triple".
std::string bareOwnersOf(inspect::SlotReport slot) {
  for (inspect::SlotOwner& owner : slot.owners) {
    for (inspect::VariableName& variable : owner.holders.variables) variable.inlinedFrom.clear();
  }
  return render::ownersOf(slot);
}

// A snapshot has a layout of its own, and no prose, so that rewording a view does not fail everybody's tests.
std::string frameOf(const inspect::FrameReport& frame) {
  std::string text;
  for (const std::vector<inspect::SlotReport>* slots : {&frame.incoming, &frame.slots}) {
    for (auto slot = slots->rbegin(); slot != slots->rend(); ++slot) {
      const std::string line = fmt::format("{:10} {:5}  {:14} {:11} {}", render::textOf(slot->address), slot->size,
                                           nameOf(slot->role), render::kindNameOf(*slot), bareOwnersOf(*slot));
      text += fmt::format("  {}\n", trimmed(line));
    }
  }
  return text;
}

// Without offsets, one more instruction changes its own line and the jumps across it, and not all that follows.
std::string listingOf(const inspect::FunctionReport& function, SnapshotFormat format) {
  const std::vector<std::string> tables = format == SnapshotFormat::Code
                                              ? std::vector<std::string>(function.instructions.size())
                                              : tablesByInstruction(function);
  std::string text;
  for (size_t index = 0; index < function.instructions.size(); ++index) {
    const inspect::InstructionReport& instruction = function.instructions[index];
    if (!instruction.label.empty()) text += instruction.label + ":\n";
    const std::string bytes = fmt::format("{:02x}", fmt::join(function.bytesOf(instruction), " "));
    text += fmt::format("  {:32} {}\n{}", bytes, instruction.text, tables[index]);
  }
  if (!function.data.empty()) text += fmt::format("  data {:02x}\n", fmt::join(function.data, " "));
  return text;
}

std::vector<std::string_view> linesToCompare(std::string_view text) {
  std::vector<std::string_view> lines = linesOf(text);
  for (std::string_view& line : lines) line = line.substr(0, line.find_last_not_of(" \t") + 1);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

/// Release 0.1 stored a long nop with a second operand and no size: `nop [rax], eax`.
std::string withPresentNops(std::string_view stored) {
  std::string text;
  for (const std::string_view line : linesToCompare(stored)) {
    const size_t nop = line.find(" nop [");
    const size_t comma = line.rfind(',');
    if (nop == line.npos || comma == line.npos || comma < nop) {
      text += fmt::format("{}\n", line);
      continue;
    }
    const size_t address = line.find('[', nop);
    text += fmt::format("{}{} ptr {}\n", line.substr(0, address), line.ends_with(", ax") ? "word" : "dword",
                        line.substr(address, comma - address));
  }
  return text;
}

/// A frame's row up to its kind, if values take turns in its slot. Which variables have those is no part of the code,
/// and releases before 0.3 could name the wrong ones.
std::string_view withoutOwners(std::string_view line) {
  std::string_view rest = line;
  const auto takeWord = [&] {
    rest = withoutLeading(rest, " ");
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(word.size());
    return word;
  };
  const auto [address, size, role, kind] = std::array{takeWord(), takeWord(), takeWord(), takeWord()};
  const bool isShared =
      role == nameOf(SlotRole::Spill) || role == nameOf(SlotRole::Outgoing) || role == nameOf(SlotRole::Argument);
  return isShared && kindNamed(kind) ? line.substr(0, line.size() - rest.size()) : line;
}

bool startsPart(std::string_view line) {
  return line.starts_with("func ") || line.starts_with("class ") || line.starts_with("data ") ||
         line.starts_with("const ");
}

char signOf(DiffLine::Is change) {
  if (change == DiffLine::Is::Kept) return ' ';
  return change == DiffLine::Is::Removed ? '-' : '+';
}

}  // namespace

std::string snapshotOf(const Compilation& compilation, SnapshotFormat format) {
  std::string text = firstLineOf(format) + '\n';
  for (const FunctionId function : compilation.functionsToShow()) {
    const inspect::FunctionReport report = inspect::reportOn(compilation, function);
    text += fmt::format("\n{}\n{}\n{}", render::headingOf(compilation, function), frameOf(report.frame),
                        listingOf(report, format));
  }
  return format == SnapshotFormat::Code ? text : text + tablesOfProgram(compilation);
}

SnapshotFormat formatOfSnapshot(std::string_view stored) {
  const bool isFirst = trimmed(decode::plainTextOf(takeLine(stored))) == firstLineOf(SnapshotFormat::Code);
  return isFirst ? SnapshotFormat::Code : SnapshotFormat::Tables;
}

bool differsOnlyInUsingThread(std::string_view stored, const Compilation& compilation) {
  if (stored.find("call [r15+") == stored.npos) return false;
  Options options = compilation.options();
  options.alwaysUsesThread = true;
  const Compilation asStored(compilation.sharedProgram(), options);
  return asStored.ok() && differenceBetween(stored, snapshotOf(asStored, formatOfSnapshot(stored))).empty();
}

std::string differenceBetween(std::string_view stored, std::string_view present) {
  constexpr size_t kContext = 2;
  constexpr size_t kMostShown = 200;
  const std::string migrated = withPresentNops(decode::plainTextOf(stored));
  const std::vector<std::string_view> before = linesToCompare(migrated);
  const std::vector<std::string_view> after = linesToCompare(present);
  const auto agree = [](std::string_view a, std::string_view b) { return withoutOwners(a) == withoutOwners(b); };
  if (std::equal(before.begin(), before.end(), after.begin(), after.end(), agree)) return "";
  const std::vector<DiffLine> lines = diffLines(before, after);
  const auto isNearChange = [&](size_t index) {
    const std::span<const DiffLine> near =
        std::span(lines).first(std::min(index + kContext + 1, lines.size())).subspan(index - std::min(index, kContext));
    return std::any_of(near.begin(), near.end(), [](const DiffLine& line) { return line.is != DiffLine::Is::Kept; });
  };
  std::string text;
  std::string_view function;
  size_t shown = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (startsPart(lines[i].text)) function = lines[i].text;
    if (!isNearChange(i)) continue;
    if (++shown > kMostShown) return printable(text) + "...\n";
    if (i == 0 || !isNearChange(i - 1))
      text += fmt::format("@@ {}\n", function.substr(0, function.find_first_of("(:")));
    text += fmt::format("{}{}\n", signOf(lines[i].is), lines[i].text);
  }
  return printable(text);
}

}  // namespace spillway::shell
