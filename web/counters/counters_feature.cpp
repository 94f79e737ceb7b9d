#include "web/counters/counters_feature.h"

#include "web/workspace/workspace.h"

namespace spillway::web {

void CountersFeature::writeKeys(ViewKeys& keys) const {
  if (workspace().panels().isOpen("counters")) keys.emplace_back("counters", "1");
}

void CountersFeature::readKeys(const Link& link) {
  if (link["counters"] == "1") workspace().panels().open("counters");
}

}  // namespace spillway::web
