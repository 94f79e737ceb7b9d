#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>

#include "core/inspect/code/report.h"
#include "web/document/listing.h"

namespace spillway::web {

/// Something in one function that can be pointed at.
struct Subject {
  enum class Is : uint8_t { Line, Variable, Instruction, Slot, Block };

  Is is = Is::Line;
  FunctionId function{};
  uint32_t index = 0;                // a line's number in the function's file, or a place in the report; see slotAt
  uint32_t count = 1;                // of lines, or of a block's instructions
  std::optional<size_t> depth = {};  // of a variable that was picked in a run: that of its frame

  /// Of one that is a line.
  Line lineIn(const Listing& listing) const { return {index, listing.fileOf(function)}; }

  bool operator==(const Subject&) const = default;
};

/// All that lights up with a subject, itself included.
struct Relatives {
  static Relatives of(const Subject& subject, const Listing& listing);

  bool hasInstruction(FunctionId in, uint32_t index) const { return in == function && instructions.contains(index); }
  bool hasSlot(FunctionId in, uint32_t index) const { return in == function && slots.contains(index); }
  bool hasReference(FunctionId in, uint32_t slot) const { return in == function && referenceSlots.contains(slot); }

  FunctionId function = kNo<FunctionId>;
  std::set<Line> lines;
  std::set<uint32_t> mentions;  // the offsets in the function's file at which names of variables start
  std::set<uint32_t> instructions;
  std::set<uint32_t> slots;
  Line wholeLine;  // all of its instructions, in whichever functions it was inlined

  // The reference map of a safepoint.
  RegisterSet referenceRegisters;
  std::set<uint32_t> referenceSlots;
};

/// The variable whose name covers an offset in the function's file.
std::optional<LocalId> variableAt(const Listing& listing, FunctionId function, uint32_t offset);

}  // namespace spillway::web
