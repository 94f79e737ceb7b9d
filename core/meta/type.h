#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/id.h"
#include "core/meta/ids.h"
#include "core/meta/kind.h"

namespace spillway {

/// The language's types. Each of the first 33 is held in the Kind of the same number. The references follow, and need
/// no table: a type is its innermost element and a count of `[]`.
///
///     | 23  array depth  18 | 17  a type named here, or Object + 1 + a class's number  0 |
// clang-format off
enum class Type : uint32_t {
  I8, I16, I32, I64, F32, F64,
  I8x4, I16x2,
  I8x8, I16x4, I32x2,
  I8x16, I16x8, I32x4, I64x2, F32x4, F64x2,
  I8x32, I16x16, I32x8, I64x4, F32x8, F64x4,
  I8x64, I16x32, I32x16, I64x8, F32x16, F64x8,
  M8, M16, M32, M64,
  None,  // no value; in a function that is still being checked, a type that is not known
  Object,  // a reference of any class, which no variable can be: a lone `null`, or whatever a lock is held on
};

constexpr std::array<std::string_view, kKindCount> kTypeNames = {
  "i8", "i16", "i32", "i64", "f32", "f64",
  "i8x4", "i16x2",
  "i8x8", "i16x4", "i32x2",
  "i8x16", "i16x8", "i32x4", "i64x2", "f32x4", "f64x2",
  "i8x32", "i16x16", "i32x8", "i64x4", "f32x8", "f64x4",
  "i8x64", "i16x32", "i32x16", "i64x8", "f32x16", "f64x8",
  "m8", "m16", "m32", "m64",
};
// clang-format on

constexpr size_t kScalarTypeCount = 6;

constexpr unsigned kTypeBits = 24;
constexpr uint32_t kOneDimension = 1U << 18;

constexpr bool isReference(Type type) { return type > Type::None; }
constexpr uint32_t dimensionsOf(Type type) { return static_cast<uint32_t>(type) / kOneDimension; }
constexpr bool isArray(Type type) { return dimensionsOf(type) > 0; }
constexpr bool isClass(Type type) { return type > Type::Object && !isArray(type); }
constexpr Type arrayOf(Type element) { return Type{static_cast<uint32_t>(element) + kOneDimension}; }
constexpr Type elementOf(Type array) { return Type{static_cast<uint32_t>(array) - kOneDimension}; }
constexpr Type innermostOf(Type type) { return Type{static_cast<uint32_t>(type) % kOneDimension}; }
constexpr Type typeOf(ClassId id) { return Type{static_cast<uint32_t>(Type::Object) + 1 + indexOf(id)}; }
constexpr ClassId classIdOf(Type type) {
  return ClassId{static_cast<uint32_t>(type) - static_cast<uint32_t>(Type::Object) - 1};
}

/// Only a program knows what its classes are called: see program::Program::nameOf.
constexpr std::string_view nameOf(Type type) {
  if (isReference(type)) return "a reference";
  return type == Type::None ? "nothing" : kTypeNames[static_cast<size_t>(type)];
}

constexpr Kind kindOf(Type type) { return isReference(type) ? Kind::Qword : static_cast<Kind>(type); }
constexpr uint8_t sizeOf(Type type) { return sizeOf(kindOf(type)); }
constexpr unsigned widthOf(Type type) { return 8U * sizeOf(type); }

constexpr bool isInteger(Type type) { return type <= Type::I64; }
constexpr bool isFloat(Type type) { return type == Type::F32 || type == Type::F64; }
constexpr bool isScalar(Type type) { return type <= Type::F64; }

/// The integer type that has room for exactly the bits of a value of up to eight bytes.
constexpr Type integerOfSameSize(Type type) { return static_cast<Type>(std::countr_zero(sizeOf(type))); }

}  // namespace spillway
