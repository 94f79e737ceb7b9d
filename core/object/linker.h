#pragma once

#include <memory>
#include <span>

#include "core/compile/pipeline.h"
#include "core/vm/image.h"

namespace spillway {

/// Lays the functions out one after the other, each with its data, aims their calls, and gathers their metadata.
guest::Image linkFunctions(std::span<CompiledFunction> functions, const std::shared_ptr<const program::Unit>& unit);

}  // namespace spillway
