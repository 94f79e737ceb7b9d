#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/enum_table.h"
#include "core/base/id.h"
#include "core/meta/ids.h"
#include "core/meta/kind.h"

namespace spillway {

/// The language's types. Each that is named here has a row below. Classes and arrays need none: they are all like
/// Object, and an array is its innermost element and a count of `[]`.
///
///     | 23  array depth  18 | 17  a type named here, or kFirstClass + a class's number  0 |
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
  Ptr,  // an address, which the collector never sees
  Object = (1U << 18) - 1,  // a reference of any class, which no variable can be: a lone `null`, or a lock's owner
};
// clang-format on

/// Every question about a type names the categories of which it holds, so a new one is none of those things.
enum class Category : uint8_t { Nothing, Integer, Float, Vector, Mask, Pointer, Reference };

struct TypeInfo {
  std::string_view name;
  Category category = Category::Nothing;
  Kind kind = Kind::Qword;  // that holds it
  Type lane = Type::None;   // of a vector
  uint8_t size = sizeOf(kind);
};

constexpr TypeInfo rowOfType(Type type) {
  using enum Type;
  // clang-format off
  switch (type) {
    case I8: return {"i8", Category::Integer, Kind::Byte};
    case I16: return {"i16", Category::Integer, Kind::Word};
    case I32: return {"i32", Category::Integer, Kind::Dword};
    case I64: return {"i64", Category::Integer, Kind::Qword};
    case F32: return {"f32", Category::Float, Kind::Single};
    case F64: return {"f64", Category::Float, Kind::Double};
    case I8x4: return {"i8x4", Category::Vector, Kind::V32Byte, I8};
    case I16x2: return {"i16x2", Category::Vector, Kind::V32Word, I16};
    case I8x8: return {"i8x8", Category::Vector, Kind::V64Byte, I8};
    case I16x4: return {"i16x4", Category::Vector, Kind::V64Word, I16};
    case I32x2: return {"i32x2", Category::Vector, Kind::V64Dword, I32};
    case I8x16: return {"i8x16", Category::Vector, Kind::V128Byte, I8};
    case I16x8: return {"i16x8", Category::Vector, Kind::V128Word, I16};
    case I32x4: return {"i32x4", Category::Vector, Kind::V128Dword, I32};
    case I64x2: return {"i64x2", Category::Vector, Kind::V128Qword, I64};
    case F32x4: return {"f32x4", Category::Vector, Kind::V128Single, F32};
    case F64x2: return {"f64x2", Category::Vector, Kind::V128Double, F64};
    case I8x32: return {"i8x32", Category::Vector, Kind::V256Byte, I8};
    case I16x16: return {"i16x16", Category::Vector, Kind::V256Word, I16};
    case I32x8: return {"i32x8", Category::Vector, Kind::V256Dword, I32};
    case I64x4: return {"i64x4", Category::Vector, Kind::V256Qword, I64};
    case F32x8: return {"f32x8", Category::Vector, Kind::V256Single, F32};
    case F64x4: return {"f64x4", Category::Vector, Kind::V256Double, F64};
    case I8x64: return {"i8x64", Category::Vector, Kind::V512Byte, I8};
    case I16x32: return {"i16x32", Category::Vector, Kind::V512Word, I16};
    case I32x16: return {"i32x16", Category::Vector, Kind::V512Dword, I32};
    case I64x8: return {"i64x8", Category::Vector, Kind::V512Qword, I64};
    case F32x16: return {"f32x16", Category::Vector, Kind::V512Single, F32};
    case F64x8: return {"f64x8", Category::Vector, Kind::V512Double, F64};
    case M8: return {"m8", Category::Mask, Kind::Mask8};
    case M16: return {"m16", Category::Mask, Kind::Mask16};
    case M32: return {"m32", Category::Mask, Kind::Mask32};
    case M64: return {"m64", Category::Mask, Kind::Mask64};
    case None: return {"nothing", Category::Nothing};
    case Ptr: return {"ptr", Category::Pointer, Kind::Qword};
    case Object: return {"a reference", Category::Reference, Kind::Qword};
  }
  // clang-format on
  return {};
}

constexpr size_t kBuiltInTypeCount = countRows(rowOfType);
inline constexpr auto kTypeRows = tabulate<kBuiltInTypeCount>(rowOfType);

inline constexpr TypeInfo kReferenceRow = rowOfType(Type::Object);

constexpr unsigned kTypeBits = 24;
constexpr uint32_t kOneDimension = 1U << 18;
constexpr uint32_t kFirstClass = 35;
static_assert(kBuiltInTypeCount <= kFirstClass,
              "`new` writes a type's number into its object, so moving the classes changes code and stored snapshots");

constexpr const TypeInfo& infoOf(Type type) {
  return static_cast<size_t>(type) < kBuiltInTypeCount ? kTypeRows[static_cast<size_t>(type)] : kReferenceRow;
}

constexpr bool isInteger(Type type) { return infoOf(type).category == Category::Integer; }
constexpr bool isFloat(Type type) { return infoOf(type).category == Category::Float; }
constexpr bool isVector(Type type) { return infoOf(type).category == Category::Vector; }
constexpr bool isMask(Type type) { return infoOf(type).category == Category::Mask; }
constexpr bool isPointer(Type type) { return infoOf(type).category == Category::Pointer; }
/// Whether the collector has to know of such a value.
constexpr bool isReference(Type type) { return infoOf(type).category == Category::Reference; }

constexpr bool isScalar(Type type) { return isInteger(type) || isFloat(type); }
constexpr bool isVectorOrMask(Type type) { return isVector(type) || isMask(type); }
/// Whether a value is nothing but its bits.
constexpr bool isNumeric(Type type) { return isScalar(type) || isVectorOrMask(type); }
/// Whether raw memory can hold such a value.
constexpr bool isRaw(Type type) { return isNumeric(type) || isPointer(type); }
/// Whether a slot's element can be of this type. So can an array's and a field, which may also be references.
constexpr bool isScalarOrPointer(Type type) { return isScalar(type) || isPointer(type); }

constexpr uint32_t dimensionsOf(Type type) { return static_cast<uint32_t>(type) / kOneDimension; }
constexpr bool isArray(Type type) { return dimensionsOf(type) > 0; }
constexpr bool isClass(Type type) { return static_cast<uint32_t>(type) >= kFirstClass && type < Type::Object; }
constexpr Type arrayOf(Type element) { return Type{static_cast<uint32_t>(element) + kOneDimension}; }
constexpr Type elementOf(Type array) { return Type{static_cast<uint32_t>(array) - kOneDimension}; }
constexpr bool isArrayOfScalars(Type type) { return isArray(type) && isScalar(elementOf(type)); }
constexpr Type innermostOf(Type type) { return Type{static_cast<uint32_t>(type) % kOneDimension}; }
constexpr Type typeOf(ClassId id) { return Type{kFirstClass + indexOf(id)}; }
/// With another class innermost.
constexpr Type withClass(Type type, ClassId id) {
  return Type{static_cast<uint32_t>(typeOf(id)) + dimensionsOf(type) * kOneDimension};
}
constexpr ClassId classIdOf(Type type) { return ClassId{static_cast<uint32_t>(type) - kFirstClass}; }

/// Only a program knows what its classes are called: see program::Program::nameOf.
constexpr std::string_view nameOf(Type type) { return infoOf(type).name; }

constexpr Kind kindOf(Type type) { return infoOf(type).kind; }
constexpr uint8_t sizeOf(Type type) { return infoOf(type).size; }
constexpr unsigned widthOf(Type type) { return 8U * sizeOf(type); }

/// The built-in types that a predicate picks.
template <bool (*Holds)(Type)>
inline constexpr auto kTypesThat = membersWhere<Type, kBuiltInTypeCount, Holds>();
template <bool (*Holds)(Type)>
inline constexpr auto kNamesOfTypesThat = namesOf(kTypesThat<Holds>);

/// The one numeric type that a kind holds.
constexpr Type numericTypeOf(Kind kind) {
  for (const Type type : kTypesThat<isNumeric>) {
    if (kindOf(type) == kind) return type;
  }
  return Type::None;
}

/// Type::None if no integer has that many bytes.
constexpr Type integerOfSize(size_t size) {
  for (const Type type : kTypesThat<isInteger>) {
    if (sizeOf(type) == size) return type;
  }
  return Type::None;
}

/// The integer type that has room for exactly the bits of a value of up to eight bytes.
constexpr Type integerOfSameSize(Type type) { return integerOfSize(sizeOf(type)); }

}  // namespace spillway
