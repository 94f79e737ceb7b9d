#pragma once

#include "core/object/object.h"
#include "core/vm/image.h"

namespace spillway::object {

/// An object whose functions have their places, and its calls their distances. Its metadata has gone into the image.
struct Linked {
  Functions functions;
  guest::Image image;
};

/// Lays the functions out one after the other, each with its data, and aims their calls.
Linked link(Object object, const guest::Layout& layout = {});

/// Fills in the relocations of one function, from the entries that `link` has chosen.
void relocate(Function& function, FunctionId id, const Metadata& linked);

}  // namespace spillway::object
