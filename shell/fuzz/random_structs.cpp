#include "shell/fuzz/random_structs.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/bits.h"

namespace spillway::fuzz {
namespace {

Aggregate fieldOfType(Type type) { return {std::string(nameOf(type)), sizeOf(type), sizeOf(type), {{0, type}}}; }

Aggregate repeatedField(const Aggregate& element, uint32_t count) {
  Aggregate array = {fmt::format("{}[{}]", element.name, count), count * element.size, element.alignment, {}};
  for (uint32_t i = 0; i < count; ++i) {
    for (const Aggregate::Part& part : element.parts)
      array.parts.push_back({i * element.size + part.offset, part.type});
  }
  return array;
}

Aggregate randomField(Random& random, const std::vector<RandomStruct>& earlier) {
  if (!earlier.empty() && random.oneIn(8)) return random.pick(earlier).layout;
  if (random.oneIn(12)) return fieldOfType(random.pick(std::array{Type::I32x4, Type::F64x2, Type::I16x4}));
  const Aggregate scalar = fieldOfType(random.pick(kTypesThat<isScalar>));
  return random.oneIn(5) ? repeatedField(scalar, random.between(1, 5)) : scalar;
}

RandomStruct randomStruct(Random& random, const std::vector<RandomStruct>& earlier) {
  const bool isUnion = random.oneIn(8);
  Aggregate layout = {.name = fmt::format("Shape{}", earlier.size())};
  std::vector<std::string> fields;
  for (uint32_t left = random.between(1, random.oneIn(4) ? 7 : 3); left > 0; --left) {
    const Aggregate field = randomField(random, earlier);
    const uint32_t offset = isUnion ? 0 : roundUp(layout.size, field.alignment);
    fields.push_back(fmt::format("m{}: {}{}", fields.size(), field.name, isUnion ? " @0" : ""));
    for (const Aggregate::Part& part : field.parts) layout.parts.push_back({offset + part.offset, part.type});
    layout.size = std::max(layout.size, offset + field.size);
    layout.alignment = std::max(layout.alignment, field.alignment);
  }
  const bool isRaised = random.oneIn(10);
  if (isRaised) layout.alignment = std::max(layout.alignment, random.oneIn(2) ? 16U : 32U);
  layout.size = roundUp(layout.size, layout.alignment);
  const std::string alignment = isRaised ? fmt::format(" align {}", layout.alignment) : "";
  return {layout, fmt::format("struct {} {{ {} }}{}\n", layout.name, fmt::join(fields, ", "), alignment)};
}

}  // namespace

std::vector<RandomStruct> randomStructs(Random& random, uint32_t mostBytes) {
  constexpr size_t kCount = 3;
  std::vector<RandomStruct> structs;
  while (structs.size() < kCount) {
    RandomStruct next = randomStruct(random, structs);
    if (next.layout.size <= mostBytes) structs.push_back(std::move(next));
  }
  return structs;
}

}  // namespace spillway::fuzz
