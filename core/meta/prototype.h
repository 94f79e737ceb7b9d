#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/id.h"
#include "core/meta/type.h"

namespace spillway {

enum class AggregateId : uint32_t {};
enum class PrototypeId : uint32_t {};

/// A struct or a union, as far as a calling convention cares.
struct Aggregate {
  /// Every convention passes a larger one in memory, so its parts are not listed.
  static constexpr uint32_t kLargestWithParts = 64;

  /// A scalar, a ptr or a vector. Those of a union overlap, and those of a packed struct are not aligned.
  struct Part {
    uint32_t offset = 0;
    Type type = Type::None;

    bool operator==(const Part&) const = default;
  };

  std::string name;
  uint32_t size = 0;
  uint32_t alignment = 1;
  std::vector<Part> parts;
};

/// Whether every convention passes the two in the same way.
inline bool travelAlike(const Aggregate& a, const Aggregate& b) {
  return a.size == b.size && a.alignment == b.alignment && a.parts == b.parts;
}

using Aggregates = IdMap<AggregateId, Aggregate>;

/// An argument or a result. In the IR an aggregate is the ptr to its bytes, but it is the bytes that travel.
struct PassedType {
  Type type = Type::None;
  AggregateId aggregate = kNo<AggregateId>;

  bool isAggregate() const { return aggregate != kNo<AggregateId>; }
  bool operator==(const PassedType&) const = default;
};

/// What a call passes, or what a function takes.
struct Prototype {
  std::vector<PassedType> parameters;
  PassedType result;
  bool isVariadic = false;
  std::vector<PassedType> extras;  // what a call passes for the `...`

  /// Whether only values travel, and always the same number.
  bool isPlain() const {
    const auto isAggregate = [](const PassedType& type) { return type.isAggregate(); };
    return !isVariadic && !result.isAggregate() && std::none_of(parameters.begin(), parameters.end(), isAggregate);
  }
  /// What a call gives as a value. An aggregate is written to memory instead.
  Type valueType() const { return result.isAggregate() ? Type::None : result.type; }
  size_t argumentCount() const { return parameters.size() + extras.size(); }
  const PassedType& argument(size_t index) const {
    return index < parameters.size() ? parameters[index] : extras[index - parameters.size()];
  }
  bool operator==(const Prototype&) const = default;
};

/// Whether a type can be passed for a `...`. C widens the others first.
constexpr bool isPromoted(Type type) {
  return type == Type::I32 || type == Type::I64 || type == Type::F64 || isPointer(type);
}

}  // namespace spillway
