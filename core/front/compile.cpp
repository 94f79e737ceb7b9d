#include "core/front/compile.h"

#include <algorithm>
#include <utility>

#include "core/front/reading.h"
#include "core/front/sir/outline.h"
#include "core/front/sir/problem_reporter.h"

namespace spillway::front {

CompiledSource::CompiledSource(std::string text, Reading reading, const CompileSettings& settings)
    : Compilation(std::move(reading.program), reading.options, settings), text_(std::move(text)) {
  sir::ProblemReporter(text_, reading.diagnostics).reportAll(problems(), program());
  diagnostics_ = std::move(reading.diagnostics).locatedIn(text_);
  if (ok()) claims_ = std::move(reading.claims);
}

const Diagnostic& CompiledSource::firstError() const {
  return *std::find_if(diagnostics_.begin(), diagnostics_.end(),
                       [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

const Outline& CompiledSource::outline() const {
  if (!outline_) outline_ = sir::outlineOf(text_);
  return *outline_;
}

std::shared_ptr<const CompiledSource> compile(std::string text, const Settings& settings, std::string fileName) {
  Stopwatch::begin(settings.stopwatch, "reading");
  Reading reading = read(std::move(fileName), text, settings.overrides, settings.imposed);
  return std::make_shared<const CompiledSource>(std::move(text), std::move(reading),
                                                CompileSettings{settings.verify, settings.layout, settings.stopwatch});
}

}  // namespace spillway::front
