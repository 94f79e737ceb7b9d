#pragma once

#include <optional>
#include <string_view>

#include "core/libc/call.h"

namespace spillway::libc {

/// The stream that a `FILE *` points at, if that can be written. If not, the call has failed as C says.
std::optional<Stream> streamToWrite(Call& call, Address file);
/// The same for reading, which only standard input allows.
bool canRead(Call& call, Address file);

void printTo(Call& call, Stream stream, std::string_view bytes);

}  // namespace spillway::libc
