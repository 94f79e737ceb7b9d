#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "web/document/listing.h"

namespace spillway::web {

/// Whether an instruction can raise a counter. Any call to the allocator may collect.
bool canRaise(Counter counter, const inspect::InstructionReport& instruction, const inspect::FunctionReport& function);

/// Those that can, in the order of the listing.
std::vector<InstructionRef> sitesOf(Counter counter, const Listing& listing);

/// The first site after `present`, going round at the end.
std::optional<InstructionRef> nextSite(const std::vector<InstructionRef>& sites, InstructionRef present);

/// A sentence on when a counter goes up.
std::string_view meaningOf(Counter counter);

}  // namespace spillway::web
