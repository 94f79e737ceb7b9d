#pragma once

#include <cstdint>

#include "core/meta/lanes.h"
#include "core/ssa/function.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {

/// The bits of a value whose bytes are all the same.
WideBits repeatedByte(uint8_t byte, Type type);

/// Has a read give these bits. It is replaced by a constant, or becomes the literal of a vector where it stands.
void replaceByBits(ssa::ValueId read, const WideBits& bits, ssa::Function& function, ssa::Replacements& replacements);

}  // namespace spillway::opt
