#include "tests/fuzz/probes.h"

#include <algorithm>
#include <span>

#include "core/amd64/convention.h"
#include "core/base/check.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/claims/verdict.h"
#include "core/course/goal.h"
#include "core/course/handing_out.h"
#include "core/course/items.h"
#include "core/course/leak.h"
#include "core/course/lesson.h"
#include "core/decode/fields.h"
#include "core/decode/hex_text.h"
#include "core/front/assembly/assemble.h"
#include "core/front/assembly/recognition.h"
#include "core/front/bril/json.h"
#include "core/front/compile.h"
#include "core/front/languages.h"
#include "core/libc/library.h"
#include "core/program/options.h"
#include "core/render/json.h"
#include "core/share/link.h"
#include "core/stepper/memory.h"
#include "core/vm/machine_caller.h"
#include "tests/assembly/soundness.h"

namespace spillway::fuzz {
namespace {

void runALittle(const std::shared_ptr<const Compilation>& compilation, const claims::Test& test) {
  constexpr uint64_t kFuel = 2000;
  const auto endingOn = [&](Engine engine) { return Run::start(engine, compilation, test.call)->advance(kFuel); };
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper}) {
    const std::optional<Outcome> outcome = endingOn(engine);
    if (outcome && outcome->status == Status::Fault) internalFault(outcome->message);
  }
}

/// Says whether the text is free of errors.
bool compileAndRun(const std::string& text, Language language) {
  // A few bytes can ask for a heap or a frame that takes long just to clear.
  const auto compilation =
      front::compile(oneFile(text, language),
                     {{*program::parseOverride("heap=100000"), *program::parseOverride("max_frame=100000")}, true});
  require(compilation->ok() || !compilation->diagnostics().empty(), "it fails without a message");
  for (const Diagnostic& diagnostic : compilation->diagnostics()) {
    require(diagnostic.span.end() <= text.size() && diagnostic.line > 0, "a message has no place");
    require(printable(diagnostic.message) == diagnostic.message, "a message could drive a terminal");
  }
  JsonWriter json;
  render::writeReport(json, *compilation, compilation->diagnostics());
  for (const claims::Expectation& expectation : compilation->claims().expectations) {
    if (compilation->ok()) judge(*compilation, expectation);
  }
  if (compilation->ok() && !compilation->claims().tests.empty())
    runALittle(compilation, compilation->claims().tests[0]);
  return compilation->ok();
}

/// A machine that has nothing but the C library. Each of its words on the stack is one more argument.
class BareLibrary {
 public:
  BareLibrary() : memory_(image_), arena_(image_->arena()) {}

  uint64_t place(std::string_view text) {
    const uint64_t block = arena_.allocate(text.size() + 1);
    memory_.write(block, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
    return block;
  }

  /// The registers beyond the given arguments repeat the last.
  std::optional<uint64_t> call(std::string_view name, const std::vector<uint64_t>& arguments) {
    guest::Registers registers;
    const std::span<const Reg> places = amd64::conventionOf(Abi::SystemV).generalArguments;
    for (size_t i = 0; i < places.size(); ++i) registers[places[i]] = arguments[std::min(i, arguments.size() - 1)];
    registers[Reg::Rax] = 1;
    registers[Reg::Xmm0] = arguments.back() * 0x9e37'79b9'7f4a'7c15;
    registers[Reg::Rsp] = image_->stack().address;
    const LibraryId function = *librarySymbolNamed(name);
    vm::MachineCaller caller(*image_, registers, memory_, arena_, {.function = function});
    const libc::Reply reply = library_.call(function, caller, output_);
    if (reply.is == libc::Reply::Is::Ended)
      require(printable(library_.ending().message) == library_.ending().message, "a message could drive a terminal");
    return reply.is == libc::Reply::Is::Returned ? std::optional(reply.value) : std::nullopt;
  }

  uint64_t word(uint64_t address) const { return memory_.word(address); }

 private:
  std::shared_ptr<const guest::Image> image_ = std::make_shared<const guest::Image>(
      guest::Image{.stackSize = kPageSize, .dataSize = kLibraryDataBytes, .arenaSize = limits::kMebibyte});
  stepper::Memory memory_;
  libc::Arena arena_;
  libc::Library library_;
  Output output_;
};

}  // namespace

void probeText(std::string_view bytes) {
  const std::string text = decodeText(std::string(bytes));
  const std::optional<course::Lesson> lesson = course::readLesson(course::withoutSolution(text));
  require(!lesson || lesson->solution.empty(), "a solution was left in");
  Link handout = {text, {{"break", "1,7"}, {"caret", "9"}}};
  course::handOut(handout);
  for (const course::Item& item : course::itemsOf(handout.source))
    require(!item.isHidden, "a hidden claim was left in");
  require(course::goalOf(text, Language::Sir).find("\n\n") == std::string::npos, "a goal has an empty line");
  Link link = {text, {{"break", "1,7,f.0"}, {"caret", std::to_string(text.size())}}};
  const std::string spoilers = course::holdBackSpoilers(link);
  require(link.source.size() + spoilers.size() == text.size(), "a note was lost");
  require(link["caret"] == std::to_string(link.source.size()), "the caret has left its place");
  require(course::findLeak(oneFile(text)) == course::findLeak(oneFile(text), oneFile(text)),
          "a text leaks more for being pinned");

  compileAndRun(text, Language::Sir);
}

void probeBril(std::string_view bytes) {
  const std::string text = decodeText(std::string(bytes));
  const bool isRight = compileAndRun(text, Language::Bril);
  if (const std::optional<std::string> converted = bril::textOfJson(text))
    require(compileAndRun(*converted, Language::Bril) == isRight, "JSON and its text are not both right or both wrong");
  for (const std::string_view line : linesOf(text)) {
    for (const front::ColouredToken& token : front::colourLine(line, Language::Bril))
      require(token.span.end() <= line.size(), "a colour is outside its line");
  }
  const front::Outline outline = front::frontEndOf(Language::Bril).outlineOf(text);
  for (const front::Outline::Function& function : outline.functions) {
    for (const front::Outline::Variable& variable : function.variables) {
      for (const Span mention : variable.mentions)
        require(mention.of(text) == variable.name, "a mention is of another name");
    }
  }
}

void probeAssembly(std::string_view bytes) {
  const std::string text = decodeText(std::string(bytes));
  const bool isNasm = assembly::looksLike(assembly::Dialect::Nasm, text);
  const Language language = isNasm ? Language::Nasm : Language::Gas;
  Diagnostics diagnostics;
  const object::Assembly result =
      assembly::assemble(text, isNasm ? assembly::Dialect::Nasm : assembly::Dialect::Gas, diagnostics);
  assembly::requireSound(result, text);
  // A few bytes can ask for more than there is time to link.
  const auto isLarge = [](const object::Assembly::Section& section) { return section.size > 100'000; };
  if (std::any_of(result.sections.begin(), result.sections.end(), isLarge)) return;
  compileAndRun(text, language);
  front::frontEndOf(language).outlineOf(text);
  for (const std::string_view line : linesOf(text)) {
    for (const front::ColouredToken& token : front::colourLine(line, language))
      require(token.span.end() <= line.size(), "a colour is outside its line");
  }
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

void probeHex(std::string_view bytes) {
  const decode::PastedBytes pasted = decode::readHex(bytes);
  require(pasted.runs.empty() != pasted.problem.empty(), "it has both bytes and a problem, or neither");
  require(printable(pasted.problem) == pasted.problem, "a message could drive a terminal");
  require(pasted.runs.empty() || decode::readHex(decode::onOneLine(bytes)) == pasted, "a link would change it");
  for (const decode::ByteRun& run : pasted.runs) {
    for (std::span<const uint8_t> rest = run.bytes; !rest.empty();) {
      const std::optional<decode::Instruction> instruction = decode::instructionAt(rest, 0, decode::Syntax::Att);
      const std::vector<decode::Field> fields = decode::fieldsOf(rest);
      const size_t length = fields.empty() ? 0 : fields.back().offset + fields.back().size;
      require(length == (instruction ? instruction->length : 0), "the fields do not tile the instruction");
      rest = rest.subspan(std::max<size_t>(length, 1));
    }
  }
}

void probeFormat(std::string_view bytes) {
  constexpr uint64_t kRoom = 64;
  bytes = bytes.substr(0, kPageSize);
  const size_t formatSize = std::min(bytes.find('\n'), bytes.size());
  BareLibrary library;
  const uint64_t format = library.place(bytes.substr(0, formatSize));
  const uint64_t text = library.place(bytes.substr(formatSize));
  const uint64_t printed = library.place(std::string(kRoom + sizeof(uint64_t), '\xff'));
  const uint64_t target = library.place(std::string(kPageSize, 'a'));
  library.call("snprintf", {printed, kRoom, format, target});
  require(library.word(printed + kRoom) == UINT64_MAX, "snprintf has written too much");
  const auto stored = static_cast<int32_t>(library.call("sscanf", {text, format, target}).value_or(0));
  require(stored >= -1 && stored <= std::count(bytes.begin(), bytes.end(), '%'), "sscanf has miscounted");
  for (const char* reader : {"strtod", "strtof", "strtol", "strtoul"}) {
    require(library.call(reader, {text, target, 0}).has_value(), "a number has ended the run");
    require(library.word(target) - text <= bytes.size() - formatSize, "a number ends outside its text");
  }
}

}  // namespace spillway::fuzz
