#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/meta/type.h"

namespace spillway::bril {

/// One of Bril's types: a primitive one, and four more for each `ptr` around it.
enum class ValueType : uint8_t { Int, Bool, Float, Char };

constexpr std::array<std::string_view, 4> kPrimitiveNames = {"int", "bool", "float", "char"};
constexpr unsigned kPrimitiveCount = kPrimitiveNames.size();
constexpr unsigned kTypeCount = 64;
constexpr unsigned kDeepestPointer = kTypeCount / kPrimitiveCount - 1;

constexpr unsigned numberOf(ValueType type) { return static_cast<unsigned>(type); }
constexpr bool isPointer(ValueType type) { return numberOf(type) >= kPrimitiveCount; }
constexpr ValueType pointerTo(ValueType type) { return static_cast<ValueType>(numberOf(type) + kPrimitiveCount); }
constexpr ValueType pointeeOf(ValueType type) { return static_cast<ValueType>(numberOf(type) - kPrimitiveCount); }

/// What holds such a value, in a register and in a cell. A bool is what a comparison gives.
constexpr Type machineTypeOf(ValueType type) {
  constexpr std::array kOfPrimitives = {Type::I64, Type::I32, Type::F64, Type::I32};
  return isPointer(type) ? Type::Ptr : kOfPrimitives[numberOf(type)];
}

/// The types that a variable may have somewhere. In a well-formed program that is one, but brili allows more.
class TypeSet {
 public:
  struct Iterator {
    uint64_t rest;
    ValueType operator*() const { return static_cast<ValueType>(std::countr_zero(rest)); }
    void operator++() { rest &= rest - 1; }
    bool operator==(const Iterator&) const = default;
  };

  constexpr TypeSet() = default;
  constexpr TypeSet(ValueType type) : bits_(uint64_t{1} << numberOf(type)) {}
  static constexpr TypeSet all() { return TypeSet(UINT64_MAX); }
  static constexpr TypeSet pointers() { return TypeSet(UINT64_MAX << kPrimitiveCount); }

  Iterator begin() const { return {bits_}; }
  static Iterator end() { return {0}; }

  bool empty() const { return bits_ == 0; }
  size_t size() const { return std::popcount(bits_); }
  bool hasSeveral() const { return size() > 1; }
  bool has(ValueType type) const { return !(*this & type).empty(); }
  /// It must not be empty.
  ValueType first() const { return *begin(); }
  /// How many of its types come before this one.
  uint32_t placeOf(ValueType type) const { return std::popcount(bits_ & (TypeSet(type).bits_ - 1)); }
  /// What its pointers point at.
  TypeSet pointees() const { return TypeSet(bits_ >> kPrimitiveCount); }

  TypeSet operator&(TypeSet other) const { return TypeSet(bits_ & other.bits_); }
  TypeSet operator|(TypeSet other) const { return TypeSet(bits_ | other.bits_); }
  void operator|=(TypeSet other) { bits_ |= other.bits_; }
  bool operator==(const TypeSet&) const = default;

 private:
  explicit constexpr TypeSet(uint64_t bits) : bits_(bits) {}

  uint64_t bits_ = 0;
};

/// `ptr<int>`
std::string nameOf(ValueType type);
/// "an int", "a bool or a char", "a pointer".
std::string describe(TypeSet types);

}  // namespace spillway::bril
