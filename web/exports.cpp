// What JavaScript can call. site/spillway.d.ts is the other side.

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <emscripten/bind.h>
#include <fmt/format.h>

#include "core/driver/json.h"
#include "web/application.h"
#include "web/model/view_keys.h"
#include "web/platform/backend.h"
#include "web/ui/landmarks.h"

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
    writeRun(json, *compilation_, *call_, kEngine, *outcome_);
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

// The application, on the browser's back end.
class Playground {
 public:
  explicit Playground(const Browser& browser)
      : application_(browser.linkBase()), backend_(browser, [this] { application_.draw(); }) {
    if (browser.hasServer())
      workspace().cpu.connect([browser](const std::string& source) { browser.runOnCpu(source); });
  }

  void resize(int width, int height, float pixelRatio) { backend_.resize({width, height, pixelRatio}); }
  void rebuildGraphics() { canvas::rebuildGraphics(); }
  Progress work() { return workspace().work(); }

  bool paint() {
    if (std::exchange(paintedRevision_, revision()) != revision()) backend_.requireGlyphs(editor().text());
    return backend_.paint();
  }

  void takeInInput() { backend_.takeInInput(); }
  void holdShift(bool held) { backend_.holdModifiers(held ? ImGuiMod_Shift : ImGuiMod_None); }
  void type(const std::string& text) { backend_.type(text); }
  void paste(std::string text) { backend_.paste(std::move(text)); }
  void clipboardAnswered(bool accepted) { application_.clipboardAnswered(accepted); }

  void cpuAnswered(const val& json) {
    CpuAnswer answer{.cpu = json["cpu"].as<std::string>()};
    for (const val& result : emscripten::vecFromJSArray<val>(json["results"])) {
      answer.results.push_back(cpuResultFrom(result));
    }
    workspace().cpu.receive(std::move(answer));
  }

  void cpuFailed(std::string reason) { workspace().cpu.receive({.failure = std::move(reason)}); }

  void tapKey(const std::string& name, bool ctrl, bool shift, bool alt, bool meta) {
    backend_.tapKey(name, (ctrl ? ImGuiMod_Ctrl : 0) | (shift ? ImGuiMod_Shift : 0) | (alt ? ImGuiMod_Alt : 0) |
                              (meta ? ImGuiMod_Super : 0));
  }

  val copy(bool cut) {
    const std::optional<std::string> text = backend_.copy(cut);
    return text ? val(*text) : val::null();
  }

  std::string linkState() {
    std::string state = std::to_string(revision());
    for (const auto& [key, value] : viewKeysOf(workspace())) state += fmt::format("&{}={}", key, value);
    return state;
  }

  std::string source() { return editor().text(); }
  void setSource(const std::string& text) { workspace().open(text); }
  void openLink(const std::string& link) { workspace().openLink(link); }

  val link() {
    const Result<std::string> link = workspace().link();
    return link ? val(*link) : val::null();
  }

  std::string reportJson() {
    JsonWriter json;
    writeReport(json, *currentCompilation());
    return json.take();
  }

  std::unique_ptr<ScriptedRun> startRun(const std::string& function, const val& arguments) {
    const std::shared_ptr<const Compilation> compilation = currentCompilation();
    if (!compilation->ok()) return std::make_unique<ScriptedRun>(compilation, Failure{"the source has errors"});
    const std::vector<std::string> literals = emscripten::vecFromJSArray<std::string>(arguments);
    return std::make_unique<ScriptedRun>(compilation, parseCall(*compilation, function, literals));
  }

  val rect(const std::string& name) {
    const std::optional<ImRect> area = landmarks::find(name);
    if (!area) return val::null();
    const float ratio = backend_.size().pixelRatio;
    val rect = val::object();
    rect.set("x", area->Min.x / ratio);
    rect.set("y", area->Min.y / ratio);
    rect.set("width", area->GetWidth() / ratio);
    rect.set("height", area->GetHeight() / ratio);
    return rect;
  }

 private:
  Workspace& workspace() { return application_.workspace(); }
  const Editor& editor() { return workspace().document.editor(); }
  uint64_t revision() { return editor().buffer().revision(); }

  std::shared_ptr<const Compilation> currentCompilation() {
    workspace().catchUp();
    return workspace().document.compilation();
  }

  Application application_;
  Backend backend_;
  uint64_t paintedRevision_ = 0;
};

std::unique_ptr<Playground> openPlayground(val browser) {
  return canvas::open() ? std::make_unique<Playground>(Browser(std::move(browser))) : nullptr;
}

}  // namespace

EMSCRIPTEN_BINDINGS(spillway) {
  emscripten::function("openPlayground", &openPlayground);

  emscripten::value_object<Progress>("Progress")
      .field("hasNews", &Progress::hasNews)
      .field("hasMore", &Progress::hasMore);

  emscripten::class_<ScriptedRun>("Run")
      .function("error", &ScriptedRun::error)
      .function("advance", &ScriptedRun::advance)
      .function("json", &ScriptedRun::json);

  emscripten::class_<Playground>("Playground")
      .function("resize", &Playground::resize)
      .function("paint", &Playground::paint)
      .function("rebuildGraphics", &Playground::rebuildGraphics)
      .function("work", &Playground::work)
      .function("takeInInput", &Playground::takeInInput)
      .function("tapKey", &Playground::tapKey)
      .function("holdShift", &Playground::holdShift)
      .function("type", &Playground::type)
      .function("paste", &Playground::paste)
      .function("copy", &Playground::copy)
      .function("clipboardAnswered", &Playground::clipboardAnswered)
      .function("cpuAnswered", &Playground::cpuAnswered)
      .function("cpuFailed", &Playground::cpuFailed)
      .function("linkState", &Playground::linkState)
      .function("source", &Playground::source)
      .function("setSource", &Playground::setSource)
      .function("openLink", &Playground::openLink)
      .function("link", &Playground::link)
      .function("reportJson", &Playground::reportJson)
      .function("startRun", &Playground::startRun)
      .function("rect", &Playground::rect);
}

}  // namespace spillway::web
