#include "core/engines/call_text.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/engines/arrays.h"
#include "core/ir/literal.h"

namespace spillway {
namespace {

/// Where the quote at `start` is closed; or `start`, if it never is.
size_t endOfQuotation(std::string_view text, size_t start) {
  for (size_t at = start + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[start]) return at;
  }
  return start;
}

constexpr std::string_view kReads = " reads \"";

bool takesArgv(const program::Function& main) {
  const std::vector<PassedType> parameters = main.prototype().parameters;
  const auto isPlainPointer = [](const PassedType& each) { return each == PassedType{Type::Ptr}; };
  return (parameters.size() == 2 || parameters.size() == 3) && isInteger(parameters[0].type) &&
         std::all_of(parameters.begin() + 1, parameters.end(), isPlainPointer);
}

}  // namespace

CallParts CallParts::of(std::string_view text) {
  // A string among the arguments may end with the word.
  const size_t afterCall = text.find(fmt::format("){}", kReads));
  const size_t reads = afterCall == std::string_view::npos ? text.find(kReads) : afterCall + 1;
  const size_t input = reads + kReads.size();
  if (reads == std::string_view::npos || input == text.size() || !text.ends_with('"')) return {text};
  return {text.substr(0, reads), text.substr(input, text.size() - input - 1)};
}

std::string CallParts::joined() const {
  return input.empty() ? std::string(call) : fmt::format("{}{}{}\"", call, kReads, input);
}

std::string callTextOf(const Compilation& compilation, const Call& call) {
  const std::string text = describe(compilation, call);
  return call.input.text().empty() ? text : fmt::format("{} reads {}", text, stringLiteral(call.input.text()));
}

std::optional<FunctionId> entryOf(const program::Program& program) {
  const std::optional<FunctionId> main = program.functionNamed("main");
  const std::optional<FunctionId> start = program.functionNamed("_start");
  return main && !(start && program.functions[*start].isAssembly()) ? main : start;
}

Result<Call> callOfProgram(const Compilation& compilation, const std::string& name,
                           std::span<const std::string> arguments) {
  const std::optional<FunctionId> entry = entryOf(compilation.program());
  if (!entry) return Failure{"FUNC is required, unless the program has a 'main' or the input is a link with 'run='"};
  const program::Function& main = compilation.program().functions[*entry];
  if (main.resultType != Type::None && !isInteger(main.resultType))
    return Failure{fmt::format("{} gives no integer, which an exit status is; name it as FUNC", inQuotes(main.name))};
  if (main.parameters.count == 0 && !main.isUntyped()) return Call{*entry};
  if (!main.isUntyped() && !takesArgv(main)) return parseCall(compilation, main.name, arguments);

  LentArray argv = {.element = Type::Ptr, .isRaw = true, .strings = {name}};
  argv.strings.insert(argv.strings.end(), arguments.begin(), arguments.end());
  Call call = {*entry, {argv.strings.size()}};
  lend(call, std::move(argv));
  if (main.parameters.count == 3) lend(call, {.element = Type::Ptr, .isRaw = true});
  if (std::optional<Failure> failure = whyNoRoom(compilation, call)) return std::move(*failure);
  return call;
}

Result<Call> parseCallText(const Compilation& compilation, std::string_view text) {
  const CallParts parts = CallParts::of(trimmed(text));
  text = trimmed(parts.call);
  const size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return Failure{"write a call, such as f(1, 2)"};
  const std::string_view arguments = text.substr(open + 1, text.size() - open - 2);
  Result<Call> call = parseCall(compilation, trimmed(text.substr(0, open)), splitAtCommas(arguments));
  if (!call || parts.input.empty()) return call;
  Result<std::string> input = unescaped(parts.input);
  if (!input) return Failure{"the input has an " + input.error()};
  call->input = Input(std::move(*input));
  return call;
}

std::vector<std::string> splitAtCommas(std::string_view text) {
  std::vector<std::string> parts;
  if (trimmed(text).empty()) return parts;
  size_t start = 0;
  bool isInBrackets = false;
  for (size_t end = 0; end < text.size(); ++end) {
    if (text[end] == '"' || text[end] == '\'') end = endOfQuotation(text, end);
    if (text[end] == '[' || text[end] == ']') isInBrackets = text[end] == '[';
    if (text[end] != ',' || isInBrackets) continue;
    parts.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  parts.emplace_back(trimmed(text.substr(start)));
  return parts;
}

}  // namespace spillway
