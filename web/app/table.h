#pragma once

#include <span>

#include "web/workspace/row.h"

namespace spillway::web {

/// Every panel and control of the page. There is no other list of them.
std::span<const FeatureRow> featureTable();

}  // namespace spillway::web
