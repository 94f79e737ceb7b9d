#include "tests/fuzz/probes.h"

#include "core/base/check.h"
#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/course/lesson.h"
#include "core/driver/json.h"
#include "core/driver/link.h"

namespace spillway::fuzz {
namespace {

void runALittle(const std::shared_ptr<const Compilation>& compilation, const source::Test& test) {
  constexpr uint64_t kFuel = 2000;
  const auto endingOn = [&](Engine engine) { return Run::start(engine, compilation, callOf(test))->advance(kFuel); };
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper}) {
    const std::optional<Outcome> outcome = endingOn(engine);
    if (outcome && outcome->status == Status::Fault) internalFault(outcome->message);
  }
}

}  // namespace

void probeText(std::string_view bytes) {
  const std::string text = decodeText(std::string(bytes));
  const std::optional<course::Lesson> lesson = course::readLesson(course::withoutSolution(text));
  require(!lesson || lesson->solution.empty(), "a solution was left in");

  // A few bytes can ask for a heap or a frame that takes long just to clear.
  const auto compilation = Compilation::of(
      text, {{*source::parseOverride("heap=100000"), *source::parseOverride("max_frame=100000")}, true, true});
  require(compilation->ok() || !compilation->diagnostics().empty(), "it fails without a message");
  for (const Diagnostic& diagnostic : compilation->diagnostics()) {
    require(diagnostic.span.end() <= text.size() && diagnostic.line > 0, "a message has no place");
    require(printable(diagnostic.message) == diagnostic.message, "a message could drive a terminal");
  }
  JsonWriter json;
  writeReport(json, *compilation);
  if (compilation->ok() && !compilation->program().tests.empty())
    runALittle(compilation, compilation->program().tests[0]);
}

void probeLink(std::string_view bytes) {
  const bool looksLikeOne = isLink(bytes);
  const Result<Link> link = readLink(bytes);
  if (!link) return require(printable(link.error()) == link.error(), "a message could drive a terminal");
  // UTF-16 can grow past the limit as UTF-8.
  const Result<std::string> written = writeLink(*link, looksLikeOne ? "" : "https://example.org/");
  if (!written) return require(link->source.size() > limits::kLinkSourceBytes, "it cannot be written again");
  const Result<Link> again = readLink(*written);
  require(isLink(*written) && again, "it cannot be read again");
  require(again->source == decodeText(link->source) && again->view == link->view, "it has changed");
}

}  // namespace spillway::fuzz
