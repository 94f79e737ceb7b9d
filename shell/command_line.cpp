#include "shell/command_line.h"

#include <algorithm>
#include <cstdlib>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/ir/literal.h"
#include "shell/commands/commands.h"
#include "shell/terminal.h"

namespace spillway::shell {
namespace {

constexpr std::string_view kExamples = R"(INPUT is a .sir file, - for standard input, or a playground link.

Examples:
  spillway show sum.sir --set regs=4      the frame map and the bytes, with four registers
  spillway run sum.sir sum 10             call sum(10) on this CPU
  spillway test tests/ --junit out.xml    every test in a folder, on every engine
  spillway verify sum.sir                 step the stepper and this CPU together
  spillway link sum.sir                   a link to share
  spillway serve sum.sir                  open it in the playground

Exit status: 0 success; 1 a test failed, or the run trapped, met a limit or was skipped;
2 bad input or usage; 3 an internal fault.)";

// CLI11 would take `-inf` for a flag, split `[1, 2]` in two, read `{}` as nothing, and give `--against=` the next word.
// Behind this mark, it leaves them alone.
constexpr char kShield = '\x1f';

void shieldLiterals(std::vector<std::string>& arguments) {
  for (std::string& argument : arguments) {
    const size_t equals = argument.starts_with("--") ? argument.find('=') : std::string::npos;
    const size_t start = equals == std::string::npos ? 0 : equals + 1;
    const std::string_view value = std::string_view(argument).substr(start);
    const bool isNegative = value.size() > 1 && value[0] == '-' &&
                            (value.find_first_of("0123456789.") == 1 || isWrittenAsFloat(value.substr(1)));
    if (isNegative || value.empty() || std::string_view("[{%+\x1f").find(value[0]) != std::string_view::npos)
      argument.insert(start, 1, kShield);
  }
}

std::string unshielded(std::string text) {
  if (const size_t mark = text.find(kShield); mark != std::string::npos) text.erase(mark, 1);
  return text;
}

class CommandLine {
 public:
  explicit CommandLine(const std::string& defaultSite) : app_("An AMD64 JIT back end, with a playground.", "spillway") {
    const char* base = std::getenv("SPILLWAY_BASE");
    request_.base = base == nullptr ? "" : base;
    request_.site = defaultSite;
    app_.set_version_flag("--version", "spillway " SPILLWAY_VERSION);
    app_.footer(std::string(kExamples));
    app_.require_subcommand(0, 1);
    addShow();
    addRun();
    addTest();
    addVerify();
    addLink();
    addServe();
    addFrame();
    addLesson();
    addFuzz();
  }

  ExitStatus run(std::vector<std::string> arguments) {
    if (arguments.empty()) {
      printError(app_.help());
      return ExitStatus::BadInput;
    }
    if (!arguments[0].starts_with('-') && std::find(names_.begin(), names_.end(), arguments[0]) == names_.end()) {
      return refuse(
          fmt::format("no command is called {}; {}", inQuotes(arguments[0]), hintAmong(arguments[0], names_)));
    }
    shieldLiterals(arguments);
    std::reverse(arguments.begin(), arguments.end());
    try {
      app_.parse(arguments);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return app_.exit(error) == 0 ? ExitStatus::Success : ExitStatus::BadInput;
      return refuse(unshielded(error.what()) + " (see --help)");
    }
    return command_ == nullptr ? refuse("expected a command: " + listOfChoices(names_)) : command_(request_);
  }

 private:
  using Command = ExitStatus (*)(const Request&);

  CLI::App& addCommand(const char* name, Command command, const std::string& summary, std::string_view examples) {
    names_.emplace_back(name);
    CLI::App& app = *app_.add_subcommand(name, summary);
    app.footer(fmt::format("Examples:\n{}", examples));
    app.callback([this, command] { command_ = command; });
    app.add_flag("--json", request_.json, "Print JSON");
    return app;
  }

  template <class Take>
  static CLI::Option* addText(CLI::App& app, const std::string& name, const std::string& help, const Take& take) {
    return app.add_option_function<std::string>(
        name, [take](const std::string& text) { take(unshielded(text)); }, help);
  }

  template <class Take>
  static CLI::Option* addTexts(CLI::App& app, const std::string& name, const std::string& help, Take take) {
    const auto takeAll = [take](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) take(unshielded(text));
    };
    return app.add_option_function<std::vector<std::string>>(name, takeAll, help);
  }

  /// An empty name, or the next flag in its place, is most likely a variable that is not set.
  static CLI::Option* addName(CLI::App& app, const std::string& name, const std::string& help, std::string& value) {
    return addText(app, name, help, [name, &value](std::string text) {
      if (text.empty()) throw CLI::ValidationError(name + " needs a name, and got an empty one");
      if (text.starts_with("--"))
        throw CLI::ValidationError(name + " needs a name, and got the flag " + inQuotes(text));
      value = std::move(text);
    });
  }

  /// An option whose value is one of some words. `take` gets its place among them.
  template <class Take>
  static void addChoice(CLI::App& app, const std::string& name, const std::string& help,
                        const std::vector<std::string_view>& choices, Take take) {
    const auto choose = [=](const std::string& word) {
      const std::optional<size_t> index = findWord(word, choices);
      if (!index)
        throw CLI::ValidationError(fmt::format("{} cannot be {}; {}", name, inQuotes(word), hintAmong(word, choices)));
      take(*index);
    };
    addText(app, name, help, choose)->type_name(fmt::format("{}", fmt::join(choices, "|")));
  }

  CLI::Option* addInput(CLI::App& app, const std::string& name = "INPUT",
                        const std::string& help = "A file, - for standard input, or a link") {
    return addText(app, name, help, [this](std::string input) { request_.inputs.push_back(std::move(input)); });
  }

  void addSettings(CLI::App& app) {
    const auto take = [this](const std::string& text) {
      Result<program::Override> setting = program::parseOverride(text);
      if (!setting) throw CLI::ValidationError("--set", setting.error());
      request_.overrides.push_back(std::move(*setting));
    };
    addTexts(app, "--set", "Override an option of the input; may be repeated", take)
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
  }

  void addCompilerFlags(CLI::App& app) {
    addSettings(app);
    app.add_flag("--check", request_.check, "Check the compiler: the SSA form after each pass, and the allocation");
  }

  void addCall(CLI::App& app, const std::string& help) {
    addText(app, "FUNC", help, [this](std::string name) { request_.function = std::move(name); });
    addTexts(app, "ARG", "Its arguments, as literals",
             [this](std::string literal) { request_.arguments.push_back(std::move(literal)); });
  }

  void addTimeout(CLI::App& app) {
    const auto take = [this](const std::string& text) {
      constexpr double kLongest = 1e6;
      char* end = nullptr;
      request_.timeoutSeconds = std::min(std::strtod(text.c_str(), &end), kLongest);
      const bool isDecimal = text.find_first_of("xX") == std::string::npos;
      if (!isDecimal || *end != '\0' || !(request_.timeoutSeconds > 0))
        throw CLI::ValidationError("--timeout takes a number of seconds above 0, not " + inQuotes(text));
    };
    addText(app, "--timeout", fmt::format("The limit on each run's processor time (default: {})", limits::kRunSeconds),
            take)
        ->type_name("SECONDS");
  }

  template <class Take>
  static CLI::Option* addNumber(CLI::App& app, const std::string& name, const std::string& help, uint64_t least,
                                Take take) {
    const auto parse = [=](const std::string& text) {
      const std::optional<uint64_t> number = numberIn(text);
      if (number < least)
        throw CLI::ValidationError(fmt::format("{} takes a number from {} up, not {}", name, least, inQuotes(text)));
      take(*number);
    };
    return addText(app, name, help, parse)->type_name("N");
  }

  void addJobs(CLI::App& app) {
    addNumber(app, "-j,--jobs", "How many processes to use (default: one for each usable core)", 1,
              [this](uint64_t jobs) { request_.jobs = static_cast<unsigned>(std::min<uint64_t>(jobs, UINT16_MAX)); });
  }

  void addInputs(CLI::App& app) {
    addTexts(app, "INPUT", "Files, folders, links, .links files, or - for standard input", [this](std::string input) {
      request_.inputs.push_back(std::move(input));
    })->required();
  }

  void addEngine(CLI::App& app, const std::string& help, bool offersAll) {
    std::vector<std::string_view> choices(kEngineNames.begin(), kEngineNames.end());
    if (offersAll) choices.emplace_back("all");
    addChoice(app, "--engine", help, choices, [this](size_t index) {
      if (index < kEngineNames.size()) request_.engine = static_cast<Engine>(index);
    });
  }

  void addBase(CLI::App& app) {
    addText(app, "--base", "The public playground that links point at (default: $SPILLWAY_BASE)",
            [this](std::string base) { request_.base = std::move(base); })
        ->type_name("URL");
  }

  void addShow() {
    CLI::App& app =
        addCommand("show", show, "Print the frame map and the decoded bytes, or another stage",
                   "  spillway show sum.sir --set abi=win64\n  spillway show sum.sir --view ssa --func sum\n"
                   "  spillway show sum.sir --view frame --svg > frame.svg");
    addInput(app)->required();
    addChoice(app, "--view", "What to show (default: frame and asm)", {kViewNames.begin(), kViewNames.end()},
              [this](size_t index) { request_.view = static_cast<View>(index); });
    addText(app, "--func", "Show only this function", [this](std::string name) {
      request_.function = std::move(name);
    })->type_name("NAME");
    addChoice(app, "--syntax", "The listing's syntax (default: intel)", {"intel", "att"},
              [this](size_t index) { request_.syntax = static_cast<decode::Syntax>(index); });
    app.add_flag("--svg", request_.svg, "Draw the frame map as SVG")->excludes("--json");
    addCompilerFlags(app);
  }

  void addRun() {
    CLI::App& app =
        addCommand("run", shell::run, "Call one function, and print its output and result",
                   "  spillway run sum.sir sum 10\n  spillway run floats.sir clamp -inf 0.5 --engine interp --json");
    addInput(app)->required();
    addCall(app, "The function to call (default: the call that a link was stepping)");
    addEngine(app, "What runs it (default: native, or else the stepper)", false);
    addTimeout(app);
    addCompilerFlags(app);
  }

  void addTest() {
    CLI::App& app =
        addCommand("test", test, "Run every test once on each engine, and check every expectation",
                   "  spillway test sum.sir\n  spillway test tests/ --matrix --require-native=v3 --junit report.xml\n"
                   "  spillway test submissions/ --against key.sir --csv grades.csv");
    addInputs(app);
    addEngine(app, "What runs them (default: all)", true);
    addTimeout(app);
    addCompilerFlags(app);
    addSelection(app);
    addJobs(app);
    app.add_flag("--watch", request_.watches, "Run again whenever a file changes");
    app.add_flag("--matrix", request_.matrix, "Also run each test across opt, cpu, regs, abi, locals and stress");
    app.add_flag("--update", request_.updatesSnapshots, "Write each file's snapshot, in place of checking it")
        ->excludes("--set");
    addChoice(app, "--require-native", "Fail what cannot run on this CPU, up to that level", {"v2", "v3", "v4"},
              [this](size_t index) { request_.requiredLevel = static_cast<Cpu>(index); });
    addName(app, "--junit", "Also write a JUnit report", request_.junitFile)->type_name("FILE");
    addName(app, "--against", "Grade each input by this one's options, tests and expects", request_.key)
        ->type_name("KEY")
        ->excludes("--matrix", "--update", "--filter");
    addName(app, "--csv", "Also write the grades as CSV", request_.csvFile)->type_name("FILE")->needs("--against");
    addBase(app);
  }

  void addSelection(CLI::App& app) {
    addTexts(app, "--filter", "Run only those whose 'FILE:LINE: NAME' has this text; may be repeated",
             [this](std::string text) { request_.filters.push_back(std::move(text)); })
        ->type_name("TEXT")
        ->allow_extra_args(false);
    const auto takeShard = [this](const std::string& text) {
      const auto slash = std::find(text.begin(), text.end(), '/');
      const uint64_t shard = numberIn({text.begin(), slash}).value_or(0);
      request_.shardCount = slash == text.end() ? 0 : numberIn({slash + 1, text.end()}).value_or(0);
      if (shard == 0 || shard > request_.shardCount)
        throw CLI::ValidationError("--shard takes I/N, with I from 1 to N, not " + inQuotes(text));
      request_.shard = shard - 1;
    };
    addText(app, "--shard", "Take only the Ith of every N files", takeShard)->type_name("I/N");
  }

  void addVerify() {
    CLI::App& app =
        addCommand("verify", verify, "Step the stepper and this CPU together, and report the first difference",
                   "  spillway verify sum.sir\n  spillway verify sum.sir sum 1000 --timeout 60");
    addInput(app)->required();
    addCall(app, "The function to call (default: those of the tests)");
    addTimeout(app);
    addCompilerFlags(app);
  }

  void addLink() {
    CLI::App& app = addCommand("link", link, "Print a playground link that holds the input",
                               "  spillway link sum.sir --set regs=4 --base https://example.org/spillway/");
    addInput(app)->required();
    addBase(app);
    addSettings(app);
  }

  void addServe() {
    CLI::App& app = addCommand("serve", serve, "Serve the playground to this machine",
                               "  spillway serve\n  spillway serve sum.sir --port 0 --no-open");
    addInput(app);
    const auto takePort = [this](uint64_t port) {
      if (port > UINT16_MAX) throw CLI::ValidationError(fmt::format("--port is at most {}, not {}", UINT16_MAX, port));
      request_.port = static_cast<int>(port);
    };
    addNumber(app, "--port", fmt::format("0 picks a free one (default: {}, or else the next)", kUsualPort), 0,
              takePort);
    app.add_flag_callback(
        "--no-open", [this] { request_.opensBrowser = false; }, "Do not open a browser");
    addName(app, "--site", "The built site (default: ../site, from this program)", request_.site)->type_name("DIR");
    addBase(app);
    addSettings(app);
  }

  void addFrame() {
    CLI::App& app = addCommand(
        "frame", frame, "Replay frame-map operations, a JSON object a line",
        R"(  echo '{"cfg":{"word":8,"align":16,"ret":8,"minOut":0,"maxFrame":4096},"ops":[["spill","DWORD"],["finish"]]}' | spillway frame)");
    addInput(app, "FILE", "The lines to replay (default: standard input)");
  }

  void addLesson() {
    CLI::App& app = addCommand("lesson", lesson, "Check that a lesson's start fails its goal and its solution meets it",
                               "  spillway lesson loops.sir\n  spillway lesson loops.sir --solution");
    app.remove_option(app.get_option("--json"));
    addInputs(app);
    app.add_flag("--solution", request_.printsSolution, "Print the solved program instead");
    addTimeout(app);
  }

  void addFuzz() {
    CLI::App& app =
        addCommand("fuzz", runFuzzer, "Run random programs on all engines, and shrink the first disagreement",
                   "  spillway fuzz --count 10000\n  spillway fuzz --seed 7 --count 1 --set opt=2 > fault.sir");
    addNumber(app, "--seed", "That of the first program (default: a random one)", 0,
              [this](uint64_t seed) { request_.seed = seed; });
    addNumber(app, "--count", fmt::format("How many programs (default: {})", request_.count), 1,
              [this](uint64_t count) { request_.count = std::min<uint64_t>(count, INT64_MAX); });
    addJobs(app);
    addTimeout(app);
    addSettings(app);
    addBase(app);
  }

  CLI::App app_;
  std::vector<std::string_view> names_;
  Request request_;
  Command command_ = nullptr;
};

}  // namespace

ExitStatus runCommandLine(std::vector<std::string> arguments, const std::string& defaultSite) {
  return CommandLine(defaultSite).run(std::move(arguments));
}

}  // namespace spillway::shell
