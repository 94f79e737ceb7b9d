#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "core/compile/allocation_account.h"
#include "core/emit/emit.h"
#include "core/lir/lir.h"

namespace spillway {

/// Finds the heights, beside the machine code, of the parts of each LIR instruction.
class Ruler {
 public:
  struct Extent {
    Tick top;
    Tick opening;  // the first instruction of its own, after any moves
    Tick work;     // the last, where it is taken to read and write its operands
  };

  Ruler(const lir::Function& function, std::span<const emit::Provenance> origins);

  /// How many machine instructions come before those that are out of line.
  uint32_t inlineCount() const { return row_; }
  /// There is one more than there are instructions, for the end of the last.
  const Extent& operator[](uint32_t index) const { return extents_[index]; }

  /// The move that takes a value to a place, if one does.
  std::optional<Tick> moveOf(lir::VReg vreg, lir::Location to, uint32_t index, emit::Part part) const;

 private:
  void measure(uint32_t index, std::span<const emit::Provenance> origins);

  uint32_t row_ = 0;
  std::vector<Extent> extents_;
  std::map<std::tuple<uint32_t, emit::Part, lir::VReg, lir::Location>, Tick> moves_;
};

}  // namespace spillway
