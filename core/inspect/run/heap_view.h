#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/inspect/run/debugger.h"
#include "core/inspect/run/roots.h"

namespace spillway::inspect {

struct HeapField {
  enum class Is : uint8_t { Mark, Class, Length, Field, Element };

  Is is = Is::Field;
  uint32_t offset = 0;  // in its object
  uint64_t address = 0;
  Type type = Type::None;
  std::optional<uint64_t> bits;  // none before it is first written

  /// What it points at, or 0.
  uint64_t target() const { return isReference(type) ? bits.value_or(0) : 0; }
};

/// One object, or a stretch of the heap that is not shown as objects.
struct HeapEntry {
  enum class Is : uint8_t { Object, Unfinished, Omitted };

  Is is = Is::Object;
  uint64_t address = 0;
  uint64_t size = 0;
  ObjectHeader object;
  std::vector<HeapField> header;  // the mark word, the class word, and an array's length
  std::vector<HeapField> fields;  // the first few, in the order of memory
  bool hasMoreFields = false;
  std::optional<uint64_t> movedFrom;  // by the last step
};

/// The heap at the present step. It may hold millions of objects, so this has the first of them, and those near what
/// the innermost calls point at.
struct HeapView {
  static constexpr size_t kMostCalls = 32;

  explicit HeapView(const Debugger& debugger);

  /// The place in `entries` of the object at an address, if it is shown.
  std::optional<size_t> find(uint64_t address) const;

  uint64_t start = 0;
  uint64_t top = 0;
  uint64_t tlabEnd = 0;
  uint64_t limit = 0;
  std::vector<HeapEntry> entries;  // they tile the heap from `start` to `top`
  std::vector<Root> roots;         // of the innermost kMostCalls calls, the innermost first
};

}  // namespace spillway::inspect
