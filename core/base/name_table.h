#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "core/base/id.h"

namespace spillway {

/// A hash table from names to ids, by open addressing. It keeps views, so the names must outlive it.
template <class Id>
class NameTable {
 public:
  /// The name's id, or kNo.
  Id find(std::string_view name) const { return slots_.empty() ? kNo<Id> : idIn(slots_[placeOf(name, hashOf(name))]); }

  /// The name's id. If it has none yet, it gets the one that `makeId` gives.
  template <class MakeId>
  Id findOrAdd(std::string_view name, MakeId makeId) {
    if (2 * entries_.size() >= slots_.size()) grow();
    const uint32_t hash = hashOf(name);
    Slot& slot = slots_[placeOf(name, hash)];
    if (slot.isFree()) slot = {hash, entries_.add({name, makeId()})};
    return idIn(slot);
  }

 private:
  static constexpr size_t kLeastSlots = 32;

  enum class EntryId : uint32_t {};

  struct Entry {
    std::string_view name;
    Id id;
  };

  // Slots are visited at random, so they are small: a large table then misses the cache less.
  struct Slot {
    uint32_t hash = 0;
    EntryId entry = kNo<EntryId>;

    bool isFree() const { return entry == kNo<EntryId>; }
  };

  // FNV-1a, which suits names of a few letters. Its low bits are poor, so the high ones are folded in.
  static uint32_t hashOf(std::string_view name) {
    uint32_t hash = 0x811c'9dc5;
    for (const char letter : name) hash = (hash ^ static_cast<uint8_t>(letter)) * 0x0100'0193;
    return hash ^ hash >> 15;
  }

  // For so few letters, a call of memcmp would cost more than the loop.
  static bool isSame(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), std::equal_to<>());
  }

  Id idIn(Slot slot) const { return slot.isFree() ? kNo<Id> : entries_[slot.entry].id; }

  template <class Stops>
  size_t probe(uint32_t hash, Stops stops) const {
    const size_t mask = slots_.size() - 1;
    size_t place = hash & mask;
    while (!stops(slots_[place])) place = (place + 1) & mask;
    return place;
  }

  size_t placeOf(std::string_view name, uint32_t hash) const {
    return probe(hash, [&](Slot slot) {
      return slot.isFree() || (slot.hash == hash && isSame(entries_[slot.entry].name, name));
    });
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::max(kLeastSlots, 2 * slots_.size())));
    entries_.reserve(slots_.size() / 2);
    for (const Slot slot : old) {
      if (!slot.isFree()) slots_[probe(slot.hash, [](Slot other) { return other.isFree(); })] = slot;
    }
  }

  std::vector<Slot> slots_;  // a power of two of them, and at most half in use
  IdMap<EntryId, Entry> entries_;
};

}  // namespace spillway
