#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace spillway::decode {

constexpr size_t kMostPastedBytes = 1024;

/// The bytes that a text spells in hexadecimal, in any of the usual ways: `48 89 e5`, `4889E5`, `{0x48, 0x89}`,
/// `"\x48\x89"`, `db 48h, 89h`, or whole lines of objdump's listing or of ours.
Result<std::vector<uint8_t>> parseHex(std::string_view text);

}  // namespace spillway::decode
