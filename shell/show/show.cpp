#include "shell/show/show.h"

#include <chrono>
#include <memory>

#include <fmt/format.h>

#include "core/front/compile.h"
#include "core/render/analyses.h"
#include "core/render/dot.h"
#include "core/render/flow_words.h"
#include "core/render/frame_svg.h"
#include "core/render/gas.h"
#include "core/render/interference.h"
#include "core/render/items.h"
#include "core/render/json.h"
#include "core/render/times.h"
#include "core/render/views.h"
#include "shell/flags/usual.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

struct ShowRequest {
  std::string input;
  Intake intake;
  std::optional<render::View> view;
  // These are views of the compilation, where the others are of a function.
  bool times = false;
  bool gas = false;
  std::optional<std::string> function;
  decode::Syntax syntax = decode::Syntax::Intel;
  bool json = false;
  bool svg = false;
  bool dot = false;
  std::optional<std::string> stage;
  std::optional<analysis::Order> order;
  std::optional<size_t> round;
  render::FrameStyle figure;
  front::Settings compiler;

  bool showsAnalysis() const { return view && render::isAnalysis(*view); }
};

/// Why its flags do not go together, or nothing.
std::string_view findClash(const ShowRequest& request) {
  if (request.svg &&
      (request.times || request.gas || request.view.value_or(render::View::Frame) != render::View::Frame))
    return "--svg draws only --view frame";
  if (request.dot && !request.showsAnalysis() && request.view != render::View::Interference)
    return "--dot draws only --view cfg, liveness, dominators or interference";
  if (request.stage && !request.showsAnalysis()) return "--stage is for --view cfg, liveness or dominators";
  if ((request.order || request.round) && request.view != render::View::Liveness)
    return "--order and --round are for --view liveness";
  return "";
}

Result<inspect::FlowStage> stageAskedFor(const ShowRequest& request, const Compilation& compilation) {
  return render::stageNamed(request.stage.value_or("source"), compilation);
}

render::AnalysisSettings settingsFor(const ShowRequest& request, const front::CompiledSource& compilation,
                                     FunctionId function) {
  return {compilation.textWith(function), request.syntax, *stageAskedFor(request, compilation),
          request.order.value_or(analysis::Order::Backwards), request.round};
}

// This is how a link's text is got back, so it works for a text with errors too.
ExitStatus showWholeSource(const ShowRequest& request) {
  const Result<Input> input = readInput(request.input, request.intake, request.compiler.overrides);
  if (!input) return refuse(input.error());
  printSources(input->sources());
  return ExitStatus::Success;
}

void showFunction(const ShowRequest& request, const front::CompiledSource& compilation, FunctionId function) {
  const bool isSource = request.view && render::isSourceText(*request.view);
  if (!isSource) print(painted(render::headingOf(compilation, function), Colour::Bold) + '\n');
  if (request.showsAnalysis())
    return printUsersText(
        textOfAnalysis(*request.view, compilation, function, settingsFor(request, compilation, function)));
  if (request.view)
    return printUsersText(textOf(*request.view, compilation, function, request.syntax, compilation.textWith(function)));
  if (!compilation.isAssembly(function)) print(textOf(render::View::Frame, compilation, function) + '\n');
  print(textOf(render::View::Asm, compilation, function, request.syntax));
}

void showText(const ShowRequest& request, const front::CompiledSource& compilation, std::optional<FunctionId> only) {
  if (request.view == render::View::Data) return printUsersText(render::itemsView(compilation, only));
  std::string_view separator;
  if (request.view == render::View::Ssa || request.view == render::View::Opt) print(render::preambleOf(compilation));
  for (const FunctionId function : compilation.functionsToShow(only)) {
    print(std::exchange(separator, "\n"));
    showFunction(request, compilation, function);
  }
}

std::string dotOfView(const ShowRequest& request, const front::CompiledSource& compilation, FunctionId function) {
  if (request.showsAnalysis())
    return dotOfAnalysis(*request.view, compilation, function, settingsFor(request, compilation, function));
  if (!applies(*request.view, compilation, function))
    return render::DotWriter(render::DotWriter::Edges::Undirected, describeInapplicable(*request.view)).finish();
  return render::interferenceDot(compilation.watchAllocator(function), compilation.function(function).name);
}

void showJson(const ShowRequest& request, const front::CompiledSource& compilation, std::optional<FunctionId> only,
              const std::optional<inspect::TimeReport>& times) {
  printJson([&](JsonWriter& json) {
    const auto writeView = [&](FunctionId function) {
      if (request.showsAnalysis())
        writeAnalysis(json, *request.view, compilation, function, settingsFor(request, compilation, function));
      if (request.view == render::View::Interference && applies(*request.view, compilation, function))
        render::writeInterference(json.key("interference"), compilation.watchAllocator(function));
    };
    render::writeReport(json, compilation, compilation.diagnostics(), request.syntax, only, times, writeView);
  });
}

ExitStatus showSvg(const front::CompiledSource& compilation, std::optional<FunctionId> only, render::FrameStyle style) {
  std::vector<inspect::FunctionReport> functions;
  for (const FunctionId function : compilation.functionsToShow(only)) {
    if (!compilation.isAssembly(function)) functions.push_back(inspect::reportOn(compilation, function));
  }
  if (functions.empty() && compilation.program().hasAssembly())
    return refuse(render::describeInapplicable(render::View::Frame));
  print(render::frameSvg(functions, style));
  return ExitStatus::Success;
}

ExitStatus showGas(const front::CompiledSource& compilation, std::optional<FunctionId> only, decode::Syntax syntax) {
  const Result<std::string> source =
      render::gasSourceOf(compilation, syntax, linesOfTests(compilation.claims(), only), only);
  if (!source) return refuse(source.error());
  printUsersText(*source);
  return ExitStatus::Success;
}

// A process's first compilation also makes the tables that all share, such as the encoder's, so this is a second.
inspect::TimeReport timeCompiling(const Sources& sources, front::Settings settings, std::optional<FunctionId> only) {
  Stopwatch stopwatch([] { return std::chrono::steady_clock::now().time_since_epoch(); });
  settings.stopwatch = &stopwatch;
  front::compile(sources, settings);
  return inspect::reportOnTimes(stopwatch, only);
}

ExitStatus show(const ShowRequest& request) {
  if (const std::string_view clash = findClash(request); !clash.empty()) return refuse(std::string(clash));
  if (request.view == render::View::Source && !request.function && !request.json) return showWholeSource(request);
  front::Settings settings = request.compiler;
  if (request.function) settings.called = {*request.function};
  const Loaded loaded = loadAsThePageDoes(request.input, request.intake, settings);
  if (!loaded.compilation) return ExitStatus::BadInput;
  const front::CompiledSource& compilation = *loaded.compilation;
  const std::optional<FunctionId> only =
      request.function ? compilation.program().functionNamed(*request.function) : std::nullopt;
  if (loaded.ok() && request.function && !only)
    return refuse(compilation.program().describeMissingFunction(*request.function));
  if (const auto stage = stageAskedFor(request, compilation); loaded.ok() && !stage) return refuse(stage.error());
  std::optional<inspect::TimeReport> times;
  if (request.times) times = timeCompiling(compilation.sources(), request.compiler, only);
  if (request.json) {
    showJson(request, compilation, only, times);
  } else if (loaded.ok() && request.dot) {
    for (const FunctionId function : compilation.functionsToShow(only))
      print(dotOfView(request, compilation, function));
  } else if (loaded.ok() && request.svg) {
    return showSvg(compilation, only, request.figure);
  } else if (loaded.ok() && request.gas) {
    return showGas(compilation, only, request.syntax);
  } else if (loaded.ok() && times) {
    print(render::textOf(*times));
  } else if (loaded.ok()) {
    showText(request, compilation, only);
  }
  return loaded.ok() ? ExitStatus::Success : ExitStatus::BadInput;
}

Flag viewFlagOf(ShowRequest& request) {
  std::vector<std::string_view> names(render::kViewNames.begin(), render::kViewNames.end());
  names.insert(names.end(), {"times", "gas"});
  return flag::word("--view", "What to show (default: frame and asm)", std::move(names), [&request](size_t index) {
    request.times = index == render::kViewNames.size();
    request.gas = index == render::kViewNames.size() + 1;
    request.view = request.times || request.gas ? std::nullopt : std::optional(static_cast<render::View>(index));
  });
}

std::vector<Flag> flagsOf(ShowRequest& request) {
  return {
      flag::json(request.json),
      flag::input(request.input),
      viewFlagOf(request),
      flag::text("--func", "Show only this function", request.function).showing("NAME"),
      flag::word(
          "--syntax", "The listing's syntax (default: intel)", {"intel", "att"},
          [&request](size_t index) { request.syntax = index == 0 ? decode::Syntax::Intel : decode::Syntax::Att; }),
      flag::toggle("--svg", "Draw the frame map as SVG", request.svg).excluding({"--json"}),
      flag::toggle("--compact", "Draw it for a slide, without the reasons", request.figure.isCompact)
          .needing({"--svg"}),
      flag::toggle("--blank", "Draw it for an exam, with only addresses and sizes", request.figure.isBlank)
          .needing({"--svg"}),
      flag::toggle("--dot", "Draw the view for Graphviz, a graph for each function", request.dot)
          .excluding({"--json", "--svg"}),
      flag::text("--stage", "What is analysed: source (default), ssa, a pass, opt or machine", request.stage)
          .showing("STAGE"),
      flag::choice("--order", "In which liveness visits the blocks (default: backwards)", render::kOrderNames,
                   request.order),
      flag::number("--round", "Draw the live sets as this round leaves them", 0,
                   [&request](uint64_t round) {
                     request.round = static_cast<size_t>(round);
                     return std::optional<Failure>();
                   })
          .needing({"--dot"}),
      flag::language(request.intake),
      flag::with(request.intake),
      flag::set(request.compiler.overrides),
      flag::check(request.compiler.verify),
  };
}

}  // namespace

Command showCommand() {
  const auto request = std::make_shared<ShowRequest>();
  return {.name = "show",
          .summary = "Print the frame map and the decoded bytes, or another stage",
          .examples = {"spillway show sum.sir --set abi=win64", "spillway show sum.sir --view ssa --func sum",
                       "spillway show sum.sir --view frame --svg > frame.svg",
                       "spillway show sum.sir --view cfg --stage opt --dot | dot -Tsvg > cfg.svg",
                       "spillway show sum.sir --view gas > sum.s", "spillway show sum.sir --view times --set opt=2"},
          .flags = flagsOf(*request),
          .run = [request] { return show(*request); }};
}

}  // namespace spillway::shell
