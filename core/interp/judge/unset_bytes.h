#pragma once

#include <cstdint>
#include <vector>

#include "core/interp/judge/shadow.h"

namespace spillway::interp {

/// Which bits of one object were never written, and where each of them comes from. It takes no room while all are set.
class UnsetBytes {
 public:
  /// Starts afresh, with every bit set. `own` is the statement that has made the object.
  void reset(StatementId own);
  /// For an object that `own` has made anew with another size. What it gains is unset.
  void resize(size_t oldSize, size_t size, StatementId own);

  /// How many of these bytes are wholly set, up to the first that is not.
  size_t setPrefix(size_t offset, size_t size) const;
  bool isSet(size_t offset, size_t size) const { return offset >= masks_.size() || setPrefix(offset, size) == size; }
  StatementId originAt(size_t offset) const;

  // Of a value, so of no more than 64 bytes.
  Shadow read(size_t offset, size_t size) const;
  void write(size_t offset, size_t size, const Shadow& shadow);

  void markSet(size_t offset, size_t size);
  /// Gives each byte the shadow of an i8.
  void fill(size_t offset, size_t size, const Shadow& shadow);
  /// `source` may be this, and the ranges may overlap.
  void copy(size_t to, const UnsetBytes& source, size_t from, size_t size);

 private:
  uint8_t maskAt(size_t offset) const { return offset < masks_.size() ? masks_[offset] : 0; }
  void put(size_t offset, uint8_t mask, StatementId origin);

  std::vector<uint8_t> masks_;        // the bytes beyond these are set
  std::vector<StatementId> origins_;  // where there is none, the unset bits are put down to the object itself
  StatementId own_ = kNo<StatementId>;
};

}  // namespace spillway::interp
