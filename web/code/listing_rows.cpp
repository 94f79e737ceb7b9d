#include "web/code/listing_rows.h"

#include <algorithm>
#include <map>
#include <string_view>

namespace spillway::web {

ListingRows::ListingRows(const Listing& listing, const ListingRows& earlier) : listing_(&listing) {
  constexpr size_t kUsualOtherRows = 4;
  std::map<std::string_view, size_t> otherRows;
  for (const Section& section : earlier.sections_) otherRows[section.name] = section.otherRowCount;
  for (const FunctionId id : listing.functions()) {
    const object::Function& code = listing.codeOf(id);
    const auto known = otherRows.find(code.name);
    sections_.add({.name = code.name,
                   .first = size(),
                   .instructionCount = code.instructionOffsets.size(),
                   .otherRowCount = known == otherRows.end() ? kUsualOtherRows : known->second});
  }
}

void ListingRows::addRows(FunctionId function) {
  const inspect::FunctionReport& report = (*listing_)[function];
  Section& section = sections_[function];
  std::vector<Row>& rows = section.rows;
  if (function != FunctionId{}) rows.push_back({Row::Is::Blank, function, 0});
  rows.push_back({Row::Is::Heading, function, 0});
  for (uint32_t index = 0; index < report.instructions.size(); ++index) {
    const inspect::InstructionReport& instruction = report.instructions[index];
    if (!instruction.label.empty()) rows.push_back({Row::Is::Label, function, index});
    section.rowOfInstruction.push_back(static_cast<uint32_t>(rows.size()));
    rows.push_back({Row::Is::Instruction, function, index});
    if (instruction.safepoint) rows.push_back({Row::Is::Safepoint, function, index});
  }
  section.data = render::dataRowsOf(report, kDataBytesInRow);
  for (uint32_t index = 0; index < section.data.size(); ++index) rows.push_back({Row::Is::Data, function, index});
}

ptrdiff_t ListingRows::layOut(FunctionId function) {
  Section& section = sections_[function];
  if (!section.rows.empty()) return 0;
  addRows(function);
  const auto growth = static_cast<ptrdiff_t>(section.first + section.rows.size() - section.end());
  section.otherRowCount += growth;
  for (auto later = sections_.begin() + indexOf(function) + 1; later != sections_.end(); ++later)
    later->first += growth;
  return growth;
}

ptrdiff_t ListingRows::layOutView(size_t first, size_t count) {
  const auto end = [&] { return std::min(first + count, size()); };
  size_t anchor = first;
  while (anchor < end() && sections_[functionAt(anchor)].rows.empty()) anchor = sections_[functionAt(anchor)].end();

  const size_t start = first;
  const bool hasAnchor = anchor < end();
  while (hasAnchor && anchor > first) {
    const FunctionId above = functionAt(anchor - 1);
    const ptrdiff_t growth = layOut(above);
    first = static_cast<size_t>(std::max<ptrdiff_t>(0, static_cast<ptrdiff_t>(first) + growth));
    anchor = sections_[above].first;
  }
  for (size_t row = first; row < end();) {
    const FunctionId function = functionAt(row);
    layOut(function);
    row = std::max(row, sections_[function].end());
  }
  return static_cast<ptrdiff_t>(first - start);
}

FunctionId ListingRows::functionAt(size_t row) const {
  const auto found = std::partition_point(sections_.begin(), sections_.end(),
                                          [row](const Section& section) { return section.end() <= row; });
  return idAt<FunctionId>(found - sections_.begin());
}

const ListingRows::Row& ListingRows::operator[](size_t row) const {
  const Section& section = sections_[functionAt(row)];
  return section.rows[row - section.first];
}

size_t ListingRows::rowOf(InstructionRef at) const {
  return sections_[at.function].first + sections_[at.function].rowOfInstruction[at.index];
}

size_t ListingRows::endOf(InstructionRef at) const {
  if (at.index + 1 == sections_[at.function].instructionCount) return endOf(at.function);
  return rowOf(at) + ((*listing_)[at].safepoint ? 2 : 1);
}

}  // namespace spillway::web
