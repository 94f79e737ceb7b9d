#include "web/passes/passes_feature.h"

#include "web/workspace/workspace.h"

namespace spillway::web {

void PassesFeature::writeKeys(ViewKeys& keys) const {
  if (workspace().panels().isOpen("passes") && !chosen_.empty()) keys.emplace_back("pass", chosen_);
}

void PassesFeature::readKeys(const Link& link) { chosen_ = link["pass"]; }

}  // namespace spillway::web
