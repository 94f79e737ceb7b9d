#include "core/ir/op.h"

#include <array>

#include "core/base/check.h"
#include "core/base/utf8.h"
#include "core/base/words.h"

namespace spillway {
namespace {

/// The operations by their names, by open addressing. Nearly every line of a text looks one up.
class NameIndex {
 public:
  constexpr NameIndex() {
    for (const Op op : kOpsThat<hasName>) {
      uint8_t place = hashOf(nameOf(op));
      while (entries_[place]) ++place;
      entries_[place] = std::optional(op);
    }
  }

  std::optional<Op> find(std::string_view word) const {
    uint8_t place = hashOf(word);
    while (entries_[place] && !equalsIgnoringCase(nameOf(*entries_[place]), word)) ++place;
    return entries_[place];
  }

 private:
  static constexpr uint8_t hashOf(std::string_view word) {
    constexpr uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
    uint64_t bits = 0;
    for (const char letter : word.substr(0, sizeof bits)) bits = bits << 8 | static_cast<uint8_t>(asciiLower(letter));
    return static_cast<uint8_t>(bits * kGoldenRatio >> 56);
  }

  std::array<std::optional<Op>, 256> entries_{};
};

}  // namespace

std::optional<Op> opNamed(std::string_view word) {
  static constexpr NameIndex kByName;
  return kByName.find(word);
}

bool worksOn(Op op, Type type) {
  if (isMask(type)) return hasAnyOf(op, trait::kMasks);
  if (isVector(type)) return hasAnyOf(op, isFloat(laneTypeOf(type)) ? trait::kFloatLanes : trait::kIntLanes);
  if (isPointer(type) && isComparison(op)) return true;
  return contains(infoOf(op).domain, type);
}

bool converts(Op conversion, Type from, Type to) {
  if (isPointer(from) || isPointer(to)) return conversion == Op::Bitcast && (from == Type::I64 || to == Type::I64);
  if (conversion != Op::Bitcast && isVector(from) && isVector(to))
    return laneCountOf(from) == laneCountOf(to) && converts(conversion, laneTypeOf(from), laneTypeOf(to));
  if (!contains(infoOf(conversion).domain, from)) return false;
  switch (conversion) {
    case Op::Sext:
    case Op::Zext:
      return isInteger(to) && sizeOf(to) > sizeOf(from);
    case Op::Narrow:
    case Op::NarrowSat:
    case Op::NarrowUsat:
      return isInteger(to) && sizeOf(to) < sizeOf(from);
    case Op::Itof:
    case Op::Utof:
      return isFloat(to);
    case Op::Ftoi:
    case Op::Ftou:
      return to == Type::I32 || to == Type::I64;
    case Op::Fconv:
      return isFloat(to) && to != from;
    case Op::Bitcast:
      return isNumeric(to) && sizeOf(to) == sizeOf(from);
    default:
      internalFault("not a conversion");
  }
}

Type resultOfVectorOp(Op op, Type vector) {
  if (!isVector(vector)) return Type::None;
  const Type lane = laneTypeOf(vector);
  const unsigned count = laneCountOf(vector);
  switch (op) {
    case Op::Extract:
      return lane;
    case Op::Sum:
      return isInteger(lane) ? lane : Type::None;
    case Op::Signs:
      return count > widthOf(Type::I32) ? Type::I64 : Type::I32;
    case Op::LowHalf:
    case Op::HighHalf:
      return vectorOf(lane, count / 2);
    case Op::Concat:
      return vectorOf(lane, size_t{2} * count);
    default:
      return vector;
  }
}

}  // namespace spillway
