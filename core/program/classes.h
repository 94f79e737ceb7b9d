#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/id.h"
#include "core/meta/type.h"

namespace spillway::program {

struct Field {
  std::string name;
  Type type = Type::None;
  uint32_t offset = 0;
  ClassId declarer{};
};

struct Class {
  std::string name;
  uint32_t size = 0;
  std::vector<Field> fields;       // as they are declared
  std::vector<uint32_t> byOffset;  // their numbers, as they lie in an object

  const Field& fieldAt(uint32_t offset) const;

  /// Gives the fields their offsets: the largest first, as HotSpot does, which leaves no gaps.
  void layOut();
};

using Classes = IdMap<ClassId, Class>;

/// The type as the IR writes it: `i32`, `Node[][]`. The classes need only have names.
template <class Named>
std::string nameOf(Type type, const IdMap<ClassId, Named>& classes) {
  const Type innermost = innermostOf(type);
  std::string name(isClass(innermost) ? std::string_view(classes[classIdOf(innermost)].name) : nameOf(innermost));
  for (uint32_t i = 0; i < dimensionsOf(type); ++i) name += "[]";
  return name;
}

/// The declaration, on one line.
std::string declarationOf(const Class& declared, const Classes& classes);

}  // namespace spillway::program
