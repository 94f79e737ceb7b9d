#pragma once

#include <cstdint>
#include <optional>

#include "core/front/sir/reader.h"
#include "core/front/sir/shapes.h"

namespace spillway::sir {

/// A shape as an item of data states it. If its first brackets are empty, `shape` is that of one element.
struct StatedShape {
  ShapeId shape{};
  bool lacksLength = false;
};

/// Reads `i32`, `Point[2][3]`, `{i8, ptr}` or `i32[]`.
std::optional<StatedShape> parseShape(Reader& reader);

/// Reads a struct's declaration, from its keyword on.
void parseStruct(Reader& reader);

/// Makes the shape of an array, unless it is past a limit. Then the error is at `place`.
std::optional<ShapeId> makeArrayShape(Reader& reader, ShapeId element, uint64_t length, Span place);

/// Reads a length or an offset.
std::optional<uint32_t> parseCount(Reader& reader, std::string_view what);

/// Reads `align 16`, if that comes next.
bool parseAlignment(Reader& reader, uint32_t& alignment);

}  // namespace spillway::sir
