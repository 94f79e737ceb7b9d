#pragma once

#include <cstdint>
#include <vector>

#include "core/locate/knowledge.h"

namespace spillway::locate {

/// Writes down the changes in what is known, from each moment to the next.
class Journal {
 public:
  Journal(const lir::Trails& trails, Knowledge& known, object::Chronicle& chronicle);

  /// The present becomes a moment of this machine instruction.
  object::Moment mark(uint32_t instruction);
  object::Moment next() const { return object::Moment{chronicle_.instructions.size()}; }

  /// From the next moment on and within the block, a value is an address, or can be read from memory until that may
  /// have changed.
  void noteMerged(ValueId value, const object::Location& location);
  void forgetMemory() { forget(validMemory_); }
  void endBlock();
  /// From the next moment on, a value is known even where no place has it.
  void noteForGood(ValueId value, const object::Location& location) { addPlace(value, location); }

  void finish();

 private:
  PlaceId addPlace(ValueId value, const object::Location& location);
  void forget(std::vector<PlaceId>& places);

  Knowledge& known_;
  object::Chronicle& chronicle_;
  IdMap<LocalId, ValueId> locals_;  // as they were last written down
  IdMap<PlaceId, ValueId> places_;
  std::vector<PlaceId> validMemory_;
  std::vector<PlaceId> validAddresses_;
  object::History<LocalId, ValueId>::Changes bindings_;
  object::History<PlaceId, ValueId>::Changes holdings_;
};

}  // namespace spillway::locate
