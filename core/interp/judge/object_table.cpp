#include "core/interp/judge/object_table.h"

#include <algorithm>

#include "core/base/bits.h"

namespace spillway::interp {
namespace {

/// No dead object is forgotten until there have been about this many in its region.
constexpr size_t kLeastEntriesBeforeReuse = size_t{1} << 15;
/// The first few to die in each way never are, so a busy loop does not blot out what happened before it.
constexpr uint8_t kRememberedOfEachKind = 16;
/// A dead object keeps this much room for the next one in its entry.
constexpr size_t kMostRoomKept = 128;

// In the middle, so that a pointer may stray either way. Not always the same place, since programs hash addresses.
uint64_t placeFor(uint64_t serial, uint64_t alignment) {
  return roundUp((uint64_t{1} << (ObjectTable::kPlaceBits - 1)) + serial % (1U << 20) * 16, alignment);
}

}  // namespace

RawObject& ObjectTable::make(Region region, const ObjectFacts& facts, uint64_t alignment) {
  Pool& pool = pools_[static_cast<size_t>(region)];
  RawObject& object = takeEntry(pool);
  const uint64_t serial = pool.serials++;
  const uint64_t number = static_cast<uint64_t>(region) << kSerialBits | (serial * kScramble & kSerialMask);
  ++pool.inUse;
  static_cast<ObjectFacts&>(object) = facts;
  object.start = number << kPlaceBits | placeFor(serial, alignment);
  object.hasImpostor = false;
  object.contents.bytes.assign(facts.size, 0);
  object.contents.unset.reset(facts.made.statement);
  return object;
}

RawObject& ObjectTable::takeEntry(Pool& pool) {
  const size_t size = pool.entries.size();
  if (2 * pool.inUse >= size || (pool.serials >= size && size < kLeastEntriesBeforeReuse)) grow(pool);
  for (;; ++pool.serials) {
    std::unique_ptr<RawObject>& entry = pool.entries[pool.serials & (pool.entries.size() - 1)];
    if (entry == nullptr) return *(entry = std::make_unique<RawObject>());
    if (!entry->isLive() && !entry->isRemembered) return *entry;
  }
}

void ObjectTable::grow(Pool& pool) {
  Entries more(2 * pool.entries.size());
  for (std::unique_ptr<RawObject>& entry : pool.entries) {
    if (entry != nullptr) more[serialOf(numberAt(entry->start)) & (more.size() - 1)].swap(entry);
  }
  pool.entries = std::move(more);
}

void ObjectTable::end(RawObject& object, ObjectFacts::Life how, ObjectFacts::Event when) {
  object.life = how;
  object.ended = when;
  if (object.size > kMostRoomKept) object.contents = {};
  uint8_t& alike = remembered_[(indexOf(object.made.statement) * 31 + indexOf(when.statement)) % remembered_.size()];
  object.isRemembered = alike < kRememberedOfEachKind;
  if (object.isRemembered) {
    ++alike;
  } else {
    --pools_[static_cast<size_t>(regionOf(numberAt(object.start)))].inUse;
  }
}

std::vector<const RawObject*> ObjectTable::liveIn(Region region) const {
  std::vector<const RawObject*> live;
  for (const std::unique_ptr<RawObject>& entry : pools_[static_cast<size_t>(region)].entries) {
    if (entry != nullptr && entry->isLive()) live.push_back(entry.get());
  }
  return live;
}

size_t ObjectTable::count() const {
  size_t total = 0;
  for (const Pool& pool : pools_)
    total += pool.entries.size() - std::count(pool.entries.begin(), pool.entries.end(), nullptr);
  return total;
}

}  // namespace spillway::interp
