// What JavaScript can call. site/spillway.d.ts is the other side.

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <emscripten/bind.h>
#include <fmt/format.h>

#include "core/render/json.h"
#include "core/share/link.h"
#include "web/app/screen.h"
#include "web/app/table.h"
#include "web/cpu/cpu_feature.h"
#include "web/files/files.h"
#include "web/lessons/lessons_feature.h"
#include "web/plain/plain_page.h"
#include "web/sharing/sharing.h"
#include "web/workspace/embedded.h"
#include "web/workspace/view_keys.h"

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

CpuResult cpuResultFrom(const val& json) {
  CpuResult result{.line = json["line"].as<uint32_t>(),
                   .verdict = {Verdict::Is::Failed, json["message"].as<std::string>()},
                   .ending = json["outcome"].as<std::string>()};
  for (const Verdict::Is verdict : {Verdict::Is::Passed, Verdict::Is::Skipped}) {
    if (json["status"].as<std::string>() == nameOf(verdict)) result.verdict.is = verdict;
  }
  if (json["nanoseconds_per_call"].isNumber()) {
    result.nanosecondsPerCall = json["nanoseconds_per_call"].as<double>();
    result.overheadNanoseconds = json["overhead_nanoseconds"].as<double>();
  }
  return result;
}

// The application, whichever view shows it.
class Playground {
 public:
  explicit Playground(val page)
      : browser_(std::move(page)), workspace_(browser_, featureTable(), exampleFiles().front().contents) {}

  std::unique_ptr<Screen> openScreen() {
    return canvas::open() ? std::make_unique<Screen>(workspace_, browser_) : nullptr;
  }

  std::unique_ptr<PlainPage> openPlainPage() { return std::make_unique<PlainPage>(workspace_); }

  Progress work() { return workspace_.work(); }

  void cpuAnswered(const val& json) {
    CpuAnswer answer{.cpu = json["cpu"].as<std::string>()};
    for (const val& result : emscripten::vecFromJSArray<val>(json["results"])) {
      answer.results.push_back(cpuResultFrom(result));
    }
    workspace_.find<CpuFeature>()->receive(std::move(answer));
  }

  void cpuFailed(std::string reason) { workspace_.find<CpuFeature>()->receive({.failure = std::move(reason)}); }

  void clipboardAnswered(bool isAccepted) {
    for (const Panels::Entry& entry : workspace_.panels().all()) entry.feature().clipboardAnswered(isAccepted);
  }

  std::string viewState() {
    std::string state;
    for (const auto& [key, value] : viewKeysOf(workspace_)) state += fmt::format("&{}={}", key, value);
    return state;
  }

  std::string source() { return editor().text(); }
  void open(const std::string& text, bool isTyped) { workspace_.open(text, originOf(isTyped)); }
  bool openLink(const std::string& link) { return workspace_.openLink(link); }
  double sourceRevision() { return static_cast<double>(revision()); }

  bool admitFile(const std::string& name, double size) {
    return web::admitFile(workspace_, name, static_cast<uint64_t>(size));
  }
  void openFile(const std::string& name, std::string bytes) { web::openFile(workspace_, name, std::move(bytes)); }
  void refuse(std::string message) { workspace_.notices().post({Notice::Is::BadLink, std::move(message)}); }
  void saveSource() { web::saveSource(workspace_); }

  val takeDownload() {
    const std::optional<Download> download = browser_.takeDownload();
    if (!download) return val::null();
    val file = val::object();
    file.set("name", download->name);
    file.set("mediaType", download->mediaType);
    file.set("contents", download->contents);
    return file;
  }

  val draft() { return describeDraft(editor().text(), editor().origin()); }
  std::string handedOutGoal() { return workspace_.find<LessonsFeature>()->storedHandout(); }

  val takeLeftDrafts() {
    val drafts = val::array();
    for (const auto& [text, origin] : workspace_.document().editor().takeLeftTexts())
      drafts.call<void>("push", describeDraft(text, origin));
    return drafts;
  }

  std::string view() { return workspace_.view(); }
  void resume(std::string text, bool isTyped, const std::string& savedView) {
    workspace_.resume({std::move(text), originOf(isTyped)}, savedView);
  }
  void offerStart(std::string link) { workspace_.offerStart(std::move(link)); }
  void forgetEdits() {
    workspace_.document().editor().forgetEdits();
    workspace_.notices().dismiss();
  }

  bool isLink(const std::string& text, const std::string& lineBefore) { return opensAsLink(text, lineBefore); }
  val link() {
    workspace_.catchUp();
    const Result<std::string> link = workspace_.link();
    return link ? val(*link) : val::null();
  }

  std::string reportJson() {
    JsonWriter json;
    render::writeReport(json, *currentCompilation(), currentCompilation()->diagnostics());
    return json.take();
  }

  std::unique_ptr<ScriptedRun> startRun(const std::string& function, const val& arguments) {
    const std::shared_ptr<const Compilation> compilation = currentCompilation();
    if (!compilation->ok()) return std::make_unique<ScriptedRun>(compilation, Failure{"the source has errors"});
    const std::vector<std::string> literals = emscripten::vecFromJSArray<std::string>(arguments);
    return std::make_unique<ScriptedRun>(compilation, parseCall(*compilation, function, literals));
  }

 private:
  const Editor& editor() { return workspace_.document().editor(); }
  uint64_t revision() { return editor().buffer().revision(); }

  static Origin originOf(bool isTyped) { return isTyped ? Origin::Typed : Origin::Opened; }

  val describeDraft(const std::string& text, Origin origin) const {
    const bool isStock = workspace_.isStock(text);
    val described = val::object();
    described.set("text", text);
    described.set("isStock", isStock);
    described.set("isTyped", origin == Origin::Typed && !isStock);
    return described;
  }

  std::shared_ptr<const front::CompiledSource> currentCompilation() {
    workspace_.catchUp();
    return workspace_.document().compilation();
  }

  Browser browser_;
  Workspace workspace_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(spillway) {
  emscripten::value_object<Progress>("Progress")
      .field("hasNews", &Progress::hasNews)
      .field("hasMore", &Progress::hasMore);

  emscripten::class_<ScriptedRun>("Run")
      .function("error", &ScriptedRun::error)
      .function("advance", &ScriptedRun::advance)
      .function("json", &ScriptedRun::json);

  emscripten::class_<Playground>("Playground")
      .constructor<val>()
      .function("openScreen", &Playground::openScreen)
      .function("openPlainPage", &Playground::openPlainPage)
      .function("work", &Playground::work)
      .function("cpuAnswered", &Playground::cpuAnswered)
      .function("cpuFailed", &Playground::cpuFailed)
      .function("clipboardAnswered", &Playground::clipboardAnswered)
      .function("viewState", &Playground::viewState)
      .function("source", &Playground::source)
      .function("sourceRevision", &Playground::sourceRevision)
      .function("open", &Playground::open)
      .function("openLink", &Playground::openLink)
      .function("admitFile", &Playground::admitFile)
      .function("openFile", &Playground::openFile)
      .function("refuse", &Playground::refuse)
      .function("saveSource", &Playground::saveSource)
      .function("takeDownload", &Playground::takeDownload)
      .function("draft", &Playground::draft)
      .function("handedOutGoal", &Playground::handedOutGoal)
      .function("takeLeftDrafts", &Playground::takeLeftDrafts)
      .function("view", &Playground::view)
      .function("resume", &Playground::resume)
      .function("offerStart", &Playground::offerStart)
      .function("forgetEdits", &Playground::forgetEdits)
      .function("isLink", &Playground::isLink)
      .function("link", &Playground::link)
      .function("reportJson", &Playground::reportJson)
      .function("startRun", &Playground::startRun);
}

}  // namespace spillway::web
