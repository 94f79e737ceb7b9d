#include "core/front/assembly/finishing.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/limits.h"
#include "core/base/words.h"

namespace spillway::assembly {
namespace {

using object::Assembly;

class Finisher {
 public:
  explicit Finisher(Draft& draft) : draft_(draft), symbols_(draft.symbols) {}

  Assembly run() && {
    if (draft_.isTooLarge) return {};
    settleDoubts();
    for (const SymbolId id : symbols_.ids()) published_.add(publishIfDefined(id));
    // A line that failed may be the one that defines what is missing.
    if (!draft_.errors.empty()) return {};
    for (const SectionId id : draft_.sections.all().ids()) result_.sections.add(finishSection(id));
    warnOfIdleDeclarations();
    result_.prototypes = std::move(draft_.prototypes);
    return std::move(result_);
  }

 private:
  void settleDoubts() {
    for (Doubt& doubt : draft_.doubts) {
      const Definition& name = symbols_[doubt.name];
      if (name.is == Definition::Is::Undefined && !name.isExternal && !name.isExported) {
        draft_.error(std::move(doubt.ifUndefined));
      } else if (doubt.otherwise) {
        draft_.error(std::move(*doubt.otherwise));
      }
    }
  }

  Assembly::Symbol described(SymbolId id) const {
    const Definition& definition = symbols_[id];
    return {.name = std::string(symbols_.nameOf(id)),
            .binding = definition.binding,
            .type = definition.type,
            .isTemporary = symbols_.isTemporary(id),
            .span = definition.span};
  }

  Assembly::SymbolId publishIfDefined(SymbolId id) {
    const Definition& definition = symbols_[id];
    if (definition.is == Definition::Is::Undefined) return kNo<Assembly::SymbolId>;
    Assembly::Symbol symbol = described(id);
    const std::optional<Value> value = symbols_.followed({.plus = id});
    if (!value) {
      draft_.error({definition.span, inQuotes(symbol.name) + " is defined in terms of itself"});
      return kNo<Assembly::SymbolId>;
    }
    if (definition.is == Definition::Is::Common) {
      symbol.is = Assembly::Symbol::Is::Common;
      symbol.value = definition.first.number;
      symbol.alignment = definition.alignment;
    } else if (value->isNumber()) {
      symbol.is = Assembly::Symbol::Is::Constant;
      symbol.value = value->number;
    } else if (!placeLabel(symbol, *value)) {
      return kNo<Assembly::SymbolId>;
    }
    return result_.symbols.add(std::move(symbol));
  }

  /// Not if it is an alias of what lies outside the file's sections.
  bool placeLabel(Assembly::Symbol& symbol, const Value& value) const {
    const Definition& root = symbols_[value.plus];
    if (root.is != Definition::Is::Label || root.place.section == kNo<SectionId>) return false;
    symbol.is = Assembly::Symbol::Is::Label;
    symbol.section = idAt<Assembly::SectionId>(indexOf(root.place.section));
    symbol.value = wrappingSum(draft_.sections.offsetOf(root.place), value.number);
    return symbol.value <= draft_.sections.all()[root.place.section].size();
  }

  Assembly::Section finishSection(SectionId id) {
    const Section& section = draft_.sections.all()[id];
    current_ = id;
    made_ = {.name = section.name, .is = section.is, .alignment = section.alignment, .size = section.size()};
    uint32_t stretches = 0;
    for (const Section::Entry& entry : section.entries) {
      for (; stretches < entry.stretches; ++stretches) addStretch(section.stretches[stretches]);
      Piece piece = entry.piece;
      const size_t first = std::min<size_t>(piece.offset, section.bytes.size());
      const size_t count = std::min<size_t>(piece.size, section.bytes.size() - first);
      piece.offset = section.offsetOf(piece.offset, entry.stretches);
      addPiece(piece, std::span(section.bytes).subspan(first, count), entry.fields.of(section.fields));
    }
    for (; stretches < section.stretches.size(); ++stretches) addStretch(section.stretches[stretches]);
    if (section.is == Section::Is::Code) made_.bytes.resize(made_.size);
    return std::move(made_);
  }

  void addStretch(const Stretch& stretch) {
    Piece piece{.offset = stretch.offset, .size = stretch.size, .span = stretch.span};
    if (!stretch.jump) {
      piece.is = stretch.alignment.kindOfPiece(made_.is);
      if (stretch.size > 0) addPiece(piece, paddingFor(stretch.alignment, stretch.size, made_.is), {});
      return;
    }
    const bool isShort = stretch.size == stretch.jump->shortForm.size;
    const uint8_t width = isShort ? 1 : 4;
    const Field field{stretch.size - width, {width, true, true}, stretch.jump->target};
    addPiece(piece, (isShort ? stretch.jump->shortForm : stretch.jump->longForm).view(), {&field, 1});
  }

  void addPiece(Piece piece, std::span<const uint8_t> bytes, std::span<const Field> fields) {
    if (!bytes.empty()) made_.bytes.resize(piece.offset);
    made_.bytes.insert(made_.bytes.end(), bytes.begin(), bytes.end());
    if (made_.is != Section::Is::Code) piece.is = Piece::Is::Data;
    made_.pieces.push_back(piece);
    for (const Field& field : fields) addRelocation(field, piece);
  }

  void addRelocation(const Field& field, const Piece& piece) {
    Assembly::Relocation relocation{.offset = piece.offset + field.offset,
                                    .form = field.form,
                                    .origin = field.form.isRelative ? piece.offset + piece.size : 0,
                                    .isThroughGot = field.value.via == Value::Via::Got,
                                    .isCall = field.isCall,
                                    .span = field.value.span};
    if (!aim(relocation, field.value)) return;
    if (field.value.minus != kNo<SymbolId> && !measureFrom(relocation, field.value)) return;
    if (field.form.isRelative && field.form.size == 1) checkReach(relocation);
    made_.relocations.push_back(relocation);
  }

  bool aim(Assembly::Relocation& relocation, Value value) {
    if (value.plus == kNo<SymbolId>) return refuse(value.span, "an address cannot be subtracted from a number");
    if (published_[value.plus] == kNo<Assembly::SymbolId>) value = *symbols_.followed(value);
    const Definition& definition = symbols_[value.plus];
    if (published_[value.plus] == kNo<Assembly::SymbolId>) {
      const std::string name = inQuotes(symbols_.nameOf(value.plus));
      if (definition.is == Definition::Is::Label)
        return refuse(value.span, name + " is in a section that is not loaded");
      if (definition.is == Definition::Is::Equated)
        return refuse(definition.span, name + " is neither a number nor an address");
      if (symbols_.isTemporary(value.plus)) return refuseUnknownLabel(value);
      published_[value.plus] = result_.symbols.add(described(value.plus));
    }
    relocation.target = published_[value.plus];
    relocation.addend = value.number;
    return true;
  }

  /// `.long .L3 - .L4` is the distance from a place in its own section.
  bool measureFrom(Assembly::Relocation& relocation, const Value& value) {
    const Value start = *symbols_.followed({.plus = value.minus, .span = value.span});
    const Definition& label = symbols_[start.plus];
    const std::string name = inQuotes(symbols_.nameOf(start.plus));
    if (label.is == Definition::Is::Undefined) return refuseUnknownLabel(start);
    if (label.is != Definition::Is::Label || label.place.section != current_ || relocation.form.isRelative) {
      if (result_.symbols[relocation.target].is == Assembly::Symbol::Is::Undefined) return refuseUnknownLabel(value);
      return refuse(value.span, name + " is in another section, so its distance from this is not known");
    }
    relocation.form.isRelative = relocation.form.isSigned = true;
    relocation.origin = draft_.sections.offsetOf(label.place);
    relocation.addend = wrappingDifference(relocation.addend, start.number);
    return true;
  }

  void checkReach(const Assembly::Relocation& relocation) {
    const Assembly::Symbol& target = result_.symbols[relocation.target];
    if (target.is != Assembly::Symbol::Is::Label || indexOf(target.section) != indexOf(current_)) return;
    const int64_t distance = wrappingSum(static_cast<int64_t>(target.value) - relocation.origin, relocation.addend);
    if (fits<int8_t>(distance)) return;
    refuse(relocation.span, fmt::format("this is {} bytes away, but the jump reaches only from -128 to 127", distance),
           "use a jump that has a long form, such as jmp or jnz");
  }

  bool refuseUnknownLabel(const Value& value) {
    const std::string_view name = symbols_.nameOf(value.plus);
    if (!name.empty() && isDigit(name.front())) {
      const bool isAhead = value.span.of(draft_.text).ends_with('f');
      return refuse(value.span, fmt::format("no label '{}:' comes {} this", name, isAhead ? "after" : "before"));
    }
    if (!draft_.affordExplanation()) return false;
    const bool isElsewhere = std::any_of(result_.symbols.begin(), result_.symbols.end(), [&](const auto& other) {
      return other.name == name && other.is == Assembly::Symbol::Is::Label;
    });
    return refuse(
        value.span, "no label is called " + inQuotes(name),
        isElsewhere ? "one that starts with a dot belongs to the last label without one" : similarLabel(name));
  }

  std::string similarLabel(std::string_view name) const {
    Suggestion suggestion(name);
    for (const Assembly::Symbol& other : result_.symbols) {
      if (other.is != Assembly::Symbol::Is::Undefined) suggestion.consider(other.name);
    }
    return suggestion.hint();
  }

  /// `.globl mian` is no error to GNU's assembler, so it is mentioned only where it is plainly a slip.
  void warnOfIdleDeclarations() {
    size_t considered = 0;
    for (const SymbolId id : symbols_.ids()) {
      const Definition& definition = symbols_[id];
      if (!definition.isExported || definition.is != Definition::Is::Undefined) continue;
      if (published_[id] != kNo<Assembly::SymbolId> || ++considered > limits::kDiagnostics) continue;
      std::string hint = similarLabel(symbols_.nameOf(id));
      if (!hint.empty()) draft_.warn({definition.span, "no label is called " + inQuotes(symbols_.nameOf(id)), hint});
    }
  }

  bool refuse(Span span, std::string message, std::string hint = {}) {
    draft_.error({span, std::move(message), std::move(hint)});
    return false;
  }

  Draft& draft_;
  const Symbols& symbols_;
  IdMap<SymbolId, Assembly::SymbolId> published_;
  Assembly result_;
  SectionId current_{};
  Assembly::Section made_;
};

}  // namespace

object::Assembly finish(Draft& draft) { return Finisher(draft).run(); }

}  // namespace spillway::assembly
