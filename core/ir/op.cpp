#include "core/ir/op.h"

#include <array>

#include "core/base/check.h"
#include "core/base/utf8.h"
#include "core/base/words.h"

namespace spillway {
namespace {

/// A word of up to eight letters as one number, in lower case; 0 for a longer one, which no operation has as its name.
constexpr uint64_t packed(std::string_view word) {
  if (word.size() > 8) return 0;
  uint64_t bits = 0;
  for (const char letter : word) bits = bits << 8 | static_cast<uint8_t>(asciiLower(letter));
  return bits;
}

/// The operations by their packed names, by open addressing. Nearly every line of a text looks one up.
class NameIndex {
 public:
  constexpr NameIndex() {
    for (const Op op : kOpsThat<hasName>) entries_[placeOf(packed(nameOf(op)))] = {packed(nameOf(op)), op};
  }

  std::optional<Op> find(uint64_t name) const {
    const Entry& entry = entries_[placeOf(name)];
    return entry.name == 0 ? std::nullopt : std::optional(entry.op);
  }

 private:
  struct Entry {
    uint64_t name = 0;
    Op op{};
  };

  constexpr uint8_t placeOf(uint64_t name) const {
    constexpr uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
    auto place = static_cast<uint8_t>(name * kGoldenRatio >> 56);
    while (entries_[place].name != 0 && entries_[place].name != name) ++place;
    return place;
  }

  std::array<Entry, 256> entries_{};
};

}  // namespace

std::optional<Op> opNamed(std::string_view word) {
  static constexpr NameIndex kByName;
  return kByName.find(packed(word));
}

bool worksOn(Op op, Type type) {
  if (isMask(type)) return hasAnyOf(op, trait::kMasks);
  if (isVector(type)) return hasAnyOf(op, isFloat(laneTypeOf(type)) ? trait::kFloatLanes : trait::kIntLanes);
  if (isPointer(type) && isComparison(op)) return true;
  return contains(infoOf(op).domain, type);
}

bool converts(Op conversion, Type from, Type to) {
  if (isPointer(from) || isPointer(to)) return conversion == Op::Bitcast && (from == Type::I64 || to == Type::I64);
  if (!contains(infoOf(conversion).domain, from)) return false;
  switch (conversion) {
    case Op::Sext:
    case Op::Zext:
      return isInteger(to) && sizeOf(to) > sizeOf(from);
    case Op::Narrow:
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

}  // namespace spillway
