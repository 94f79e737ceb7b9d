#include "core/opt/memory_set.h"

namespace spillway::opt {
namespace {

/// The bits that the places of one sort take in turn. No two sorts share any.
struct Band {
  unsigned first;
  unsigned count;

  constexpr unsigned end() const { return first + count; }
  constexpr unsigned bitFor(uint32_t number) const { return first + number % count; }
};

// A depth of arrays has a bit for each type of scalar, and the next depth has the other half of the band.
constexpr uint32_t kBitsForEachDepth = 6;

// A class has a bit for each four bytes, and starts so many after the class before it. That keeps the fields of a few
// small classes apart, and it has no factor in common with the band's size, so many classes spread evenly.
constexpr uint32_t kBytesForEachBit = 4;
constexpr uint32_t kBitsForEachClass = 13;

constexpr Band kFieldBand = {0, 44};
constexpr Band kElementBand = {kFieldBand.end(), 2 * kBitsForEachDepth};
constexpr Band kFrameBand = {kElementBand.end(), 7};
constexpr Band kMarkBand = {kFrameBand.end(), 1};
static_assert(kMarkBand.end() == kMemoryBits);

}  // namespace

unsigned bitOf(Place place) {
  switch (place.is) {
    case Place::Is::Field:
      return kFieldBand.bitFor(kBitsForEachClass * static_cast<uint32_t>(place.type) + place.number / kBytesForEachBit);
    case Place::Is::Elements:
      return kElementBand.bitFor(kBitsForEachDepth * dimensionsOf(place.type) +
                                 static_cast<uint32_t>(innermostOf(place.type)));
    case Place::Is::FrameVariable:
      return kFrameBand.bitFor(place.number);
    case Place::Is::MarkWords:
      break;
  }
  return kMarkBand.first;
}

}  // namespace spillway::opt
