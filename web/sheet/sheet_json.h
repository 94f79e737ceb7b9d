#pragma once

#include "core/base/json_writer.h"
#include "web/sheet/part.h"

namespace spillway::web {

/// As site/sheet.d.ts has it. What is empty, false or plain is left out.
void writePart(JsonWriter& json, const Part& part);

}  // namespace spillway::web
