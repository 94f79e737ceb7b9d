#include "core/program/classes.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/meta/object_layout.h"

namespace spillway::program {

const Field& Class::fieldAt(uint32_t offset) const {
  const auto liesBefore = [&](uint32_t number) { return fields[number].offset < offset; };
  return fields[*std::partition_point(byOffset.begin(), byOffset.end(), liesBefore)];
}

void Class::layOut() {
  uint32_t end = kFieldsOffset;
  byOffset.clear();
  for (uint32_t fieldSize = kWordSize; fieldSize > 0; fieldSize /= 2) {
    for (uint32_t number = 0; number < fields.size(); ++number) {
      if (sizeOf(fields[number].type) != fieldSize) continue;
      fields[number].offset = std::exchange(end, end + fieldSize);
      byOffset.push_back(number);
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
