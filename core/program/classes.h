#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/id.h"
#include "core/meta/type.h"

namespace spillway::program {

struct Field {
  std::string_view name;
  Type type = Type::None;
  uint32_t offset = 0;
};

struct Class {
  std::string_view name;
  Span span;             // of the name
  bool isWhole = false;  // its declaration has been read without an error
  uint32_t size = 0;
  std::vector<Field> fields;  // as they are declared
  std::unordered_map<std::string_view, uint32_t> fieldNumbers;

  const Field* fieldNamed(std::string_view fieldName) const;
  const Field& fieldAt(uint32_t offset) const;

  /// Gives the fields their offsets: the largest first, as HotSpot does, which leaves no gaps.
  void layOut();
};

using Classes = IdMap<ClassId, Class>;

/// The type as it is written: `i32`, `Node[][]`.
std::string nameOf(Type type, const Classes& classes);

/// The declaration, on one line.
std::string declarationOf(const Class& declared, const Classes& classes);

}  // namespace spillway::program
