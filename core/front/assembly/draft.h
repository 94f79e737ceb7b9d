#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/mistake.h"
#include "core/front/assembly/dialect.h"
#include "core/front/assembly/lexer.h"
#include "core/front/assembly/sections.h"
#include "core/front/assembly/symbols.h"

namespace spillway::assembly {

/// A statement that is wrong in another way if a name in it is never defined: `rax` without its `%`, say.
struct Doubt {
  SymbolId name;
  Mistake ifUndefined;
  std::optional<Mistake> otherwise;
};

/// Prefixes that stand alone, as in `rep; movsb`, and wait for their instruction.
struct LoosePrefixes {
  std::vector<uint8_t> bytes;
  Span span;
};

/// What a name is equated to if its expression is wrong, so that its uses are not wrong too.
constexpr Value kAfterMistake = {.number = 1};

/// All that one reading of a text has made so far.
struct Draft {
  std::string_view text;
  Syntax syntax = Syntax::Att;
  Symbols& symbols;
  Sections sections;
  std::vector<Span> prototypes;

  LoosePrefixes loosePrefixes;
  uint32_t instructions = 0;
  uint32_t extendedFloats = 0;
  uint32_t explanations = 0;
  bool warnedOfCodeInData = false;
  /// A limit was passed, which ends the reading.
  bool isTooLarge = false;

  std::map<std::string_view, uint32_t> numberedLabels;  // GNU's: how often each has been defined
  uint32_t namelessLabels = 0;
  std::string_view lastLabel;        // NASM's, to which its local labels belong
  std::optional<Place> startOfLine;  // NASM's `$`, where GNU's `.` moves on with each item
  bool defaultsToRelative = false;   // NASM's `default rel`

  std::vector<Mistake> errors;
  std::vector<Mistake> warnings;
  std::vector<Doubt> doubts;

  bool isNasm() const { return syntax == Syntax::Nasm; }

  void error(Mistake mistake);
  void warn(Mistake mistake);
  void doubt(Doubt added);
  /// Whether to work out the words of one more error, which can take long. If not, there are errors enough already.
  bool affordExplanation();
  void reportTo(Diagnostics& diagnostics) const;
  /// Reports a limit, and ends the reading.
  void refuseAsTooLarge(Span span, std::string message);
  /// Whether there is room for so many more bytes. If not, it says so.
  bool hasRoomFor(uint64_t bytes, Span span);

  /// Keeps a comment if it is a `#: func`.
  void notePrototype(const Token& comment);

  /// The symbol that a name or a quoted name stands for here.
  SymbolId symbolFor(const Token& name);
  /// For `1:`, `1b` and `1f`.
  SymbolId numberedLabel(std::string_view digits, bool isNext, Span span);
  /// A label without a name, for `.`, `$` and `$$`.
  Value valueAt(Place place, Span span);

  /// Each says so if the name is taken already.
  void defineLabel(SymbolId id, Span span);
  void equate(SymbolId id, const Value& value, Span span, bool mayRedefine);
  void makeCommon(SymbolId id, uint64_t size, uint32_t alignment, Span span);
  bool claim(SymbolId id, Definition::Is kind, Span span);

  /// Loose prefixes that no instruction follows are only bytes.
  void flushPrefixes();
};

}  // namespace spillway::assembly
