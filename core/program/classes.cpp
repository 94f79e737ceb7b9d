#include "core/program/classes.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/meta/object_layout.h"

namespace spillway::program {

const Field& Class::fieldAt(uint32_t offset) const {
  return *std::find_if(fields.begin(), fields.end(), [&](const Field& field) { return field.offset == offset; });
}

void Class::layOut() {
  uint32_t end = kFieldsOffset;
  for (uint32_t fieldSize = kWordSize; fieldSize > 0; fieldSize /= 2) {
    for (Field& field : fields) {
      if (sizeOf(field.type) == fieldSize) field.offset = std::exchange(end, end + fieldSize);
    }
  }
  size = roundUp(end, kWordSize);
}

std::string declarationOf(const Class& declared, const Classes& classes) {
  std::vector<std::string> fields;
  for (const Field& field : declared.fields)
    fields.push_back(fmt::format(" {}: {}", field.name, nameOf(field.type, classes)));
  return fmt::format("class {} {{{} }}", declared.name, fmt::join(fields, ","));
}

}  // namespace spillway::program
