#include "web/stack/stack_feature.h"

#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/run/run_sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

/// In words, what the picture has marks for.
std::string notesOn(const StackCell& cell) {
  std::vector<std::string_view> notes;
  if (cell.isAtRsp) notes.emplace_back("rsp points here");
  if (!cell.slot->isAllocated) notes.emplace_back("below rsp");
  if (cell.slot->isRoot) notes.emplace_back("root");
  if (!cell.writer.empty()) notes.emplace_back(cell.writer);
  if (cell.isLastWritten) notes.emplace_back("last write");
  return fmt::format("{}", fmt::join(notes, ", "));
}

void describeStackRow(Sheet& sheet, const SectionReader& section, const StackRows::Row& row) {
  if (row.value) {
    const StackValue value = section.valueAt(*row.value);
    sheet.row({value.part, phraseForHolder(value.reading), phraseForValue(value.reading), "in the interpreter"});
  } else {
    const StackCell cell = section.cellAt(row);
    sheet.row({asCode(cell.address), phraseForHolder(cell.reading), phraseForValue(cell.reading), notesOn(cell)},
              {.isCurrent = cell.isAtRsp});
  }
}

}  // namespace

WriterQuestion::WriterQuestion(const StackCell& cell)
    : bytes(cell.bytes), name(cell.reading.names.empty() ? "that slot" : cell.reading.name()) {}

void StackFeature::describe(Sheet& sheet) {
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why, {.tone = Tone::Quiet});
  sheet.text(depthText() + ", the outermost first.");
  const auto count = static_cast<size_t>(rows().size());
  const auto [first, end] = sheet.page("stack", count, count - 1);
  for (size_t row = first; row < end;) row = describeSection(sheet, row, end);
  describeWriters(sheet, first, end);
}

/// From `row` on. Returns the row after it.
size_t StackFeature::describeSection(Sheet& sheet, size_t row, size_t end) {
  const StackRows& all = rows();
  const SectionReader section(workspace().run(), all, all[row].section);
  sheet.heading(fmt::format("Call {}: ", withCommas(section.number() + 1)) + asCode(section.name()) + " " +
                section.place());
  if (all[row].isHeading) ++row;
  if (row == end || all[row].isHeading) return row;
  const auto table = sheet.table("Stack of " + section.name(), {"Place", "Holds", "Value", "Notes"});
  for (; row < end && !all[row].isHeading; ++row) describeStackRow(sheet, section, all[row]);
  return row;
}

void StackFeature::describeWriters(Sheet& sheet, size_t first, size_t end) {
  const auto menu = sheet.menu({"stack:writer", "Who wrote a slot?", "Go to the step that last wrote it"});
  if (!menu) return;
  for (size_t index = first; index < end; ++index) {
    const StackRows::Row row = rows()[index];
    if (row.isHeading || row.value) continue;
    const SectionReader section(workspace().run(), rows(), row.section);
    const StackCell cell = section.cellAt(row);
    const std::string label = fmt::format("{}: {}", cell.address, phraseForHolder(cell.reading).text());
    if (sheet.item({"writer:" + cell.address, label})) return ask(WriterQuestion(cell));
  }
}

bool StackFeature::hasSomethingToSay() const { return workspace().run().session() != nullptr; }

std::string StackFeature::whyEmpty() const {
  const Runner& run = workspace().run();
  if (!run.paused()) return std::string(whyNotPaused(run, "Step through a call to see its stack."));
  if (!run.paused()->state().frames().empty()) return "";
  if (const std::string detour = run.paused()->detour(); !detour.empty())
    return fmt::format("{} {}. Step back to see its stack.", run.session()->shortCallText(), detour);
  return fmt::format("{} has ended, and its frames are gone. Step back to see them.", run.session()->shortCallText());
}

const StackRows& StackFeature::rows() {
  const Runner& run = workspace().run();
  if (std::exchange(revision_, run.revision()) != run.revision()) rows_.emplace(run.session()->debugger());
  return *rows_;
}

std::string StackFeature::depthText() {
  const size_t calls = rows().sectionCount();
  return fmt::format("{} {} deep", withCommas(calls), calls == 1 ? "call" : "calls");
}

void StackFeature::ask(const WriterQuestion& question) {
  workspace().run().steer().seekLastWrite(question.bytes, question.name);
}

}  // namespace spillway::web
