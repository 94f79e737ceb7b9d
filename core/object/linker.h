#pragma once

#include <optional>

#include "core/object/object.h"
#include "core/vm/image.h"

namespace spillway::object {

/// An object whose symbols have their places, and its relocations their values. Its metadata and the bytes of its
/// items have gone into the image.
struct Linked {
  Functions functions;
  Items items;
  guest::Image image;
};

/// Whether the constants and the writable data each fit their room, with the gaps that their alignments leave.
bool hasRoomForData(const Object& object);

/// Lays the functions out one after the other, each with its own constants, and the items in their two sections. The
/// object must have room for its data.
Linked link(Object object, const guest::Layout& layout = {});

/// A relocation whose bytes are too few for its value. Only assembly can have one.
struct Misfit {
  Symbol owner;
  Relocation relocation;
};

std::optional<Misfit> findMisfit(const Linked& linked);

/// Fills in the relocations of one function, from the places that `link` has chosen.
void relocate(Function& function, FunctionId id, const guest::Image& linked);

}  // namespace spillway::object
