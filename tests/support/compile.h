#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/engines/run.h"
#include "core/front/compile.h"
#include "core/inspect/code/report.h"

namespace spillway::testing_support {

/// Compiles with every check of the compiler on. It fails the test if the text has an error.
std::shared_ptr<const front::CompiledSource> compile(const std::string& text);

/// Each diagnostic as "line:column: message".
std::vector<std::string> diagnosticsOf(const std::string& text);

/// The report on a text's last function.
inspect::FunctionReport reportOnLast(const std::string& text);

/// The instructions of a text's last function, as Zydis reads them.
std::vector<std::string> listingOf(const std::string& text);

Outcome runToEnd(Engine engine, const std::shared_ptr<const Compilation>& compilation, const Call& call);

/// How a call ends and what it prints, in a form that is the same on every engine: "returned 5\n" and the output.
std::string behaviourOf(Engine engine, const std::shared_ptr<const Compilation>& compilation, const Call& call);

/// A file of the project, by its path from the top.
std::string readProjectFile(const std::string& path);

}  // namespace spillway::testing_support
