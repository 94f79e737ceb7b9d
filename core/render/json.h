#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/base/diagnostic.h"
#include "core/base/json_writer.h"
#include "core/decode/listing.h"
#include "core/engines/run.h"
#include "core/inspect/code/time_report.h"

namespace spillway::render {

/// The object that `show --json` prints, for every function or for one. A text with errors has no functions.
/// `writeMoreOf` adds members to a function's object.
void writeReport(JsonWriter& json, const Compilation& compilation, std::span<const Diagnostic> diagnostics,
                 decode::Syntax syntax = decode::Syntax::Intel, std::optional<FunctionId> only = std::nullopt,
                 const std::optional<inspect::TimeReport>& times = std::nullopt,
                 const std::function<void(FunctionId)>& writeMoreOf = {});

/// The object that `run --json` prints, and its members alone.
void writeRun(JsonWriter& json, const Compilation& compilation, const Call& call, Engine engine,
              const Outcome& outcome);
void writeOutcome(JsonWriter& json, const Compilation& compilation, const Call& call, Engine engine,
                  const Outcome& outcome);

void writeDiagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics);

/// The members "file" and "line".
void writeLine(JsonWriter& json, Line line, std::string_view file);

/// The member "from", beside a line that another compiler wrote.
void writeUpstream(JsonWriter& json, const program::Upstream& origin);

}  // namespace spillway::render
