#pragma once

#include "core/share/link.h"
#include "web/workspace/feature.h"

/// The link keys of the run: `run`, `step`, `stop` and `break`. While the text has errors there is only the first.
namespace spillway::web {

void writeRunKeys(ViewKeys& keys, const Runner& run, const Document& document);
void readRunKeys(const Link& link, Runner& run, const Document& document);

}  // namespace spillway::web
