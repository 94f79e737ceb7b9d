#include "web/run/breakpoints.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/base/text.h"

namespace spillway::web {
namespace {

size_t hashOfText(const SourceFile& file) { return std::hash<std::string>()(file.text); }

/// The file that has its name or, after a renaming, its place.
std::optional<FileId> successorOf(FileId file, const Sources& before, const Sources& after) {
  for (const FileId each : after.ids()) {
    if (after[each].name == before[file].name) return each;
  }
  return before.size() == after.size() ? std::optional(file) : std::nullopt;
}

Line nextLineWithCode(const object::Function& function, Line line) {
  const auto next =
      std::find_if(function.lines.begin(), function.lines.end(), [line](Line each) { return each >= line; });
  return next == function.lines.end() ? line : *next;
}

}  // namespace

std::vector<InstructionRef> Breakpoints::instructions() const {
  std::vector<InstructionRef> places;
  places.reserve(instructions_.size());
  for (const OnInstruction& breakpoint : instructions_) places.push_back(breakpoint.at);
  return places;
}

bool Breakpoints::isOn(InstructionRef instruction) const {
  return std::any_of(instructions_.begin(), instructions_.end(),
                     [instruction](const OnInstruction& breakpoint) { return breakpoint.at == instruction; });
}

bool Breakpoints::isStartOfMarkedLine(InstructionRef instruction) const {
  return std::find(lineStarts_.begin(), lineStarts_.end(), instruction) != lineStarts_.end();
}

void Breakpoints::setLines(const Compilation& compilation, std::set<Line> lines) {
  lines_ = std::move(lines);
  findLineStarts(compilation);
}

void Breakpoints::toggleLine(const Compilation& compilation, Line line) {
  if (lines_.erase(line) == 0) lines_.insert(line);
  findLineStarts(compilation);
}

void Breakpoints::toggleInstruction(const Listing& listing, InstructionRef instruction) {
  const auto isThere = [instruction](const OnInstruction& breakpoint) { return breakpoint.at == instruction; };
  if (std::erase_if(instructions_, isThere) > 0) return;
  instructions_.push_back({instruction, listing.nameOf(instruction.function), listing[instruction].text});
}

void Breakpoints::followEdit(const Sources& before, const Sources& after) {
  std::set<Line> moved;
  for (const FileId from : before.ids()) {
    const std::optional<FileId> to = successorOf(from, before, after);
    const SourceFile gone;
    moveLines(from, before[from], to.value_or(from), to ? after[*to] : gone, moved);
  }
  lines_ = std::move(moved);
  if (lost_.empty()) return;
  for (const FileId file : after.ids()) {
    const auto found = lost_.extract(hashOfText(after[file]));
    if (!found) continue;
    for (const uint32_t number : found.mapped()) lines_.insert({number, file});
  }
}

// An edit is taken to be one stretch of lines, between those that the texts share at the start and at the end.
void Breakpoints::moveLines(FileId from, const SourceFile& before, FileId to, const SourceFile& after,
                            std::set<Line>& moved) {
  if (lines_.empty()) return;
  const std::vector<std::string_view> old = linesOf(before.text);
  const std::vector<std::string_view> fresh = linesOf(after.text);
  const auto [oldEdit, freshEdit] = std::mismatch(old.begin(), old.end(), fresh.begin(), fresh.end());
  const auto [oldRest, freshRest] =
      std::mismatch(old.rbegin(), std::reverse_iterator(oldEdit), fresh.rbegin(), std::reverse_iterator(freshEdit));
  const auto oldEnd = static_cast<uint32_t>(old.rend() - oldRest);
  const auto freshEnd = static_cast<uint32_t>(fresh.rend() - freshRest);

  for (const Line line : lines_) {
    if (line.file() != from) continue;
    if (line.number() > oldEnd) {
      moved.insert({line.number() - oldEnd + freshEnd, to});
    } else if (line.number() <= freshEnd) {
      moved.insert({line.number(), to});
    } else {
      lost_[hashOfText(before)].insert(line.number());
    }
  }
}

void Breakpoints::followCode(const Compilation& compilation, const Listing& listing) {
  for (OnInstruction& breakpoint : std::exchange(instructions_, {})) {
    const std::optional<FunctionId> function = compilation.program().functionNamed(breakpoint.function);
    if (!function) continue;
    breakpoint.at.function = *function;
    if (listing.holds(breakpoint.at) && listing[breakpoint.at].text == breakpoint.text) {
      instructions_.push_back(std::move(breakpoint));
    }
  }
  findLineStarts(compilation);
}

void Breakpoints::findLineStarts(const Compilation& compilation) {
  lineStarts_.clear();
  idleLines_.clear();
  linesInCode_.clear();
  for (const Line line : lines_) {
    linesInCode_.insert(line);
    const inspect::LineCode code = inspect::codeOn(compilation, line);
    if (!code.canStop()) idleLines_.insert(line);
    for (const inspect::CodePlace place : code.stops) lineStarts_.push_back({place.function, place.instruction});
  }
}

void Breakpoints::followSyntax(const Listing& listing) {
  for (OnInstruction& breakpoint : instructions_) breakpoint.text = listing[breakpoint.at].text;
}

std::vector<uint64_t> Breakpoints::addresses(const Compilation& compilation) const {
  std::vector<uint64_t> addresses;
  addresses.reserve(instructions_.size());
  for (const auto& [function, index] : instructions())
    addresses.push_back(inspect::addressOf(compilation, {function, index}));
  return addresses;
}

std::optional<Line> lineToBreakOn(const Compilation& compilation, const Listing& listing, Line line) {
  const std::optional<FunctionId> id = listing.functionOn(line);
  if (!id) return std::nullopt;
  if (inspect::codeOn(compilation, line).canStop()) return line;
  const program::Program& program = compilation.program();
  if (program.functions[*id].isAssembly()) return nextLineWithCode(listing.codeOf(*id), line);
  const std::vector<program::Statement>& statements = program.functions[*id].statements;
  const auto isEarlier = [&](const program::Statement& each) { return program.lineOf(each.position) < line; };
  const auto next = std::find_if_not(statements.begin(), statements.end(), isEarlier);
  return next == statements.end() ? line : program.lineOf(next->position);
}

}  // namespace spillway::web
