#pragma once

#include <string_view>
#include <vector>

#include "core/front/sir/reader.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Takes `[1, 2, 3, 4]`, and gives the span of all of it.
bool parseVectorLiteral(Reader& reader, Span& literal);

/// The numbers in a vector literal that has parsed; none for any other literal.
std::vector<Span> lanesOf(Span literal, std::string_view text);

/// Gives a literal its type and its bits. Those of a wide one go into its function's pool.
void readLiteral(Operand& literal, Type type, Function& function, std::string_view text, Diagnostics& diagnostics);

}  // namespace spillway::sir
