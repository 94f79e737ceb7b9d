#pragma once

#include <string_view>
#include <vector>

#include "core/front/sir/reader.h"
#include "core/program/program.h"

namespace spillway::sir {

/// Takes `[1, 2, 3, 4]`, all of which is then the span of the operand.
bool parseVectorLiteral(Reader& reader, Operand& literal);

/// The numbers in a vector literal that has parsed; none for any other literal.
std::vector<Span> lanesOf(Span literal, std::string_view text);

/// Gives a literal its type and its bits. Those of a wide one go into `pool`.
void readLiteral(Operand& literal, Type type, WideLiterals& pool, std::string_view text, Diagnostics& diagnostics);

}  // namespace spillway::sir
