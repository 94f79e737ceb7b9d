#include "web/run/breakpoints.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/base/text.h"

namespace spillway::web {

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

void Breakpoints::followEdit(std::string_view before, std::string_view after) {
  if (!lines_.empty()) moveLines(before, after);
  if (lost_.empty()) return;
  if (auto found = lost_.extract(std::hash<std::string_view>()(after))) lines_.merge(found.mapped());
}

// An edit is taken to be one stretch of lines, between those that the texts share at the start and at the end.
void Breakpoints::moveLines(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old = linesOf(before);
  const std::vector<std::string_view> fresh = linesOf(after);
  const auto [oldEdit, freshEdit] = std::mismatch(old.begin(), old.end(), fresh.begin(), fresh.end());
  const auto [oldRest, freshRest] =
      std::mismatch(old.rbegin(), std::reverse_iterator(oldEdit), fresh.rbegin(), std::reverse_iterator(freshEdit));
  const auto oldEnd = static_cast<uint32_t>(old.rend() - oldRest);
  const auto freshEnd = static_cast<uint32_t>(fresh.rend() - freshRest);

  for (const Line line : std::exchange(lines_, {})) {
    if (line > oldEnd) {
      lines_.insert(line - oldEnd + freshEnd);
    } else if (line <= freshEnd) {
      lines_.insert(line);
    } else {
      lost_[std::hash<std::string_view>()(before)].insert(line);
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
    linesInCode_.insert({{}, line});
    const inspect::LineCode code = inspect::codeOn(compilation, {{}, line});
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
  if (inspect::codeOn(compilation, {{}, line}).canStop()) return line;
  const program::Program& program = compilation.program();
  const std::vector<program::Statement>& statements = program.functions[*id].statements;
  const auto isEarlier = [&](const program::Statement& each) { return program.lineOf(each.position) < line; };
  return program.lineOf(std::find_if_not(statements.begin(), statements.end(), isEarlier)->position);
}

}  // namespace spillway::web
