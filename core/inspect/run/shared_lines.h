#pragma once

#include <cstdint>

#include "core/object/locations.h"
#include "core/program/program.h"

// A line may have several parts, as `func id(x: i32) -> i32 { ret x }` has. A run still stops there once.
namespace spillway::inspect {

/// Whether the only way to a statement is from the one before it, on the same line.
bool goesOnWithLine(uint32_t statement, const program::Function& function, const program::Program& program);

/// Whether another part of the line stops in its place: an earlier statement, or after a header or a label the first.
bool yieldsItsLine(const object::Stop& stop, const object::Locations& table, const program::Program& program);

}  // namespace spillway::inspect
