#pragma once

#include <cstdint>
#include <vector>

#include "core/interp/judge/object_table.h"
#include "core/interp/judge/violation.h"
#include "core/program/program.h"

namespace spillway::interp {

struct Pointer {
  uint64_t address = 0;
  ObjectNumber home = kNo<ObjectNumber>;  // see Shadow

  bool hasStrayed() const { return home != kNo<ObjectNumber>; }
};

/// Some bytes of a live object.
struct Place {
  RawObject* object = nullptr;
  size_t offset = 0;

  explicit operator bool() const { return object != nullptr; }
  uint8_t* bytes() const { return object->contents.bytes.data() + offset; }
  UnsetBytes& unset() const { return object->contents.unset; }
};

/// A judged run's raw memory: what may be done with a pointer, and if not, why not.
class CheckedMemory {
 public:
  explicit CheckedMemory(const program::Program& program);

  ObjectTable& objects() { return objects_; }
  const ObjectTable& objects() const { return objects_; }
  uint64_t addressOf(Symbol symbol);

  /// A pointer stays its object's however far it goes.
  Pointer moved(Pointer from, int64_t distance) {
    const uint64_t address = from.address + distance;
    const bool isNear = !from.hasStrayed() && ObjectTable::numberAt(address) == ObjectTable::numberAt(from.address);
    return isNear ? Pointer{address} : movedFar(from, address);
  }

  // Each of these gives nothing if the use is undefined, and `explain` then says why.

  /// For Use::Read or Use::Write.
  Place reach(Pointer pointer, uint64_t size, Use use) {
    RawObject* object = liveObjectOf(pointer);
    if (object == nullptr || !object->holds(pointer.address, size) || !allows(object->is, use)) return {};
    return {object, static_cast<size_t>(pointer.address - object->start)};
  }
  /// For Use::Free or Use::Call.
  RawObject* startingAt(Pointer pointer, Use use);
  Violation explain(Pointer pointer, uint64_t size, Use use);

  /// Its bytes are unset. It gives null beyond the limit that a machine has too.
  RawObject* allocate(uint64_t size, uint64_t alignment, ObjectFacts::Event when);
  void free(RawObject& block, ObjectFacts::Event when);
  RawObject* resize(RawObject& block, uint64_t size, ObjectFacts::Event when);

 private:
  static bool allows(ObjectFacts::Is is, Use use) {
    using enum ObjectFacts::Is;
    if (use == Use::Call) return is == Function || is == LibraryFunction;
    if (use == Use::Free) return is == Block;
    return is == Slot || is == Block || is == Data || is == LibraryData || (is == Constant && use == Use::Read);
  }

  RawObject* liveObjectOf(Pointer pointer) {
    RawObject* object = pointer.hasStrayed() ? nullptr : objects_.at(pointer.address);
    return object != nullptr && object->isLive() ? object : nullptr;
  }
  Pointer movedFar(Pointer from, uint64_t address);
  uint64_t makeLibrarySymbol(LibraryId id);
  void putAddress(uint64_t at, uint64_t address);

  ObjectTable objects_;
  // The symbols' addresses. That of a function or of the library's data is 0 until it is first wanted.
  IdMap<DataId, uint64_t> data_;
  IdMap<FunctionId, uint64_t> functions_;
  IdMap<LibraryId, uint64_t> library_;
  uint64_t charged_ = 0;  // for the live blocks
};

}  // namespace spillway::interp
