#include "core/front/assembly/gas_reader.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/front/assembly/data.h"
#include "core/front/assembly/expression.h"
#include "core/front/assembly/gas_data.h"
#include "core/front/assembly/gas_directives.h"
#include "core/front/assembly/instruction_reader.h"
#include "core/front/assembly/literals.h"
#include "core/front/assembly/repeats.h"

namespace spillway::assembly {
namespace {

constexpr BlockWords kGasRepeats = {".rept .rep .irp .irpc", ".endr"};

class GasReader {
 public:
  GasReader(Draft& draft, const Survey& survey, bool wantsPreprocessor)
      : draft_(draft),
        strayData_(survey.strayData),
        lexer_(draft.text, Dialect::Gas, &survey.demangled),
        repeats_(lexer_, draft, kGasRepeats),
        wantsPreprocessor_(wantsPreprocessor) {}

  void run() {
    while (!hasEnded_ && !draft_.isTooLarge && statement_.readFrom(lexer_)) {
      if (statement_.comment()) readComment(*statement_.comment());
      readStatement();
      statement_.expectEnd();
      if (statement_.mistake()) report(*statement_.mistake());
    }
    draft_.flushPrefixes();
    repeats_.finish();
    placeReserved();
  }

 private:
  using Does = GasDirective::Does;
  using Symbol = object::Assembly::Symbol;

  /// By `.lcomm`, or by `.local` and `.comm`.
  struct Reserved {
    SymbolId id;
    Span name;
    uint64_t size;
    uint32_t alignment;
  };

  /// Those who come from NASM write a comment after `;`, and it then reads as a statement.
  void report(Mistake mistake) {
    if (statement_.sharesLine() && !isKnownStatement_)
      mistake.hint = "';' starts another statement, and a comment starts with '#'";
    if (hasUnknownDemangledName()) {
      mistake.message = "this has a name of C++ that no label defines";
      mistake.hint = "in Compiler Explorer, show directives or turn off demangling";
    }
    draft_.error(std::move(mistake));
  }

  bool hasUnknownDemangledName() {
    const std::vector<Token>& tokens = statement_.tokens();
    const auto isScope = [](const Token& a, const Token& b) { return a.isSign(":") && b.isSign(":"); };
    return std::adjacent_find(tokens.begin(), tokens.end(), isScope) != tokens.end();
  }

  void readComment(const Token& comment) {
    draft_.notePrototype(comment);
    if (!statement_.tokens().empty() || !comment.text.starts_with('#')) return;
    const std::string_view rest =
        wantsPreprocessor_ ? withoutLeading(comment.text.substr(1), " \t") : comment.text.substr(1);
    const std::string_view word = rest.substr(0, std::find_if_not(rest.begin(), rest.end(), isLetter) - rest.begin());
    if (word != lowered(word)) return;
    if (wantsPreprocessor_ && isOneOf(word, "include define undef if ifdef ifndef elif else endif error")) {
      draft_.error({comment.span, fmt::format("#{} needs the C preprocessor, which is not run on assembly", word),
                    "paste the output of gcc -E, or use .equ for a constant"});
    } else if (isOneOf(word, "include define ifdef ifndef")) {
      draft_.warn({comment.span, fmt::format("#{} is only a comment here, since the C preprocessor is not run", word),
                   word == "define" ? "use .equ for a constant" : ""});
    }
  }

  void readStatement() {
    isKnownStatement_ = false;
    while (statement_.peek(1).isSign(":")) readLabel();
    if (statement_.atEnd()) return;
    const Token first = statement_.peek();
    const bool canBeName = first.is == Token::Is::Name || first.is == Token::Is::String;
    if (canBeName && (statement_.peek(1).isSign("=") || statement_.peek(1).isSign("=="))) {
      if (first.text == ".") return readAssignmentToDot();
      return readSet(true);
    }
    if (first.is == Token::Is::Name && first.text.starts_with('.')) return readDirective();
    if (draft_.sections.isDropping()) return statement_.skipRest();
    if (macros_.contains(first.text)) return statement_.failQuietly();
    isKnownStatement_ = statement_.sharesLine() && startsInstruction(first.text, draft_.syntax);
    readInstruction(statement_, draft_);
  }

  /// In a text that has lost its sections, each label says which it is in.
  void guessSection(const Token& label) {
    constexpr uint32_t kWidestVector = 32;
    if (!strayData_.contains(label.span.offset)) return switchTo(draft_.sections.open(*usualSection(".text")));
    switchTo(draft_.sections.open(*usualSection(label.text.starts_with(".L") ? ".rodata" : ".data")));
    DataWriter(statement_, draft_, label.span).align(kWidestVector, 0);
  }

  void readLabel() {
    const Token name = statement_.take();
    statement_.take();
    if (!strayData_.empty()) guessSection(name);
    if (name.is == Token::Is::Name || name.is == Token::Is::String)
      return draft_.defineLabel(draft_.symbolFor(name), name.span);
    if (name.is != Token::Is::Number || !std::all_of(name.text.begin(), name.text.end(), isDigit))
      return statement_.fail(
          {name.span, inQuotes(name.text) + " cannot be a label", "a name starts with a letter, '_' or '.'"});
    draft_.defineLabel(draft_.numberedLabel(name.text, true, name.span), name.span);
    ++draft_.numberedLabels[name.text];
  }

  void readDirective() {
    const Token name = statement_.take();
    const GasDirective* directive = findGasDirective(name.text);
    if (directive == nullptr) return refuseUnknown(name);
    isKnownStatement_ = true;
    switch (directive->does) {
      case Does::Integers:
      case Does::Floats:
      case Does::Strings:
      case Does::Leb128:
      case Does::Space:
      case Does::Fill:
      case Does::Nops:
      case Does::Origin:
      case Does::Align:
      case Does::AlignToPower:
        return draft_.sections.isDropping() ? statement_.skipRest()
                                            : readGasData(statement_, draft_, *directive, name.span);
      case Does::UsualSection:
        return readUsualSection(name);
      case Does::PushSection:
        pushed_.emplace_back(draft_.sections.currentId(), previous_);
        return readSection();
      case Does::Section:
        return readSection();
      case Does::PopSection:
        return popSection(name);
      case Does::PreviousSection:
        return switchTo(previous_);
      case Does::Global:
      case Does::Weak:
      case Does::Local:
      case Does::External:
        return readBindings(directive->does);
      case Does::Type:
        return readType();
      case Does::Common:
      case Does::LocalCommon:
        return readCommon(directive->does == Does::LocalCommon);
      case Does::Set:
      case Does::SetOnce:
        return readSet(directive->does == Does::Set);
      case Does::WeakReference:
        return readWeakReference();
      case Does::IntelSyntax:
      case Does::AttSyntax:
        return readSyntax(name, directive->does == Does::IntelSyntax);
      case Does::Repeat:
        return repeats_.open(readCount(statement_, draft_, "a count"), name.span);
      case Does::EndRepeat:
        return repeats_.close(statement_, name.span);
      case Does::End:
        hasEnded_ = true;
        return statement_.skipRest();
      case Does::Error:
      case Does::Warning:
        return readMessage(name, directive->does == Does::Error);
      case Does::Nothing:
        return statement_.skipRest();
      case Does::RefuseMacro:
      case Does::RefuseCondition:
      case Does::RefuseLoop:
      case Does::RefuseFile:
      case Does::RefuseMode:
      case Does::Refuse:
        return refuse(name, directive->does);
    }
  }

  void refuseUnknown(const Token& name) {
    if (draft_.sections.isDropping()) return statement_.skipRest();
    Suggestion suggestion(name.text);
    for (const std::string_view known : usefulGasDirectives()) suggestion.consider(known);
    std::string hint = suggestion.hint();
    if (name.isWord(".rodata")) hint = "write .section .rodata";
    if (name.text.starts_with(".L") && statement_.atEnd()) hint = "a label ends in ':'";
    statement_.fail({name.span, "no directive is called " + inQuotes(name.text), std::move(hint)});
  }

  void refuse(const Token& name, Does does) {
    std::string hint;
    if (does == Does::RefuseFile)
      hint = "a program reads no files, so put the text here or add it as a file of the program";
    if (does == Does::RefuseMode) hint = "all code is 64-bit";
    if (does == Does::RefuseMacro || does == Does::RefuseLoop) hint = "of macros, there are only .equ and .rept";
    if (does == Does::RefuseMacro) macros_.insert(statement_.peek().text);
    if (does == Does::RefuseMacro) skipBlock(lexer_, {".macro", ".endm"});
    if (does == Does::RefuseLoop) skipBlock(lexer_, kGasRepeats);
    if (does == Does::RefuseCondition) skipBlock(lexer_, {kGasConditions, ".endif"});
    statement_.fail({name.span, lowered(name.text) + " is not supported", std::move(hint)});
  }

  void switchTo(SectionId id) {
    draft_.flushPrefixes();
    previous_ = draft_.sections.currentId();
    draft_.sections.switchTo(id);
  }

  void readUsualSection(const Token& name) {
    switchTo(draft_.sections.open(*usualSection(lowered(name.text))));
    if (!statement_.atEnd() && readNumber(statement_, draft_, "a subsection") != 0)
      statement_.fail({statement_.since(name.span), "subsections are not supported"});
  }

  void readSection() {
    const Span start = statement_.peek().span;
    if (statement_.atEnd()) return statement_.failExpecting("the name of a section");
    while (!statement_.atEnd() && !statement_.peek().isSign(",")) statement_.take();
    const Span span = statement_.since(start);
    std::string_view name = span.of(draft_.text);
    if (name.size() > 1 && name.starts_with('"')) name = name.substr(1, name.size() - 2);
    const bool hasFlags = statement_.takeSign(",") && statement_.peek().is == Token::Is::String;
    const std::string_view flags = hasFlags ? statement_.peek().text : "\"aw\"";
    statement_.skipRest();
    if (const std::optional<std::string_view> reason = whyUnsupportedSection(name)) {
      switchTo(kNo<SectionId>);
      return statement_.fail({span, std::string(*reason)});
    }
    const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
    std::optional<Section> section = usualSection(name);
    if (!section && (isNeverLoaded(name) || (!has('a') && !has('x') && !has('w')))) return switchTo(kNo<SectionId>);
    if (!section)
      section = {.name = std::string(name),
                 .is = has('x')   ? Section::Is::Code
                       : has('w') ? Section::Is::Data
                                  : Section::Is::Constants};
    switchTo(draft_.sections.open(std::move(*section)));
  }

  void popSection(const Token& name) {
    if (pushed_.empty()) return statement_.fail({name.span, "there is no .pushsection for this to end"});
    switchTo(pushed_.back().first);
    previous_ = pushed_.back().second;
    pushed_.pop_back();
  }

  /// After a mistake it is a symbol that nothing else can name.
  SymbolId readName() {
    if (statement_.peek().is != Token::Is::String && statement_.peek().is != Token::Is::Name)
      statement_.failExpecting("a name");
    return statement_.failed() ? draft_.valueAt({}, {}).plus : draft_.symbolFor(statement_.take());
  }

  void readBindings(Does does) {
    do {
      Definition& definition = draft_.symbols[readName()];
      definition.isDeclaredLocal = does == Does::Local;
      definition.isExported |= does == Does::Global;
      definition.isExternal |= does == Does::External;
      if (does == Does::Weak) definition.binding = Symbol::Binding::Weak;
      if (does == Does::Global && definition.binding != Symbol::Binding::Weak)
        definition.binding = Symbol::Binding::Global;
    } while (statement_.takeSign(","));
  }

  void readType() {
    // Windows's has only a number.
    if (statement_.peek().is == Token::Is::Number) return statement_.skipRest();
    const SymbolId id = readName();
    statement_.takeSign(",");
    statement_.takeSign("@");
    const Token kind = statement_.take();
    const std::string word = lowered(kind.text);
    if (word.find("indirect") != std::string::npos || word.find("ifunc") != std::string::npos)
      return statement_.fail({kind.span, "a function that is chosen at load time is not supported"});
    if (word.find("func") != std::string::npos) draft_.symbols[id].type = Symbol::Type::Function;
    if (word.find("object") != std::string::npos) draft_.symbols[id].type = Symbol::Type::Object;
  }

  void readCommon(bool isLocal) {
    const Span name = statement_.peek().span;
    const SymbolId id = readName();
    statement_.expectSign(",");
    const uint64_t size = readCount(statement_, draft_, "a size");
    const uint64_t boundary =
        statement_.takeSign(",") ? readCount(statement_, draft_, "an alignment") : naturalAlignment(size);
    const uint32_t alignment = checkedAlignment(statement_, boundary, statement_.since(name));
    if (statement_.failed()) return;
    if (!isLocal && !draft_.symbols[id].isDeclaredLocal) return draft_.makeCommon(id, size, alignment, name);
    if (draft_.hasRoomFor(size, name)) reserved_.push_back({id, name, size, alignment});
  }

  /// They come after all else in `.bss`.
  void placeReserved() {
    for (const Reserved& each : reserved_) {
      if (!draft_.hasRoomFor(each.size + each.alignment, each.name)) return;
      draft_.sections.switchTo(draft_.sections.open(*usualSection(".bss")));
      draft_.sections.add({.alignment = {.boundary = each.alignment}, .span = each.name});
      draft_.defineLabel(each.id, each.name);
      draft_.symbols[each.id].type = Symbol::Type::Object;
      constexpr uint8_t kZero[] = {0};
      draft_.sections.add({.is = Piece::Is::Data, .span = each.name}, kZero, {}, static_cast<uint32_t>(each.size));
    }
  }

  void readSet(bool mayRedefine) {
    isKnownStatement_ = true;
    const Span name = statement_.peek().span;
    const SymbolId id = readName();
    if (!statement_.takeSign("=") && !statement_.takeSign("==")) statement_.expectSign(",");
    const Value value = readValue(statement_, draft_);
    draft_.equate(id, statement_.failed() ? kAfterMistake : value, name, mayRedefine);
  }

  void readAssignmentToDot() {
    const Span dot = statement_.take().span;
    statement_.take();
    draft_.sections.isDropping() ? statement_.skipRest()
                                 : readGasData(statement_, draft_, *findGasDirective(".org"), dot);
  }

  void readWeakReference() {
    const Span name = statement_.peek().span;
    const SymbolId alias = readName();
    statement_.expectSign(",");
    const SymbolId target = readName();
    Definition& definition = draft_.symbols[target];
    if (definition.is == Definition::Is::Undefined && !definition.isExported)
      definition.binding = Symbol::Binding::Weak;
    draft_.equate(alias, {.plus = target, .span = name}, name, false);
  }

  void readSyntax(const Token& name, bool isIntel) {
    draft_.syntax = isIntel ? Syntax::Intel : Syntax::Att;
    if (statement_.takeWord("prefix") || !statement_.takeWord("noprefix") || isIntel) return;
    statement_.fail({statement_.since(name.span), "AT&T's syntax without '%' is not supported"});
  }

  void readMessage(const Token& name, bool isError) {
    const bool hasText = statement_.peek().is == Token::Is::String;
    Mistake mistake{name.span, hasText ? inQuotes(bytesIn(statement_.take().text, draft_.syntax))
                                       : lowered(name.text) + " was reached"};
    isError ? statement_.fail(std::move(mistake)) : draft_.warn(std::move(mistake));
  }

  Draft& draft_;
  const std::set<uint32_t>& strayData_;
  Lexer lexer_;
  Statement statement_;
  Repeats repeats_;
  bool wantsPreprocessor_;
  bool hasEnded_ = false;
  bool isKnownStatement_ = false;
  SectionId previous_{};
  std::vector<Reserved> reserved_;
  std::vector<std::pair<SectionId, SectionId>> pushed_;  // the current section, and the previous
  std::set<std::string_view> macros_;                    // which were refused, so that their uses need not be
};

}  // namespace

void readGas(Draft& draft, const Survey& survey, bool wantsPreprocessor) {
  GasReader(draft, survey, wantsPreprocessor).run();
}

}  // namespace spillway::assembly
