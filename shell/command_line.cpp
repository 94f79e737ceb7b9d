#include "shell/command_line.h"

#include <algorithm>
#include <optional>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/words.h"
#include "core/ir/literal.h"
#include "shell/commands.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

constexpr std::string_view kExamples = R"(INPUT is a .sir file, - for standard input, or a playground link.

Examples:
  spillway show sum.sir --set regs=4      the frame map and the bytes, with four registers
  spillway run sum.sir sum 10             call sum(10) on this CPU
  spillway trace sum.sir sum 3 --break 5  its variables, each time that line 5 is reached
  spillway test tests/ --junit out.xml    every test in a folder, on every engine
  spillway verify sum.sir                 step the stepper and this CPU together
  spillway link sum.sir                   a link to share
  spillway serve sum.sir                  open it in the playground

Exit status: 0 success; 1 a test failed, or the run trapped, met a limit or was skipped;
2 bad input or usage; 3 an internal fault. A whole program has its own, and all of these are then 125.)";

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

void give(const Flag& flag, const std::string& value) {
  if (const std::optional<Failure> failure = flag.take(unshielded(value))) throw CLI::ValidationError(failure->message);
}

CLI::Option* addWithValue(CLI::App& parser, const Flag& flag) {
  const auto takeOne = [&flag](const std::string& value) { give(flag, value); };
  if (!flag.repeats) return parser.add_option_function<std::string>(flag.name, takeOne, flag.help);
  const auto takeAll = [&flag](const std::vector<std::string>& values) {
    for (const std::string& value : values) give(flag, value);
  };
  CLI::Option* option = parser.add_option_function<std::vector<std::string>>(flag.name, takeAll, flag.help);
  // A flag takes one word each time, or it would swallow the inputs after it.
  return option->allow_extra_args(option->get_positional());
}

void addFlag(CLI::App& parser, const Flag& flag) {
  CLI::Option* option = flag.isOn != nullptr ? parser.add_flag(flag.name, *flag.isOn, flag.help)
                                             : addWithValue(parser, flag)->type_name(flag.valueName);
  option->required(flag.isRequired);
  for (const std::string& other : flag.excluded) option->excludes(other);
  for (const std::string& other : flag.needed) option->needs(other);
}

class CommandLine {
 public:
  CommandLine() : parser_("An AMD64 JIT back end, with a playground.", "spillway") {
    parser_.set_version_flag("--version", "spillway " SPILLWAY_VERSION);
    parser_.footer(std::string(kExamples));
    parser_.require_subcommand(0, 1);
    for (const auto makeCommand : kCommands) commands_.push_back(makeCommand());
    for (const Command& command : commands_) add(command);
  }

  ExitStatus run(std::vector<std::string> arguments) {
    if (arguments.empty()) {
      printError(parser_.help());
      return ExitStatus::BadInput;
    }
    if (!arguments[0].starts_with('-') && std::find(names_.begin(), names_.end(), arguments[0]) == names_.end()) {
      return refuse(
          fmt::format("no command is called {}; {}", inQuotes(arguments[0]), hintAmong(arguments[0], names_)));
    }
    try {
      parse(std::move(arguments));
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return parser_.exit(error) == 0 ? ExitStatus::Success : ExitStatus::BadInput;
      return refuse(unshielded(error.what()) + " (see --help)");
    }
    return chosen_ == nullptr ? refuse("expected a command: " + listOfChoices(names_)) : chosen_->run();
  }

  /// There is a `--`. This does nothing unless the words before it suffice for a command that wants those after it.
  std::optional<ExitStatus> runWithRest(std::vector<std::string> arguments) {
    const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
    std::vector<std::string> rest(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
    try {
      parse(std::move(arguments));
    } catch (const CLI::ParseError&) {
      return std::nullopt;
    }
    if (chosen_ == nullptr || chosen_->afterDashes == nullptr) return std::nullopt;
    *chosen_->afterDashes = std::move(rest);
    return chosen_->run();
  }

 private:
  void parse(std::vector<std::string> arguments) {
    shieldLiterals(arguments);
    std::reverse(arguments.begin(), arguments.end());
    parser_.parse(arguments);
  }

  void add(const Command& command) {
    names_.push_back(command.name);
    CLI::App& parser = *parser_.add_subcommand(std::string(command.name), std::string(command.summary));
    parser.footer(fmt::format("Examples:\n  {}", fmt::join(command.examples, "\n  ")));
    parser.callback([this, &command] { chosen_ = &command; });
    for (const Flag& flag : command.flags) addFlag(parser, flag);
  }

  std::vector<Command> commands_;
  std::vector<std::string_view> names_;
  CLI::App parser_;
  const Command* chosen_ = nullptr;
};

}  // namespace

ExitStatus runCommandLine(std::vector<std::string> arguments) {
  const bool hasDashes = std::find(arguments.begin(), arguments.end(), "--") != arguments.end();
  if (const std::optional<ExitStatus> status = hasDashes ? CommandLine().runWithRest(arguments) : std::nullopt)
    return *status;
  return CommandLine().run(std::move(arguments));
}

}  // namespace spillway::shell
