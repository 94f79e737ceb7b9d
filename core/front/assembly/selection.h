#pragma once

#include <vector>

#include "core/front/assembly/encoding.h"

namespace spillway::assembly {

/// The bytes of an instruction as it was written. There are none if it is wrong, and several if it leaves the size of
/// its operand in memory open. A jump's are those of its stated reach, or else the longest.
std::vector<Encoding> encodingsOf(const Instruction& written);

/// The register whose size AT&T's suffix is about, if there is one.
const Operand* sizingRegisterOf(const Instruction& instruction);

}  // namespace spillway::assembly
