#include "core/front/assembled/rows.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/decode/decoded.h"

namespace spillway::assembled {
namespace {

using Piece = object::Assembly::Piece;

class RowCutter {
 public:
  RowCutter(const object::Assembly::Section& code, const std::set<uint32_t>& labels, const std::set<uint32_t>& entries)
      : code_(code), labels_(labels), entries_(entries) {}

  std::vector<Piece> cut() {
    for (size_t first = 0, end = 0; first < code_.pieces.size(); first = end) {
      end = endOfRun(first);
      const std::span<const Piece> run = std::span(code_.pieces).subspan(first, end - first);
      const uint32_t start = run[0].offset;
      const bool isMarkedAsData = run[0].is == Piece::Is::Data && labels_.contains(start) && !entries_.contains(start);
      if (!isMarkedAsData && addInstructions(run)) continue;
      for (const Piece& piece : run) addData(piece);
    }
    return std::move(rows_);
  }

 private:
  // One instruction may be spelled out by several directives.
  size_t endOfRun(size_t first) const {
    const auto goesOn = [&](const Piece& piece) {
      return piece.is == Piece::Is::Data && !labels_.contains(piece.offset);
    };
    size_t end = first + 1;
    while (code_.pieces[first].is == Piece::Is::Data && end < code_.pieces.size() && goesOn(code_.pieces[end])) ++end;
    return end;
  }

  bool addInstructions(std::span<const Piece> run) {
    const size_t earlier = rows_.size();
    const uint32_t end = run.back().offset + run.back().size;
    for (uint32_t offset = run[0].offset; offset < end; offset += rows_.back().size) {
      const std::optional<decode::Decoded> decoded =
          decode::decodeFirst(std::span(code_.bytes).first(end).subspan(offset));
      if (!decoded || (run[0].is == Piece::Is::Data && isRelocated(offset, decoded->info))) {
        rows_.resize(earlier);
        return false;
      }
      const Piece::Is is = run[0].is == Piece::Is::Padding ? Piece::Is::Padding : Piece::Is::Instruction;
      rows_.push_back({is, offset, decoded->info.length, pieceAt(code_, offset).span});
    }
    return true;
  }

  /// Whether the linker will change more of an instruction than a displacement or an immediate.
  bool isRelocated(uint32_t offset, const ZydisDecodedInstruction& instruction) const {
    const auto endsEarlier = [&](const auto& each) { return each.offset + each.form.size <= offset; };
    auto next = std::partition_point(code_.relocations.begin(), code_.relocations.end(), endsEarlier);
    for (; next != code_.relocations.end() && next->offset < offset + instruction.length; ++next) {
      const auto fills = [&](const auto& field) {
        return offset + field.offset == next->offset && field.size == 8 * next->form.size;
      };
      if (!fills(instruction.raw.disp) && !fills(instruction.raw.imm[0])) return true;
    }
    return false;
  }

  void addData(const Piece& piece) {
    constexpr uint32_t kBytesInRow = 8;
    for (uint32_t done = 0; done < piece.size; done += kBytesInRow)
      rows_.push_back({Piece::Is::Data, piece.offset + done, std::min(kBytesInRow, piece.size - done), piece.span});
  }

  const object::Assembly::Section& code_;
  const std::set<uint32_t>& labels_;
  const std::set<uint32_t>& entries_;
  std::vector<Piece> rows_;
};

}  // namespace

void cutIntoRows(object::Assembly::Section& code, const std::set<uint32_t>& labels, const std::set<uint32_t>& entries) {
  code.pieces = RowCutter(code, labels, entries).cut();
}

const Piece& pieceAt(const object::Assembly::Section& section, uint32_t offset) {
  const auto isStarted = [&](const Piece& piece) { return piece.offset <= offset; };
  return std::partition_point(section.pieces.begin(), section.pieces.end(), isStarted)[-1];
}

}  // namespace spillway::assembled
