#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/render/listing.h"
#include "web/document/listing.h"

namespace spillway::web {

/// A listing as one run of rows. Only the functions that have been in view are laid out, since that takes their
/// descriptions. The others hold room for about as many rows as they will need.
class ListingRows {
 public:
  struct Row {
    enum class Is : uint8_t { Heading, Label, Instruction, Safepoint, Data, Blank };

    Is is;
    FunctionId function;
    uint32_t index;  // of an instruction, which a safepoint's is too, or among the function's rows of data
  };

  static constexpr uint32_t kDataBytesInRow = 8;

  ListingRows() = default;
  /// Functions keep the room that they had in `earlier`, so that an edit does not move what is in view.
  ListingRows(const Listing& listing, const ListingRows& earlier);

  size_t size() const { return sections_.empty() ? 0 : sections_.end()[-1].end(); }

  /// Returns how far that has moved the rows after the function.
  ptrdiff_t layOut(FunctionId function);
  /// Lays out what `count` rows from `first` show. Returns how far to scroll, for those of them that were laid out
  /// already to stay where they are.
  ptrdiff_t layOutView(size_t first, size_t count);

  // These are for functions that are laid out.
  const Row& operator[](size_t row) const;
  size_t rowOf(InstructionRef at) const;
  /// The row after those that go with an instruction: its safepoint's and, for a function's last, its data.
  size_t endOf(InstructionRef at) const;
  size_t endOf(FunctionId function) const { return sections_[function].end(); }
  const render::DataRow& dataOf(const Row& row) const { return sections_[row.function].data[row.index]; }

 private:
  struct Section {
    std::string name;
    size_t first = 0;
    size_t instructionCount = 0;
    size_t otherRowCount = 0;
    std::vector<Row> rows;  // none until it is laid out
    std::vector<uint32_t> rowOfInstruction;
    std::vector<render::DataRow> data;

    size_t end() const { return first + instructionCount + otherRowCount; }
  };

  FunctionId functionAt(size_t row) const;
  void addRows(FunctionId function);

  const Listing* listing_ = nullptr;
  IdMap<FunctionId, Section> sections_;
};

}  // namespace spillway::web
