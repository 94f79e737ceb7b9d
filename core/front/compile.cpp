#include "core/front/compile.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/front/languages.h"
#include "core/front/reading.h"

namespace spillway::front {

CompiledSource::CompiledSource(Sources sources, Reading reading, const CompileSettings& settings)
    : Compilation(std::move(reading.program), reading.options, settings),
      sources_(std::move(sources)),
      meantLanguages_(std::move(reading.meantLanguages)),
      outlines_(sources_.size()) {
  reading.report(problems(), program(), sources_);
  for (const FileId file : sources_.ids()) {
    for (Diagnostic& each : std::move(reading.diagnostics[file]).locatedIn(sources_[file], file))
      diagnostics_.push_back(std::move(each));
  }
  if (ok()) claims_ = std::move(reading.claims);
}

const Diagnostic& CompiledSource::firstError() const {
  return *std::find_if(diagnostics_.begin(), diagnostics_.end(),
                       [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

std::string CompiledSource::describeFirstError() const {
  const Diagnostic& error = firstError();
  return fmt::format("{}line {}: {}", sources_.size() > 1 ? error.file + ", " : "", error.line.number(), error.message);
}

std::optional<Language> CompiledSource::meantLanguageOf(FileId file) const {
  const auto found = meantLanguages_.find(file);
  return found == meantLanguages_.end() ? std::nullopt : std::optional(found->second);
}

const Outline& CompiledSource::outline(FileId file) const {
  std::optional<Outline>& outline = outlines_[file];
  if (!outline) outline = frontEndOf(sources_[file].language).outlineOf(text(file));
  return *outline;
}

std::shared_ptr<const CompiledSource> compile(Sources sources, const Settings& settings) {
  Stopwatch::begin(settings.stopwatch, "reading");
  Reading reading = read(sources, settings.overrides, settings.imposed, settings.called);
  return std::make_shared<const CompiledSource>(std::move(sources), std::move(reading),
                                                CompileSettings{settings.verify, settings.layout, settings.stopwatch});
}

std::shared_ptr<const CompiledSource> compile(std::string text, const Settings& settings) {
  return compile(oneFile(std::move(text)), settings);
}

}  // namespace spillway::front
