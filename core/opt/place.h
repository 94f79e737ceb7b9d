#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::opt {

/// A part of memory, by name. Two accesses can reach the same bytes only if they have the same place.
struct Place {
  enum class Is : uint8_t { Field, Elements, FrameVariable, MarkWords };

  Is is = Is::MarkWords;
  Type type = Type::None;  // the class that declares a field, or an array's type
  uint32_t number = 0;     // a field's offset, or a variable's id

  /// In every object that has it, whatever type an access knows its object by.
  static Place ofField(const program::Field& field) { return {Is::Field, typeOf(field.declarer), field.offset}; }
  /// In every array of that type. No array can be reached as one of another type.
  static Place ofElements(Type array) { return {Is::Elements, array}; }
  /// A stack array or, with locals=stack, a variable.
  static Place inFrame(VariableId variable) { return {Is::FrameVariable, Type::None, indexOf(variable)}; }
  /// Where every object counts its locks.
  static Place ofMarkWords() { return {Is::MarkWords}; }

  auto operator<=>(const Place&) const = default;
};

/// What an instruction itself reads or writes. An array's length never changes, so it needs no place. Nor has
/// raw memory any: no object is part of it, and Aliases tells its accesses apart.
std::optional<Place> placeOf(ssa::ValueId access, const ssa::Function& function, const program::Program& program);

/// What a statement itself writes that its function's caller could read.
std::optional<Place> heapPlaceWrittenBy(const program::Statement& statement, const program::Function& function,
                                        const program::Program& program);

}  // namespace spillway::opt
