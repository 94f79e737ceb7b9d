#include "core/front/bril/types.h"

namespace spillway::bril {

std::string nameOf(ValueType type) {
  const unsigned depth = numberOf(type) / kPrimitiveCount;
  std::string name;
  for (unsigned i = 0; i < depth; ++i) name += "ptr<";
  name += kPrimitiveNames[numberOf(type) % kPrimitiveCount];
  return name.append(depth, '>');
}

std::string describe(TypeSet types) {
  if (types == TypeSet::pointers()) return "a pointer";
  std::string text;
  for (const ValueType type : types) {
    if (!text.empty()) text += " or ";
    text += (type == ValueType::Int ? "an " : "a ") + nameOf(type);
  }
  return text;
}

}  // namespace spillway::bril
