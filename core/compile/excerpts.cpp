#include "core/compile/excerpts.h"

#include <algorithm>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "core/base/text.h"

namespace spillway {
namespace {

/// Something that starts at a column of a line.
struct ColumnMark {
  uint32_t line = 0;
  uint32_t column = 0;
  program::BlockId block = kNo<program::BlockId>;  // none unless it is a statement
  uint32_t statement = 0;

  auto key() const { return std::tuple(line, column, block, statement); }
};

std::vector<ColumnMark> columnMarksOf(const program::Function& function, const program::Program& program) {
  const auto markAt = [&](PositionId position) {
    return ColumnMark{program.positions[position].line, program.positions[position].column};
  };
  const PositionId end = function.statements.back().position;
  std::vector<ColumnMark> marks = {markAt(function.position), markAt(end)};
  for (const program::Label& label : function.labels) {
    if (!label.name.empty()) marks.push_back(markAt(label.position));
  }
  for (const program::BlockId block : function.flow.blocks.ids()) {
    const Slice statements = function.flow.blocks[block].statements;
    for (uint32_t index = statements.first; index < statements.end(); ++index) {
      const PositionId position = function.statements[index].position;
      if (position == function.position || position == end) continue;
      ColumnMark& mark = marks.emplace_back(markAt(position));
      mark.block = block;
      mark.statement = index;
    }
  }
  std::sort(marks.begin(), marks.end(), [](const ColumnMark& a, const ColumnMark& b) { return a.key() < b.key(); });
  return marks;
}

/// Where the parenthesis around `inner` opens, if that is an operand of `outer` and an earlier block has it.
std::optional<size_t> openingOfOperand(const ColumnMark& inner, const ColumnMark& outer, std::string_view line) {
  if (inner.line != outer.line || outer.block == kNo<program::BlockId> || inner.block >= outer.block)
    return std::nullopt;
  const size_t opening = line.rfind('(', inner.column - 1);
  if (opening == std::string_view::npos || opening < outer.column) return std::nullopt;
  return opening;
}

/// From the parenthesis at `opening` to the first place past `last` where none is left open.
std::string_view operandsBetween(size_t opening, const ColumnMark& last, std::string_view line) {
  int depth = 0;
  for (size_t at = opening; at < line.size(); ++at) {
    if (line[at] == '(') ++depth;
    if (line[at] == ')' && --depth <= 0 && at >= last.column) return line.substr(opening, at + 1 - opening);
  }
  return trimmed(line.substr(opening));
}

/// What the marks from `first` up to `end` cover of their line.
std::string_view textBetween(size_t first, size_t end, std::span<const ColumnMark> marks, std::string_view line) {
  const ColumnMark& start = marks[first];
  const ColumnMark& last = marks[end - 1];
  if (const std::optional<size_t> opening = first > 0 ? openingOfOperand(start, marks[first - 1], line) : std::nullopt)
    return operandsBetween(*opening, last, line);
  const auto leftmost =
      std::partition_point(marks.begin(), marks.end(), [&](const ColumnMark& mark) { return mark.line < start.line; });
  auto next = std::partition_point(leftmost, marks.end(), [&](const ColumnMark& mark) {
    return mark.line == start.line && mark.column <= last.column;
  });
  while (next != marks.end() && openingOfOperand(*next, last, line)) ++next;
  if (next != marks.end() && next->line == start.line) line = line.substr(0, next->column - 1);
  if (leftmost->column < start.column) line.remove_prefix(std::min<size_t>(start.column - 1, line.size()));
  return trimmed(line);
}

}  // namespace

Excerpts::Excerpts(const program::Function& function, const program::Program& program, std::string_view file)
    : texts_(1), places_(function.statements.size()) {
  const std::vector<ColumnMark> marks = columnMarksOf(function, program);
  std::string_view line;
  uint32_t lineNumber = 0;
  for (size_t first = 0, end = 0; first < marks.size(); first = end) {
    const ColumnMark& start = marks[first];
    while (end < marks.size() && marks[end].line == start.line && marks[end].block == start.block) ++end;
    if (start.block == kNo<program::BlockId>) continue;
    for (size_t index = first; index < end; ++index)
      places_[marks[index].statement] = static_cast<uint32_t>(texts_.size());
    for (; lineNumber < start.line; ++lineNumber) line = takeLine(file);
    texts_.push_back(textBetween(first, end, marks, line));
  }
}

std::string_view Excerpts::take(uint32_t statement) { return std::exchange(texts_[places_[statement]], {}); }

}  // namespace spillway
