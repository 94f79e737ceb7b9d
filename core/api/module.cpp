#include "core/api/include/spillway/module.h"

#include <cfenv>

#include "core/base/utf8.h"
#include "core/front/compile.h"
#include "core/render/json.h"

namespace spillway {
namespace {

/// Literals, folding and the stepper compute with the host's arithmetic, which a host may have set to round another
/// way, to flush to zero or to trap. It gets its modes and its flags back.
class DefaultArithmetic {
 public:
  DefaultArithmetic() {
    std::fegetenv(&hosts_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultArithmetic() { std::fesetenv(&hosts_); }

  DefaultArithmetic(const DefaultArithmetic&) = delete;
  DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;

 private:
  std::fenv_t hosts_;
};

std::optional<FunctionId> compiledFunctionNamed(const Compilation& compilation, std::string_view name) {
  return compilation.ok() ? compilation.program().functionNamed(name) : std::nullopt;
}

}  // namespace

Module::Module(std::string source, const std::vector<std::string>& settings) {
  compile({{defaultFileName(Language::Sir), std::move(source)}}, settings);
}

Module Module::fromFiles(std::vector<File> files, const std::vector<std::string>& settings) {
  Module module;
  module.compile(std::move(files), settings);
  return module;
}

void Module::compile(std::vector<File> files, const std::vector<std::string>& settings) {
  const DefaultArithmetic arithmetic;
  front::Settings parsed;
  for (const std::string& text : settings) {
    Result<program::Override> setting = program::parseOverride(text);
    if (setting) {
      parsed.overrides.push_back(std::move(*setting));
    } else {
      messages_.push_back({.text = setting.error()});
    }
  }
  if (files.size() > kMostFiles) messages_.push_back({.text = tooManyFiles().message});
  Sources sources;
  for (File& file : files)
    sources.add({file.name, languageOfFile(file.name).value_or(Language::Sir), decodeText(std::move(file.bytes))});
  compilation_ = front::compile(messages_.empty() && !sources.empty() ? std::move(sources) : oneFile(""), parsed);
  for (const Diagnostic& each : compilation_->diagnostics())
    messages_.push_back({each.line.number(), each.column, each.severity == Severity::Error, each.message, each.file});
}

bool Module::ok() const { return compilation_->ok() && (messages_.empty() || messages_[0].line != 0); }

std::vector<std::string> Module::functions() const {
  std::vector<std::string> names;
  for (const FunctionId id : compilation_->functionsToShow())
    names.emplace_back(compilation_->program().functions[id].name);
  return names;
}

std::vector<uint8_t> Module::codeOf(std::string_view function) const {
  const std::optional<FunctionId> id = compiledFunctionNamed(*compilation_, function);
  if (!id) return {};
  const auto start = compilation_->image()->bytes.begin() + compilation_->recordOf(*id).entry;
  return {start, start + compilation_->function(*id).extent()};
}

std::string Module::listingOf(std::string_view function) const {
  const DefaultArithmetic arithmetic;
  const std::optional<FunctionId> id = compiledFunctionNamed(*compilation_, function);
  return id ? compilation_->intelListingOf(*id) : "";
}

std::string Module::reportJson() const {
  const DefaultArithmetic arithmetic;
  JsonWriter json;
  render::writeReport(json, *compilation_, compilation_->diagnostics());
  return json.take();
}

Module::Outcome Module::run(std::string_view function, const std::vector<std::string>& arguments,
                            uint64_t steps) const {
  const DefaultArithmetic arithmetic;
  const Result<Call> call = ok() ? parseCall(*compilation_, function, arguments) : Failure{"the source has errors"};
  if (!call) return {.description = call.error()};
  const std::unique_ptr<Run> run = Run::start(Engine::Stepper, compilation_, *call);
  const std::optional<spillway::Outcome> ended = run->advance(steps);
  const spillway::Outcome outcome = ended ? *ended : run->abandon();
  Outcome result = {Outcome::Is::Stopped, "", outcome.output, describe(*compilation_, *call, outcome)};
  if (outcome.status == Status::Returned) {
    result.is = Outcome::Is::Returned;
    result.value = resultText(*compilation_, *call, outcome).value_or("");
  } else if (outcome.status == Status::Trapped) {
    result.is = Outcome::Is::Trapped;
    result.value = nameOf(outcome.trap);
  }
  return result;
}

}  // namespace spillway
