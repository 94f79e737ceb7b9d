#include "web/compare/compare_feature.h"

#include "web/workspace/workspace.h"

namespace spillway::web {

void CompareFeature::pinListing() {
  pin_.emplace(workspace().document().listed());
  workspace().panels().open("compare");
}

std::string_view CompareFeature::pinnedText() const { return pin_ ? pin_->compilation()->text() : std::string_view(); }

void CompareFeature::writeKeys(ViewKeys& keys) const {
  if (pin_ && !pin_->payload().empty()) keys.emplace_back("pin", pin_->payload());
}

void CompareFeature::readKeys(const Link& link) { pin_ = Pin::fromPayload(link["pin"]); }

}  // namespace spillway::web
