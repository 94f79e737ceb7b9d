#pragma once

#include <cstdint>

namespace spillway::fuzz {

/// How much of some traces has been held to the interpreter.
struct Tally {
  uint64_t stops = 0;
  uint64_t values = 0;     // that they showed, over all their frames
  uint64_t reads = 0;      // of a variable, by the line of a stop
  uint64_t readsHeld = 0;  // those of them at which it had its value

  Tally& operator+=(const Tally& other) {
    stops += other.stops;
    values += other.values;
    reads += other.reads;
    readsHeld += other.readsHeld;
    return *this;
  }
};

}  // namespace spillway::fuzz
