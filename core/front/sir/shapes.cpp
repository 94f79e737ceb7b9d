#include "core/front/sir/shapes.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/meta/lanes.h"

namespace spillway::sir {
namespace {

void addParts(Shape& whole, const Shape& part, uint64_t offset) {
  if (offset + part.size > Aggregate::kLargestWithParts) return;
  for (const Aggregate::Part& inner : part.parts) {
    const Aggregate::Part moved = {static_cast<uint32_t>(offset + inner.offset), inner.type};
    const auto isSame = [&](const Aggregate::Part& other) {
      return other.offset == moved.offset && other.type == moved.type;
    };
    if (std::none_of(whole.parts.begin(), whole.parts.end(), isSame)) whole.parts.push_back(moved);
  }
}

}  // namespace

ShapeId Shapes::of(Type value) {
  if (const auto known = values_.find(value); known != values_.end()) return known->second;
  Shape shape = {.size = sizeOf(value), .alignment = sizeOf(value), .value = value, .parts = {{0, value}}};
  if (isVector(value)) {
    shape.element = of(laneTypeOf(value));
    shape.length = laneCountOf(value);
  }
  return values_[value] = all_.add(std::move(shape));
}

ShapeId Shapes::arrayOf(ShapeId element, uint32_t length) {
  const Shape& each = all_[element];
  Shape array = {.size = each.size * length,
                 .alignment = each.alignment,
                 .depth = each.depth + 1,
                 .element = element,
                 .length = length};
  if (array.size <= Aggregate::kLargestWithParts) {
    for (uint64_t offset = 0; offset < array.size; offset += each.size) addParts(array, each, offset);
  }
  return all_.add(std::move(array));
}

void Shapes::addMember(Shape& record, std::string_view name, ShapeId member, std::optional<uint32_t> offset) const {
  const Shape& shape = all_[member];
  const uint64_t start = offset ? *offset : roundUp<uint64_t>(record.size, shape.alignment);
  if (!name.empty()) record.memberNumbers.emplace(name, static_cast<uint32_t>(record.members.size()));
  record.members.push_back({name, member, static_cast<uint32_t>(start)});
  record.size = std::max(record.size, start + shape.size);
  record.alignment = std::max(record.alignment, shape.alignment);
  record.depth = std::max(record.depth, shape.depth + 1);
  addParts(record, shape, start);
}

ShapeId Shapes::addStruct(Shape record) {
  const auto id = idAt<ShapeId>(all_.size());
  record.size = roundUp<uint64_t>(record.size, record.alignment);
  if (record.size > Aggregate::kLargestWithParts) record.parts.clear();
  if (!record.name.empty()) {
    record.aggregate = named_.add(id);
    byName_.findOrAdd(record.name, [&] { return id; });
  }
  return all_.add(std::move(record));
}

std::optional<Shape::Member> Shapes::fieldNamed(std::string_view path) const {
  const auto takeName = [&] {
    const std::string_view name = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    return name;
  };
  Shape::Member field = {.shape = structNamed(takeName())};
  if (field.shape == kNo<ShapeId> || path.empty()) return std::nullopt;
  while (!path.empty()) {
    const Shape& holder = all_[field.shape];
    const auto number = holder.memberNumbers.find(takeName());
    if (number == holder.memberNumbers.end()) return std::nullopt;
    const Shape::Member& inner = holder.members[number->second];
    field = {inner.name, inner.shape, field.offset + inner.offset};
  }
  return field;
}

std::string Shapes::nameOf(ShapeId id) const {
  std::string lengths;
  for (; all_[id].isArray() && all_[id].value == Type::None; id = all_[id].element)
    lengths += fmt::format("[{}]", all_[id].length);
  const Shape& innermost = all_[id];
  if (!innermost.isStruct()) return std::string(spillway::nameOf(innermost.value)) + lengths;
  return std::string(innermost.name.empty() ? "{...}" : innermost.name) + lengths;
}

}  // namespace spillway::sir
