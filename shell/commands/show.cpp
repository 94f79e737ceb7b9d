#include "core/render/frame_svg.h"
#include "core/render/json.h"
#include "shell/commands/commands.h"
#include "shell/input.h"
#include "shell/terminal.h"

namespace spillway::shell {
namespace {

// This is how a link's text is got back, so it works for a text with errors too.
ExitStatus showWholeSource(const Request& request) {
  const Result<Input> input = readInput(request.inputs[0], request.overrides);
  if (!input) return refuse(input.error());
  printUsersText(input->content.source);
  return ExitStatus::Success;
}

void showFunction(const Request& request, const Compilation& compilation, FunctionId function) {
  const bool isSource = request.view && isSourceText(*request.view);
  if (!isSource) print(painted(headingOf(compilation, function), Colour::Bold) + '\n');
  if (request.view) return printUsersText(textOf(*request.view, compilation, function, request.syntax));
  print(textOf(View::Frame, compilation, function) + '\n');
  print(textOf(View::Asm, compilation, function, request.syntax));
}

void showText(const Request& request, const Compilation& compilation, std::optional<FunctionId> only) {
  std::string_view separator;
  if (request.view == View::Ssa || request.view == View::Opt) print(preambleOf(compilation.program()));
  for (const FunctionId function : compilation.functionsToShow(only)) {
    print(std::exchange(separator, "\n"));
    showFunction(request, compilation, function);
  }
}

void showSvg(const Compilation& compilation, std::optional<FunctionId> only) {
  std::vector<FunctionReport> functions;
  for (const FunctionId function : compilation.functionsToShow(only))
    functions.push_back(reportOn(compilation, function));
  print(frameSvg(functions));
}

}  // namespace

ExitStatus show(const Request& request) {
  if (request.svg && request.view.value_or(View::Frame) != View::Frame) return refuse("--svg draws only --view frame");
  if (request.view == View::Source && !request.function && !request.json) return showWholeSource(request);
  const Loaded loaded = load(request.inputs[0], request.settings(true));
  if (!loaded.compilation) return ExitStatus::BadInput;
  const Compilation& compilation = *loaded.compilation;
  const std::optional<FunctionId> only =
      request.function ? compilation.program().functionNamed(*request.function) : std::nullopt;
  if (loaded.ok() && request.function && !only)
    return refuse(compilation.program().describeMissingFunction(*request.function));
  if (request.json) {
    printJson([&](JsonWriter& json) { writeReport(json, compilation, request.syntax, only); });
  } else if (loaded.ok() && request.svg) {
    showSvg(compilation, only);
  } else if (loaded.ok()) {
    showText(request, compilation, only);
  }
  return loaded.ok() ? ExitStatus::Success : ExitStatus::BadInput;
}

}  // namespace spillway::shell
