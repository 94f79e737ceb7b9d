#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/name_table.h"
#include "core/meta/prototype.h"

namespace spillway::sir {

enum class ShapeId : uint32_t {};

/// What some bytes of raw memory hold, laid out as C does it: a value, an array or a struct.
struct Shape {
  struct Member {
    std::string_view name;  // none in `{i32, ptr}`
    ShapeId shape{};
    uint32_t offset = 0;
  };

  uint64_t size = 0;
  uint32_t alignment = 1;
  uint32_t depth = 0;

  Type value = Type::None;         // if one variable can hold it. A vector is also an array of its lanes
  ShapeId element = kNo<ShapeId>;  // of an array
  uint32_t length = 0;

  // Of a struct.
  std::string_view name;
  AggregateId aggregate = kNo<AggregateId>;  // if it has a name
  std::vector<Member> members;
  std::unordered_map<std::string_view, uint32_t> memberNumbers;

  std::vector<Aggregate::Part> parts;  // each once, and none if the whole is large

  bool isArray() const { return element != kNo<ShapeId>; }
  bool isStruct() const { return value == Type::None && !isArray(); }
};

/// All of a text's. A shape is made only of those before it.
class Shapes {
 public:
  const Shape& operator[](ShapeId id) const { return all_[id]; }
  const Shape& operator[](AggregateId id) const { return all_[named_[id]]; }
  const IdMap<ShapeId, Shape>& all() const { return all_; }
  const IdMap<AggregateId, ShapeId>& named() const { return named_; }

  ShapeId of(Type value);
  ShapeId arrayOf(ShapeId element, uint32_t length);
  /// Puts a member into a struct that is not added yet: at `offset`, or else after all that it has.
  void addMember(Shape& record, std::string_view name, ShapeId member, std::optional<uint32_t> offset) const;
  /// Pads it to its alignment. A name must be new.
  ShapeId addStruct(Shape record);

  /// kNo if there is none.
  ShapeId structNamed(std::string_view name) const { return byName_.find(name); }
  /// The field that `Line.from.x` names, with its offset in the outermost struct.
  std::optional<Shape::Member> fieldNamed(std::string_view path) const;

  /// As the text writes it.
  std::string nameOf(ShapeId id) const;

 private:
  IdMap<ShapeId, Shape> all_;
  IdMap<AggregateId, ShapeId> named_;
  NameTable<ShapeId> byName_;
  std::unordered_map<Type, ShapeId> values_;
};

}  // namespace spillway::sir
