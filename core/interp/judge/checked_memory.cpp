#include "core/interp/judge/checked_memory.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/base/limits.h"

namespace spillway::interp {
namespace {

/// Within this of null, an address is taken for a field or an element of a null pointer.
constexpr uint64_t kReachOfNull = uint64_t{1} << 20;
constexpr uint64_t kLeastAlignment = 16;

uint64_t chargeFor(uint64_t size) { return std::max<uint64_t>(size, limits::kLeastMallocCharge); }

Violation::Is faultOf(const ObjectFacts& object, Use use) {
  using Is = Violation::Is;
  using Kind = ObjectFacts::Is;
  if (use == Use::Call) return Is::NotFunction;
  if (use == Use::Free) return object.life == ObjectFacts::Life::Freed ? Is::Dead : Is::NotBlock;
  if (!object.isLive()) return Is::Dead;
  if (object.is == Kind::Function || object.is == Kind::LibraryFunction || object.is == Kind::Variadics)
    return Is::NotMemory;
  return object.is == Kind::Constant && use == Use::Write ? Is::Constant : Is::OutOfBounds;
}

}  // namespace

CheckedMemory::CheckedMemory(const program::Program& program)
    : functions_(program.functions.size()), library_(kMostLibrarySymbols) {
  for (const DataId id : program.data.ids()) {
    const program::Data& item = program.data[id];
    const ObjectFacts facts = {.is = item.isConstant ? ObjectFacts::Is::Constant : ObjectFacts::Is::Data,
                               .subject = indexOf(id),
                               .size = item.size};
    RawObject& object = objects_.make(Region::Static, facts, item.alignment);
    std::copy(item.bytes.begin(), item.bytes.end(), object.contents.bytes.begin());
    data_.add(object.start);
  }
  for (const DataId id : program.data.ids()) {
    for (const program::Data::Address& each : program.data[id].addresses)
      putAddress(data_[id] + each.offset, addressOf(each.symbol) + each.addend);
  }
}

uint64_t CheckedMemory::addressOf(Symbol symbol) {
  if (symbol.is() == Symbol::Is::Data) return data_[symbol.data()];
  if (symbol.is() == Symbol::Is::Function) {
    uint64_t& address = functions_[symbol.function()];
    if (address == 0)
      address = objects_.make(Region::Static, {.is = ObjectFacts::Is::Function, .subject = symbol.index()}, 1).start;
    return address;
  }
  const LibraryId id{symbol.index()};
  if (library_[id] != 0) return library_[id];
  const uint64_t address = makeLibrarySymbol(id);
  if (const LibraryId target = symbolOf(id).pointsAt; target != kNo<LibraryId>)
    putAddress(address, makeLibrarySymbol(target));
  return address;
}

uint64_t CheckedMemory::makeLibrarySymbol(LibraryId id) {
  const LibrarySymbol& symbol = symbolOf(id);
  const ObjectFacts facts = {.is = symbol.isFunction ? ObjectFacts::Is::LibraryFunction : ObjectFacts::Is::LibraryData,
                             .subject = indexOf(id),
                             .size = symbol.size};
  if (library_[id] == 0) library_[id] = objects_.make(Region::Static, facts, kLeastAlignment).start;
  return library_[id];
}

void CheckedMemory::putAddress(uint64_t at, uint64_t address) {
  RawObject& object = *objects_.at(at);
  std::memcpy(&object.contents.bytes[static_cast<size_t>(at - object.start)], &address, sizeof address);
}

// A home is lost in memory and in an integer. So a pointer is given one only where it is surely its object's own, or
// one that comes back from afar would be taken for a stray.
Pointer CheckedMemory::movedFar(Pointer from, uint64_t address) {
  ObjectNumber home = from.home;
  if (!from.hasStrayed()) {
    const RawObject* object = objects_.at(from.address);
    const bool isOwn = object != nullptr && object->isLive() && !object->hasImpostor && object->holds(from.address, 0);
    if (isOwn) home = ObjectTable::numberAt(from.address);
  }
  if (home == ObjectTable::numberAt(address)) return {address};
  if (RawObject* host = objects_.at(address)) host->hasImpostor = true;
  return {address, home};
}

RawObject* CheckedMemory::startingAt(Pointer pointer, Use use) {
  RawObject* object = liveObjectOf(pointer);
  return object != nullptr && object->start == pointer.address && allows(object->is, use) ? object : nullptr;
}

Violation CheckedMemory::explain(Pointer pointer, uint64_t size, Use use) {
  Violation violation = {.use = use, .address = pointer.address, .size = size};
  const ObjectNumber number = pointer.hasStrayed() ? pointer.home : ObjectTable::numberAt(pointer.address);
  if (const RawObject* object = objects_.find(number)) {
    violation.is = faultOf(*object, use);
    violation.object = static_cast<const ObjectFacts&>(*object);
    violation.offset = static_cast<int64_t>(pointer.address - object->start);
  } else if (objects_.hasPassed(number) && ObjectTable::regionOf(number) != Region::Static) {
    violation.is = Violation::Is::Forgotten;
  } else {
    violation.is = pointer.address + kReachOfNull < 2 * kReachOfNull ? Violation::Is::Null : Violation::Is::Wild;
  }
  return violation;
}

RawObject* CheckedMemory::allocate(uint64_t size, uint64_t alignment, ObjectFacts::Event when) {
  if (chargeFor(size) > limits::kMallocBytes - charged_) return nullptr;
  charged_ += chargeFor(size);
  const ObjectFacts facts = {.is = ObjectFacts::Is::Block, .size = static_cast<uint32_t>(size), .made = when};
  RawObject& block = objects_.make(Region::Heap, facts, alignment);
  block.contents.unset.resize(0, facts.size, when.statement);
  return &block;
}

void CheckedMemory::free(RawObject& block, ObjectFacts::Event when) {
  charged_ -= chargeFor(block.size);
  objects_.end(block, ObjectFacts::Life::Freed, when);
}

// The contents are handed on rather than copied, so growing a block a little at a time takes linear time.
RawObject* CheckedMemory::resize(RawObject& block, uint64_t size, ObjectFacts::Event when) {
  if (chargeFor(size) > limits::kMallocBytes - (charged_ - chargeFor(block.size))) return nullptr;
  Contents contents = std::exchange(block.contents, {});
  contents.unset.resize(block.size, static_cast<size_t>(size), when.statement);
  contents.bytes.resize(static_cast<size_t>(size));
  if (size < contents.bytes.capacity() / 4) contents = Contents(contents);
  free(block, when);

  charged_ += chargeFor(size);
  RawObject& successor = objects_.make(Region::Heap, {.is = ObjectFacts::Is::Block, .made = when}, kLeastAlignment);
  successor.size = static_cast<uint32_t>(size);
  successor.contents = std::move(contents);
  return &successor;
}

}  // namespace spillway::interp
