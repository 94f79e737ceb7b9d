#include "core/opt/place.h"

#include "core/base/check.h"

namespace spillway::opt {

std::optional<Place> placeOf(ssa::ValueId access, const ssa::Function& function, const program::Program& program) {
  const ssa::Instruction& instruction = function.values[access];
  const auto objectType = [&] { return function.typeOf(function.operand(access, 0)); };
  if (usesRawMemory(instruction.op)) return std::nullopt;
  switch (instruction.op) {
    case Op::Get:
    case Op::Set:
      return Place::ofField(program.classOf(objectType()).fieldAt(instruction.detail));
    case Op::LoadElement:
    case Op::StoreElement:
      return Place::ofElements(objectType());
    case Op::Slot:
      return isPointer(instruction.type) ? std::nullopt : std::optional(Place::inFrame(instruction.frameVariable()));
    case Op::Load:
    case Op::Store:
    case Op::LoadLocal:
    case Op::StoreLocal:
      return Place::inFrame(instruction.frameVariable());
    case Op::Lock:
    case Op::Unlock:
    case Op::Locked:
      return Place::ofMarkWords();
    case Op::Len:
    case Op::Release:
      return std::nullopt;
    default:
      require(!isLoad(instruction.op) && !writesMemory(instruction.op), "an access to memory has no place");
      return std::nullopt;
  }
}

// A call that returns has released the locks that it took, so the mark words are as they were.
std::optional<Place> heapPlaceWrittenBy(const program::Statement& statement, const program::Function& function,
                                        const program::Program& program) {
  if (!isStore(statement.op) || usesRawMemory(statement.op)) return std::nullopt;
  const std::span<const program::Operand> operands = function.operandsOf(statement);
  if (statement.op == Op::Set)
    return Place::ofField(program.classOf(operands[0].type).fieldAt(static_cast<uint32_t>(operands[1].bits)));
  require(statement.op == Op::Store, "a store has no place");
  return function.isStackArray(operands[0]) ? std::nullopt : std::optional(Place::ofElements(operands[0].type));
}

}  // namespace spillway::opt
