#pragma once

#include <string_view>
#include <vector>

#include "core/program/upstream.h"

namespace spillway::sir {

/// The comments `;@ FILE:LINE`, and the bare `;@` that ends one. Any other is just a comment.
std::vector<program::Upstream> findUpstreamMarks(std::string_view text);

}  // namespace spillway::sir
