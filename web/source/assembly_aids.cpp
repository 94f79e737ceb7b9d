#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/decode/decoded.h"
#include "core/front/assembly/recognition.h"
#include "core/front/assembly/registers.h"
#include "core/front/assembly/vocabulary.h"
#include "core/front/languages.h"
#include "web/reference/vocabulary.h"
#include "web/source/aids.h"

namespace spillway::web {
namespace {

using assembly::Syntax;

/// These come first, before the hundreds that start alike.
constexpr std::string_view kEverydayMnemonics =
    "mov movzx movsx movsxd lea push pop add sub imul idiv mul div inc dec neg not and or xor shl shr sar cmp test jmp "
    "jz "
    "jnz jl jle jnl jnle jb jbe jnb jnbe call ret leave cdq cqo cdqe syscall";
constexpr std::string_view kSectionNames[] = {".text", ".data", ".rodata", ".bss"};
constexpr std::string_view kOperandSizes[] = {"byte", "word", "dword", "qword"};

bool isEverydayMnemonic(const assembly::Mnemonic& mnemonic) {
  return !mnemonic.isWide && assembly::isAmong(mnemonic.id, kEverydayMnemonics);
}

Syntax syntaxOfShown(const Document& document) {
  return document.language() == Language::Nasm ? Syntax::Nasm : assembly::syntaxOfGnu(document.editor().text());
}

std::span<const Term> directivesIn(Syntax syntax) {
  return syntax == Syntax::Nasm ? nasmDirectives() : gnuDirectives();
}

class AssemblyCompletions : private CompletionList {
 public:
  AssemblyCompletions(const Document& document, size_t caret, TextRange word)
      : CompletionList(document, caret, word), syntax_(syntaxOfShown(document)) {}

  /// `before` is the line as far as the word.
  Completions run(std::string_view before) {
    const auto [first, operands] = splitStatement(before);
    const assembly::Mnemonic* mnemonic = assembly::findMnemonic(first, syntax_);
    if (first.empty()) {
      offerStatements();
    } else if (mnemonic != nullptr) {
      offerOperands(*mnemonic);
    } else if (equalsIgnoringCase(withoutLeading(first, "."), "section")) {
      if (operands.empty()) offerAll(kSectionNames, front::Role::Label);
    } else if (syntax_ == Syntax::Nasm && operands.empty() && termNamed(first, nasmDirectives()) == nullptr) {
      // NASM's labels need no colon.
      offerDirectives();
    } else {
      offerCode();
      offerData();
    }
    return take();
  }

 private:
  /// The first word after any labels and prefixes, and what follows it.
  static std::pair<std::string_view, std::string_view> splitStatement(std::string_view line) {
    std::string_view rest = trimmed(line.substr(line.rfind(';') + 1));
    while (true) {
      const std::string_view word = rest.substr(0, rest.find_first_of(" \t:"));
      rest = trimmed(rest.substr(word.size()));
      if (rest.starts_with(':')) {
        rest = trimmed(rest.substr(1));
      } else if (!assembly::prefixNamed(word)) {
        return {word, rest};
      }
    }
  }

  void offerStatements() {
    offerMnemonics(true);
    offerDirectives();
    offerMnemonics(false);
  }

  void offerMnemonics(bool isEveryday) {
    // GNU's assembler takes AT&T's names in Intel's syntax too, but nobody means to write them there.
    const Syntax spelling = syntax_ == Syntax::Att ? Syntax::Att : Syntax::Nasm;
    for (const std::string_view name : assembly::mnemonicsOf(spelling)) {
      if (!fits(name) || isEverydayMnemonic(*assembly::findMnemonic(name, spelling)) != isEveryday) continue;
      const std::string_view plain = assembly::plainMnemonic(name, spelling).value_or(name);
      offer(name, front::Role::Operation, std::string(plain == name ? "" : plain),
            helpOnMnemonic(plain).value_or(Help()).text);
    }
  }

  void offerDirectives() {
    for (const auto& [name, example, text] : directivesIn(syntax_))
      offer(name, front::Role::Keyword, std::string(example), std::string(text));
  }

  void offerOperands(const assembly::Mnemonic& mnemonic) {
    const bool goesToCode = assembly::isBranch(mnemonic.id);
    if (goesToCode) offerCode();
    offerRegisters();
    if (syntax_ != Syntax::Att) {
      offerAll(kOperandSizes, front::Role::Type);
      offer(syntax_ == Syntax::Nasm ? "rel" : "ptr", front::Role::Type);
    }
    offerData();
    if (!goesToCode) offerFunctions();
  }

  void offerRegisters() {
    constexpr std::pair<ZydisRegister, ZydisRegister> kRuns[] = {
        {ZYDIS_REGISTER_RAX, ZYDIS_REGISTER_R15},    {ZYDIS_REGISTER_RIP, ZYDIS_REGISTER_RIP},
        {ZYDIS_REGISTER_EAX, ZYDIS_REGISTER_R15D},   {ZYDIS_REGISTER_AL, ZYDIS_REGISTER_R15W},
        {ZYDIS_REGISTER_XMM0, ZYDIS_REGISTER_XMM15}, {ZYDIS_REGISTER_YMM0, ZYDIS_REGISTER_YMM15}};
    for (const auto& [first, last] : kRuns) {
      for (int number = first; number <= last; ++number) offerRegister(static_cast<ZydisRegister>(number));
    }
  }

  void offerRegister(ZydisRegister reg) {
    const std::string written = assembly::registerText(reg, syntax_);
    if (!fits(written) || (reg == ZYDIS_REGISTER_RIP && syntax_ == Syntax::Nasm)) return;
    Help help = helpOnForeignRegister(decode::nameOf(reg)).value_or(Help());
    const std::string_view what = trimmed(std::string_view(help.heading).substr(help.heading.find(':') + 1));
    offer(written, front::Role::Variable, std::string(what), std::move(help.text));
  }

  void offerCode() {
    for (const front::Outline::Function& function : outline().functions) offerLabels(function);
    offerFunctions();
    offerLibraryFunctions();
  }

  void offerData() {
    for (const FileId file : compiled().sources().ids()) {
      for (const front::Outline::Field& item : compiled().outline(file).data)
        offer(item.name, front::Role::Label, item.type);
    }
    offerLibraryData();
  }

  Syntax syntax_;
};

/// On the form that the line was assembled to, if it is sure which instruction the word is.
std::optional<Help> helpOnAssembled(const Document& document, size_t line) {
  const std::string_view text = document.editor().buffer().line(line);
  const std::vector<front::ColouredToken> tokens = front::colourLine(text, document.language());
  const auto isMnemonic = [&](const front::ColouredToken& token) {
    return token.role == front::Role::Operation && !assembly::prefixNamed(token.span.of(text));
  };
  if (!document.isListingCurrent() || std::count_if(tokens.begin(), tokens.end(), isMnemonic) != 1) return std::nullopt;
  const std::optional<InstructionRef> at = document.listing().firstInstructionOn(document.lineAt(line));
  if (!at || document.listing()[*at].isData) return std::nullopt;
  return helpOnInstruction(document.listing()[at->function].bytesOf(document.listing()[*at]));
}

std::optional<Help> helpOnWritten(const Document& document, const SourceWord& word, Syntax syntax) {
  const std::optional<std::string_view> plain = assembly::plainMnemonic(word.text, syntax);
  if (!plain) return std::nullopt;
  std::optional<Help> help = helpOnAssembled(document, word.line);
  if (!help) help = helpOnMnemonic(*plain);
  if (!help || equalsIgnoringCase(help->heading, word.text)) return help;
  const assembly::Mnemonic* mnemonic = assembly::findMnemonic(word.text, syntax);
  help->heading = fmt::format("{}: {}", word.text, help->heading);
  if (mnemonic->size != 0 && mnemonic->sourceSize == 0) help->heading += ", on " + counted(mnemonic->size, "byte");
  return help;
}

}  // namespace

Completions completeAssembly(const Document& document, size_t caret) {
  const std::optional<TextRange> word = wordToComplete(document, caret, "_.%");
  if (!word) return {};
  const TextBuffer& buffer = document.editor().buffer();
  return AssemblyCompletions(document, caret, *word)
      .run(buffer.slice({buffer.lineRange(buffer.lineAt(caret)).begin, word->begin}));
}

std::optional<Help> helpInAssembly(const Document& document, const SourceWord& word) {
  if (word.role == front::Role::Operation) return helpOnWritten(document, word, syntaxOfShown(document));
  if (word.role == front::Role::Variable) {
    const ZydisRegister reg = assembly::registerNamed(withoutLeading(word.text, "%"));
    return reg == ZYDIS_REGISTER_NONE ? std::nullopt : helpOnForeignRegister(decode::nameOf(reg));
  }
  const std::span<const Term> directives = document.language() == Language::Nasm ? nasmDirectives() : gnuDirectives();
  const Term* directive = word.role == front::Role::Keyword ? termNamed(word.text, directives) : nullptr;
  if (directive == nullptr) return std::nullopt;
  return Help{std::string(directive->example), std::string(directive->text)};
}

}  // namespace spillway::web
