#include <algorithm>
#include <cstring>

#include "core/base/check.h"
#include "core/interp/interpreter.h"
#include "core/runtime/objects.h"

namespace spillway::interp {

using program::Statement;

std::optional<std::span<uint8_t>> Interpreter::addArray(VariableId variable) {
  const program::Variable& array = function().variables[variable];
  const uint64_t bytes = uint64_t{array.length} * sizeOf(array.type);
  spent_ += bytes / kBytesPerStep;
  if (valueOf(variable) == 0) {
    if (!reserveStack(bytes)) return std::nullopt;
    valueOf(variable) = arrays_.size() + 1;
    arrays_.resize(arrays_.size() + bytes);
  }
  return std::span(arrays_).subspan(static_cast<size_t>(valueOf(variable) - 1), static_cast<size_t>(bytes));
}

void Interpreter::makeArray(VariableId array) {
  if (const auto elements = addArray(array)) std::fill(elements->begin(), elements->end(), 0);
}

void Interpreter::accessStackArray(const Statement& statement, Operands operands) {
  const program::Variable& array = function().variables[operands[0].variable];
  if (isOnGuestStack(array)) return accessGuestSlot(statement, operands);
  if (statement.op == Op::Len) {
    valueOf(statement.result.variable) = array.length;
    return;
  }
  const uint64_t index = read(operands[1]);
  const Type type = typeMovedBy(statement, operands);
  if (index + laneCountOf(type) > array.length) return trap(Trap::Bounds);
  uint8_t* element = arrays_.data() + (valueOf(operands[0].variable) - 1) + index * sizeOf(array.type);
  WideBits bits{};
  if (statement.op == Op::Store) {
    bits = readWhole(operands[2]);
    std::memcpy(element, bits.data(), sizeOf(type));
  } else {
    std::memcpy(bits.data(), element, sizeOf(type));
    setLocal(statement.result.variable, bits);
  }
}

Type Interpreter::typeMovedBy(const Statement& access, Operands operands) const {
  return access.op == Op::Store ? operands[2].type : function().typeOf(access.result);
}

void Interpreter::accessObject(const Statement& statement, Operands operands) {
  guest::Memory& memory = world_->memory;
  const uint64_t object = read(operands[0]);
  if (object == 0) return trap(Trap::Null);
  switch (statement.op) {
    case Op::Get:
      valueOf(statement.result.variable) = memory.bits(object + operands[1].bits, sizeOf(operands[1].type));
      return;
    case Op::Set:
      return memory.setBits(object + operands[1].bits, sizeOf(operands[1].type), read(operands[2]));
    case Op::Len:
      valueOf(statement.result.variable) = lengthAt(object, memory);
      return;
    case Op::Lock:
      enterMonitor(object, memory);
      return addLock(object);
    case Op::Locked:
      valueOf(statement.result.variable) = static_cast<uint32_t>(holdsOn(object, memory));
      return;
    case Op::Throw:
      return raise(object);
    case Op::Load:
    case Op::Store:
      return accessElement(statement, operands, object);
    default:
      internalFault("not an access to an object");
  }
}

void Interpreter::accessElement(const Statement& statement, Operands operands, uint64_t array) {
  guest::Memory& memory = world_->memory;
  const uint64_t index = read(operands[1]);
  const Type type = typeMovedBy(statement, operands);
  if (index + laneCountOf(type) > lengthAt(array, memory)) return trap(Trap::Bounds);
  const uint64_t element = array + offsetOfElement(operands[0].type, index);
  WideBits bits{};
  if (statement.op == Op::Store) {
    bits = readWhole(operands[2]);
    memory.write(element, bytesOf(bits, type));
  } else {
    memory.read(element, bytesOf(bits, type));
    setLocal(statement.result.variable, bits);
  }
}

void Interpreter::allocate(const Statement& statement, Operands operands) {
  const uint64_t length = operands.size() > 1 ? read(operands[1]) : 0;
  if (length > INT32_MAX) return trap(Trap::NegativeLength);
  Heap& heap = world_->heap;
  const uint64_t collections = heap.collections();
  const std::optional<uint64_t> object =
      heap.allocate(operands[0].type, static_cast<uint32_t>(length), world_->memory, world_->roots);
  if (!object) return end(heap.refusal());
  spent_ += (Heap::tlabTop(world_->memory) - (heap.collections() == collections ? *object : heap.start())) / kWordSize;
  valueOf(statement.result.variable) = *object;
}

void Interpreter::collect() {
  Heap& heap = world_->heap;
  heap.collect(world_->memory, world_->roots);
  spent_ += (Heap::tlabTop(world_->memory) - heap.start()) / kWordSize;
  if (heap.isBroken()) end(heap.refusal());
}

void Interpreter::unlock() {
  exitMonitor(locks_.back(), world_->memory);
  locks_.pop_back();
}

}  // namespace spillway::interp
