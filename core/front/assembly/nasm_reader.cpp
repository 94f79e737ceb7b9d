#include "core/front/assembly/nasm_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/assembly/data.h"
#include "core/front/assembly/expression.h"
#include "core/front/assembly/gas_directives.h"
#include "core/front/assembly/instruction_reader.h"
#include "core/front/assembly/literals.h"
#include "core/front/assembly/nasm_preprocessor.h"
#include "core/front/assembly/registers.h"
#include "core/front/assembly/tutor.h"

namespace spillway::assembly {
namespace {

/// Of the last letter of `dq` or `resq`.
unsigned bytesOfNasmUnit(char letter) {
  constexpr unsigned kSizes[] = {1, 2, 4, 8, 10, 16, 32, 64};
  return kSizes[std::string_view("bwdqtoyz").find(letter)];
}

bool isNasmDirective(std::string_view word) {
  return isOneOf(word, kNasmDirectives) || isOneOf(word, kRefusedNasmDirectives);
}

bool startsNasmStatement(const Token& token) {
  return token.is == Token::Is::Name && (startsInstruction(token.text, Syntax::Nasm) || isNasmDirective(token.text));
}

class NasmReader {
 public:
  explicit NasmReader(Draft& draft) : draft_(draft), lexer_(draft.text, Dialect::Nasm), preprocessor_(lexer_, draft) {}

  void run() {
    while (!draft_.isTooLarge && statement_.readFrom(lexer_)) {
      if (statement_.comment()) draft_.notePrototype(*statement_.comment());
      draft_.startOfLine = draft_.sections.here();
      preprocessor_.process(statement_);
      if (!statement_.atEnd()) readLine();
      statement_.expectEnd();
      if (statement_.mistake()) draft_.error(*statement_.mistake());
    }
    draft_.flushPrefixes();
    preprocessor_.repeats().finish();
    if (structure_ && !draft_.isTooLarge) draft_.error({structure_->name.span, "this struc has no endstruc"});
  }

 private:
  using Symbol = object::Assembly::Symbol;

  /// Between `struc` and `endstruc`, a label is a constant: the offset so far.
  struct Structure {
    Token name;
    int64_t offset = 0;
  };

  /// Between `istruc` and `iend`.
  struct Instance {
    Token name;
    Value start;
  };

  void readLine() {
    std::vector<Token>& tokens = statement_.tokens();
    if (tokens.size() > 2 && tokens.back().isSign("]") && statement_.takeSign("[")) tokens.pop_back();
    if (startsWithLabel()) {
      const Token name = statement_.take();
      if (!statement_.takeSign(":") && statement_.atEnd()) warnOfLoneWord(name);
      if (statement_.takeWord("equ")) return readEqu(name);
      defineLabel(name);
    }
    if (!statement_.atEnd()) readBody();
  }

  /// Its colon may be left out.
  bool startsWithLabel() const {
    const Token& first = statement_.peek();
    const Token& second = statement_.peek(1);
    if (first.is != Token::Is::Name) return false;
    if (second.isSign(":") || second.isWord("equ")) return true;
    if (startsNasmStatement(first))
      return second.is == Token::Is::Name && isOneOf(second.text, "db dw dd dq resb resw resd resq");
    if (second.is == Token::Is::End) return findGasDirective(first.text) == nullptr || first.isWord(".end");
    if (second.is != Token::Is::Name || registerNamed(second.text) != ZYDIS_REGISTER_NONE) return false;
    // In `count dbb 1` it is the second word that is wrong.
    const Token::Is third = statement_.peek(2).is;
    return startsNasmStatement(second) ||
           (bytesOfSizeWord(second.text) == 0 && (third == Token::Is::Number || third == Token::Is::String));
  }

  void warnOfLoneWord(const Token& name) {
    if (++loneWords_ > limits::kDiagnostics) return;
    const std::string similar = whyUnknown(name.text, name.span, Syntax::Nasm).hint;
    draft_.warn(
        {name.span, inQuotes(name.text) + " is taken for a label", similar.empty() ? "write a ':' after it" : similar});
  }

  void defineLabel(const Token& name) {
    if (name.text != "st" && registerNamed(name.text) != ZYDIS_REGISTER_NONE)
      return statement_.fail({name.span, inQuotes(name.text) + " is a register, so it cannot be a label"});
    const SymbolId id = draft_.symbolFor(name);
    structure_ ? draft_.equate(id, {.number = structure_->offset}, name.span, false)
               : draft_.defineLabel(id, name.span);
    if (!name.text.starts_with('.')) draft_.lastLabel = draft_.symbols.nameOf(id);
  }

  void readEqu(const Token& name) {
    const SymbolId id = draft_.symbolFor(name);
    const Value value = readValue(statement_, draft_);
    draft_.equate(id, statement_.failed() ? kAfterMistake : value, name.span, false);
  }

  void readBody() {
    const Token first = statement_.peek();
    if (first.is == Token::Is::Name && isNasmDirective(first.text)) return readDirective(statement_.take());
    if (first.text.starts_with('.') && findGasDirective(first.text) != nullptr) {
      return statement_.fail({first.span, inQuotes(first.text) + " is a directive of GNU's assembler, and this is NASM",
                              usualSection(first.text) ? "write section " + std::string(first.text) : ""});
    }
    if (mayAddBytes(first)) readInstruction(statement_, draft_);
  }

  bool mayAddBytes(const Token& first) {
    if (structure_) statement_.fail({first.span, "a struc holds only labels, resb and its like"});
    if (draft_.sections.isDropping()) statement_.skipRest();
    return !structure_ && !draft_.sections.isDropping();
  }

  void readDirective(const Token& name) {
    const std::string word = lowered(name.text);
    if (isOneOf(word, kRefusedNasmDirectives))
      return statement_.fail(
          {name.span, word + " is not supported", word == "incbin" ? "a program reads no files" : ""});
    if (word == "section" || word == "segment") return readSection();
    if (word == "global" || word == "extern" || word == "static") return readBindings(word);
    if (word == "common") return readCommon();
    if (word == "default") return readDefault();
    if (word == "cpu" || word == "use64") return statement_.skipRest();
    if (word == "bits") return readBits(name);
    if (word == "equ") return statement_.fail({name.span, "equ needs a name before it", "write it as in SIZE equ 8"});
    if (word == "times") return readTimes(name);
    if (word.starts_with("res")) return readReservation(name, bytesOfNasmUnit(word.back()));
    if (word.starts_with("align")) return readAlignment(name, word == "alignb");
    if (word == "struc") return openStructure();
    if (word == "endstruc") return closeStructure(name);
    if (!mayAddBytes(name)) return;
    if (word == "istruc" || word == "at" || word == "iend") return readPartOfInstance(name);
    do {
      readDatum(name, bytesOfNasmUnit(word.back()));
    } while (statement_.takeSign(",") && !statement_.atEnd());
  }

  void readSection() {
    Span span = statement_.expect(Token::Is::Name, "the name of a section").span;
    std::string name = statement_.failed() ? "" : std::string(statement_.tokens()[statement_.position() - 1].text);
    // `.note.GNU-stack` is three tokens.
    while (!statement_.atEnd() && statement_.peek().span.offset == span.end()) {
      span = span.through(statement_.peek().span);
      name += statement_.take().text;
    }
    if (statement_.failed()) return;
    draft_.flushPrefixes();
    Section section = usualSection(name).value_or(Section{.name = name, .is = Section::Is::Constants});
    section.alignment = section.is == Section::Is::Code ? kNasmCodeAlignment : kNasmDataAlignment;
    const bool isLoaded = readAttributes(section) && !isNeverLoaded(name);
    if (const std::optional<std::string_view> reason = whyUnsupportedSection(name))
      statement_.fail({span, std::string(*reason)});
    const uint32_t alignment = section.alignment;
    draft_.sections.switchTo(isLoaded ? draft_.sections.open(std::move(section)) : kNo<SectionId>);
    if (isLoaded) draft_.sections.current().alignment = std::max(draft_.sections.current().alignment, alignment);
  }

  /// Gives whether the section is loaded.
  bool readAttributes(Section& section) {
    bool isLoaded = true;
    while (!statement_.atEnd()) {
      const Token word = statement_.expect(Token::Is::Name, "an attribute, such as exec or align=16");
      if (word.isWord("exec")) section.is = Section::Is::Code;
      if (word.isWord("write") && section.is != Section::Is::Code) section.is = Section::Is::Data;
      section.holdsOnlyZeros |= word.isWord("nobits");
      isLoaded &= !word.isWord("noalloc");
      if (statement_.takeSign("="))
        section.alignment = checkedAlignment(statement_, readCount(statement_, draft_, "an alignment"), word.span);
    }
    return isLoaded;
  }

  void readBindings(std::string_view directive) {
    do {
      const Token name = statement_.expect(Token::Is::Name, "a name");
      if (statement_.failed()) return;
      Definition& definition = draft_.symbols[draft_.symbolFor(name)];
      definition.isExported |= directive == "global";
      definition.isExternal |= directive == "extern";
      if (directive != "static") definition.binding = Symbol::Binding::Global;
      const bool hasMore = statement_.takeSign(":");
      while (hasMore && !statement_.atEnd() && !statement_.peek().isSign(",")) {
        const Token word = statement_.take();
        if (word.isWord("function")) definition.type = Symbol::Type::Function;
        if (word.isWord("data") || word.isWord("object")) definition.type = Symbol::Type::Object;
        if (word.isWord("weak")) definition.binding = Symbol::Binding::Weak;
      }
    } while (statement_.takeSign(","));
  }

  void readCommon() {
    const Token name = statement_.expect(Token::Is::Name, "a name");
    const uint64_t size = readCount(statement_, draft_, "a size");
    const uint64_t boundary =
        statement_.takeSign(":") ? readCount(statement_, draft_, "an alignment") : naturalAlignment(size);
    const uint32_t alignment = checkedAlignment(statement_, boundary, statement_.since(name.span));
    if (!statement_.failed()) draft_.makeCommon(draft_.symbolFor(name), size, alignment, name.span);
  }

  void readDefault() {
    draft_.defaultsToRelative = statement_.takeWord("rel");
    if (!draft_.defaultsToRelative && !statement_.takeWord("abs")) statement_.failExpecting("rel or abs");
  }

  void readBits(const Token& name) {
    if (readNumber(statement_, draft_, "this") != 64)
      statement_.fail({statement_.since(name.span), "only 64-bit code is supported", "write bits 64"});
  }

  void readTimes(const Token& name) {
    const uint64_t count = readCount(statement_, draft_, "a count");
    if (!startsNasmStatement(statement_.peek()) || isOneOf(statement_.peek().text, "times at"))
      return statement_.failExpecting("data or an instruction to repeat");
    const size_t start = statement_.position();
    const Span body = statement_.peek().span.through(statement_.tokens().back().span);
    if (count == 0) return statement_.skipRest();
    if (isOneNumber()) return readRepeated(name, count, bytesOfNasmUnit(asciiLower(statement_.take().text.back())));
    if (!preprocessor_.repeats().afford(count, body.length + statement_.tokens().size(), name.span))
      return statement_.failQuietly();
    for (uint64_t round = 0; round < count && !statement_.failed() && !draft_.isTooLarge; ++round) {
      statement_.rewindTo(start);
      readBody();
    }
  }

  /// As in `times 1000000 dd 0`, which must not take a round for each.
  bool isOneNumber() const {
    const size_t place = statement_.peek(1).isSign("-") ? 2 : 1;
    const Token& number = statement_.peek(place);
    return isOneOf(statement_.peek().text, "db dw dd dq") && number.is == Token::Is::Number &&
           !isFloatToken(number.text) && statement_.peek(place + 1).is == Token::Is::End;
  }

  void readRepeated(const Token& name, uint64_t count, unsigned size) {
    if (!mayAddBytes(name)) return;
    const int64_t value = statement_.takeWord("?") ? 0 : readNumber(statement_, draft_, "what is repeated");
    DataWriter(statement_, draft_, name.span).fill(count, size, value, integerOfSize(size));
  }

  void readDatum(const Token& name, unsigned size) {
    DataWriter writer(statement_, draft_, name.span);
    const Token first = statement_.peek();
    const bool hasSign = first.isSign("-") || first.isSign("+");
    const Token& unsignedPart = statement_.peek(hasSign ? 1 : 0);
    const bool isInfinity = isOneOf(unsignedPart.text, "__Infinity__ __?Infinity?__");
    const bool isNan = isOneOf(unsignedPart.text, "__NaN__ __?NaN?__ __QNaN__ __?QNaN?__");
    if (first.is == Token::Is::String && (statement_.peek(1).isSign(",") || statement_.peek(1).is == Token::Is::End)) {
      std::string text = bytesIn(statement_.take().text, Syntax::Nasm);
      text.resize(roundUp<size_t>(text.size(), size));
      writer.addText(text);
    } else if (isInfinity || isNan || (unsignedPart.is == Token::Is::Number && isFloatToken(unsignedPart.text))) {
      std::string text(hasSign ? statement_.take().text : "");
      const Token number = statement_.take();
      writer.addFloat(text.append(isInfinity ? "inf"
                                  : isNan    ? "nan"
                                             : number.text),
                      statement_.since(first.span), size);
    } else if (statement_.takeWord("?")) {
      writer.fill(1, size, 0, integerOfSize(size));
    } else if (statement_.peek(1).isWord("dup")) {
      const uint64_t count = readCount(statement_, draft_, "a count");
      statement_.take();
      const bool isEnclosed = statement_.takeSign("(");
      readRepeated(name, count, size);
      if (isEnclosed) statement_.expectSign(")");
    } else {
      writer.readInteger(size);
    }
  }

  void readReservation(const Token& name, unsigned size) {
    const uint64_t count = readCount(statement_, draft_, "a count");
    if (structure_) {
      structure_->offset = wrappingSum(structure_->offset, wrappingProduct(static_cast<int64_t>(count), size));
    } else if (mayAddBytes(name)) {
      DataWriter(statement_, draft_, name.span).fill(count, size, 0, integerOfSize(size));
    }
  }

  /// NASM pads with single nops, even in data, unless it is told what to pad with.
  void readAlignment(const Token& name, bool reserves) {
    const uint32_t boundary = checkedAlignment(statement_, readCount(statement_, draft_, "an alignment"), name.span);
    uint8_t filler = reserves ? 0 : kNop;
    if (statement_.takeSign(",") && !statement_.takeWord("nop")) {
      if (!statement_.takeWord("db") && !statement_.peek().isWord("resb")) statement_.failExpecting("db, resb or nop");
      const bool isReserved = statement_.takeWord("resb");
      filler = static_cast<uint8_t>(readNumber(statement_, draft_, "a filler") * (isReserved ? 0 : 1));
    }
    if (structure_) {
      structure_->offset = wrappingSum(structure_->offset, boundary - 1) & -int64_t{boundary};
    } else if (mayAddBytes(name)) {
      DataWriter(statement_, draft_, name.span).align(boundary, filler);
    }
  }

  void openStructure() {
    const Token name = statement_.expect(Token::Is::Name, "a name");
    if (structure_) statement_.fail({name.span, "one struc cannot be defined in another"});
    if (statement_.failed()) return;
    structure_ = {name, statement_.takeSign(",") ? readNumber(statement_, draft_, "an offset") : 0};
    defineLabel(name);
  }

  SymbolId sizeOfStructure(const Token& name, Span span) {
    return draft_.symbols.mention(std::string(name.text) + "_size", 0, false, span);
  }

  void closeStructure(const Token& directive) {
    if (!structure_) return statement_.fail({directive.span, "there is no struc for this to end"});
    const int64_t start = draft_.symbols[draft_.symbolFor(structure_->name)].first.number;
    draft_.equate(sizeOfStructure(structure_->name, directive.span),
                  {.number = wrappingDifference(structure_->offset, start)}, directive.span, false);
    structure_.reset();
  }

  void readPartOfInstance(const Token& directive) {
    if (directive.isWord("istruc")) {
      instance_ = {statement_.expect(Token::Is::Name, "a name"),
                   draft_.valueAt(draft_.sections.here(), directive.span)};
      return;
    }
    if (!instance_) return statement_.fail({directive.span, "there is no istruc before this"});
    if (directive.isWord("iend")) {
      padInstanceTo(draft_.symbols.valueOf(sizeOfStructure(instance_->name, directive.span), instance_->name.span),
                    directive);
      return instance_.reset();
    }
    // A field may go by its short name.
    const std::string_view label = std::exchange(draft_.lastLabel, instance_->name.text);
    padInstanceTo(readValue(statement_, draft_), directive);
    draft_.lastLabel = label;
    if (!statement_.takeSign(",") || statement_.atEnd()) return;
    statement_.peek().isWord("at") ? statement_.failExpecting("data") : readBody();
  }

  void padInstanceTo(const Value& offset, const Token& directive) {
    if (!offset.isNumber())
      return failForAddress(statement_, draft_, offset, {offset.span, "this is no offset in a struc"});
    const Value gap = draft_.symbols.folded({.number = offset.number,
                                             .plus = instance_->start.plus,
                                             .minus = draft_.valueAt(draft_.sections.here(), directive.span).plus});
    if (!gap.isNumber() || gap.number < 0) statement_.fail({directive.span, "the data before this runs past it"});
    DataWriter(statement_, draft_, directive.span).fill(gap.number, 1, 0, Type::None);
  }

  static constexpr uint32_t kNasmCodeAlignment = 16;
  static constexpr uint32_t kNasmDataAlignment = 4;

  Draft& draft_;
  Lexer lexer_;
  Statement statement_;
  NasmPreprocessor preprocessor_;
  std::optional<Structure> structure_;
  std::optional<Instance> instance_;
  uint32_t loneWords_ = 0;
};

}  // namespace

void readNasm(Draft& draft) { NasmReader(draft).run(); }

}  // namespace spillway::assembly
