#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/inspect/run/run_state.h"
#include "core/meta/lanes.h"

namespace spillway::inspect {

/// A field of an object that was never allocated.
struct VirtualField {
  enum class Is : uint8_t { Known, Virtual, Gone };

  uint32_t offset = 0;
  Type type = Type::None;
  Is is = Is::Known;
  uint64_t bits = 0;
};

struct Value {
  enum class Is : uint8_t { Bits, StackArray, Virtual };

  /// An array may be of a megabyte, and is shown at every stop.
  static constexpr uint32_t kMostElements = 64;

  Type type = Type::None;  // of a stack array, its elements' type
  WideBits bits{};
  Is is = Is::Bits;
  uint32_t length = 0;               // of either kind of array
  std::vector<uint8_t> elements;     // the first of a stack array; all, if they make up one value of the source
  std::vector<VirtualField> fields;  // or elements, in the order of their declaration

  /// Its elements are yet to be filled in.
  static Value ofArray(const program::Variable& array, uint32_t length);
  static Value ofArray(const program::Variable& array) { return ofArray(array, array.length); }
};

struct ObjectHeader {
  Type type = Type::None;
  uint32_t length = 0;
  uint64_t size = 0;
  uint64_t holds = 0;  // how often its monitor is held
};

/// A stepped run can stop anywhere, so a header may be half written. Then there is none.
std::optional<ObjectHeader> headerAt(const RunState& state, uint64_t address);

}  // namespace spillway::inspect
