#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/inspect/run/debugger.h"

namespace spillway::inspect {

struct HeapField {
  std::string name;  // "next", "[2]"
  std::string value;
  uint64_t address = 0;
  uint8_t size = 0;
  uint64_t target = 0;  // if it is a reference
};

/// One object, or a stretch of the heap that is not shown as objects.
struct HeapEntry {
  enum class Is : uint8_t { Object, Unfinished, Omitted };

  Is is = Is::Object;
  uint64_t address = 0;
  uint64_t size = 0;
  std::string name;               // "Node", "i32[4]"
  std::vector<HeapField> header;  // the mark word, the class word, and an array's length
  std::vector<HeapField> fields;  // the first few, in the order of memory
  bool hasMoreFields = false;
  std::optional<uint64_t> movedFrom;  // by the last step
};

/// A register, slot or interpreter value that points at an object.
struct HeapRoot {
  std::string name;   // the variable's, if it is one
  std::string place;  // "rbx", "rsp+8", "local"
  FunctionId function{};
  uint64_t target = 0;
};

/// The heap at the present step. It may hold millions of objects, so this has the first of them, and those near what
/// the innermost frames point at.
struct HeapView {
  explicit HeapView(const Debugger& debugger);

  /// The place in `entries` of the object at an address, if it is shown.
  std::optional<size_t> find(uint64_t address) const;

  uint64_t start = 0;
  uint64_t top = 0;
  uint64_t tlabEnd = 0;
  uint64_t limit = 0;
  std::vector<HeapEntry> entries;  // they tile the heap from `start` to `top`
  std::vector<HeapRoot> roots;     // the innermost first
};

}  // namespace spillway::inspect
