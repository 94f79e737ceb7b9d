#include "web/encoding/encoding_feature.h"

#include "core/base/utf8.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

void EncodingFeature::writeKeys(ViewKeys& keys) const {
  if (!pastedBytes_.empty()) keys.emplace_back("bytes", pastedBytes_);
}

void EncodingFeature::readKeys(const Link& link) { pastedBytes_ = printable(link["bytes"]); }

}  // namespace spillway::web
