#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "core/render/listing.h"
#include "web/document/document.h"

/// What the listing says beside the instructions.
namespace spillway::web {

/// "n in rdi; result in rax".
std::string conventionOf(const inspect::FunctionReport& function);
/// The same after the name of its file, if there are several.
std::string captionOf(const inspect::FunctionReport& function, const Document& document);

/// Which line of another compiler's source starts here. Why it is there, where it jumps, what constant it reads or what
/// it was inlined from; or nothing.
std::string remarkOn(InstructionRef at, const Listing& listing);

/// "call safepoint".
std::string titleOf(const inspect::SafepointReport& safepoint);

/// What starts in a row of the data, or nothing.
std::string remarkOn(const render::DataRow& row, const inspect::FunctionReport& function);

/// One instruction alone, or several on lines of their own, under their labels.
std::string textToCopy(const std::set<uint32_t>& instructions, const inspect::FunctionReport& function);

}  // namespace spillway::web
