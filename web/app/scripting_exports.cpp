#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/render/json.h"
#include "web/app/exports.h"
#include "web/document/sliced_run.h"
#include "web/platform/source_values.h"

namespace spillway::web {
namespace {

using emscripten::val;

// A run that a script asked for.
class ScriptedRun {
 public:
  static constexpr Engine kEngine = Engine::Stepper;

  ScriptedRun(std::shared_ptr<const Compilation> compilation, Result<Call> call)
      : compilation_(std::move(compilation)), call_(std::move(call)) {
    if (call_) run_.emplace(kEngine, compilation_, *call_);
  }

  std::string error() const { return call_.error(); }

  bool advance() {
    outcome_ = run_->advanceUntil(endOfSlice());
    return outcome_.has_value();
  }

  std::string json() const {
    JsonWriter json;
    render::writeRun(json, *compilation_, *call_, kEngine, *outcome_);
    return json.take();
  }

 private:
  std::shared_ptr<const Compilation> compilation_;
  Result<Call> call_;
  std::optional<SlicedRun> run_;
  std::optional<Outcome> outcome_;
};

std::shared_ptr<const front::CompiledSource> currentCompilationOf(Playground& page) {
  page.workspace.catchUp();
  return page.workspace.document().compilation();
}

std::string setFilesOf(Playground& page, const val& files) {
  const std::vector<val> given = emscripten::vecFromJSArray<val>(files);
  if (given.empty()) return "a program needs a file";
  if (given.size() > kMostFiles) return tooManyFiles().message;
  for (const val& file : given) {
    const auto name = file["lang"].as<std::string>();
    if (const Result<Language> language = languageNamed(name); !language && !name.empty()) return language.error();
  }
  page.workspace.open(sourcesFrom(files), Origin::Typed);
  return "";
}

val linkOf(Playground& page) {
  page.workspace.catchUp();
  const Result<std::string> link = page.workspace.link();
  return link ? val(*link) : val::null();
}

std::string reportJsonOf(Playground& page) {
  const std::shared_ptr<const front::CompiledSource> compilation = currentCompilationOf(page);
  JsonWriter json;
  render::writeReport(json, *compilation, compilation->diagnostics());
  return json.take();
}

std::unique_ptr<ScriptedRun> startScriptedRun(Playground& page, const std::string& function, const val& arguments) {
  const std::shared_ptr<const Compilation> compilation = currentCompilationOf(page);
  if (!compilation->ok()) return std::make_unique<ScriptedRun>(compilation, Failure{"the source has errors"});
  const std::vector<std::string> literals = emscripten::vecFromJSArray<std::string>(arguments);
  return std::make_unique<ScriptedRun>(compilation, parseCall(*compilation, function, literals));
}

}  // namespace

void exportScripting(const PlaygroundClass& exported) {
  emscripten::class_<ScriptedRun>("Run")
      .function("error", &ScriptedRun::error)
      .function("advance", &ScriptedRun::advance)
      .function("json", &ScriptedRun::json);

  exported.function("setFiles", &setFilesOf)
      .function("link", &linkOf)
      .function("reportJson", &reportJsonOf)
      .function("startRun", &startScriptedRun);
}

}  // namespace spillway::web
