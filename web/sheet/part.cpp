#include "web/sheet/part.h"

namespace spillway::web {

Part::Part(Is kind) : is(kind) {}
Part::Part(Part&& other) noexcept = default;
Part::~Part() = default;

const Part* Part::find(std::string_view id) const {
  if (command.id == id) return this;
  for (const Part& part : parts) {
    if (const Part* found = part.find(id)) return found;
  }
  return nullptr;
}

}  // namespace spillway::web
