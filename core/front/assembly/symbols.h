#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/base/name_table.h"
#include "core/front/assembly/value.h"
#include "core/object/assembly.h"

namespace spillway::assembly {

class Sections;

/// What one reading of the text has said of a name.
struct Definition {
  enum class Is : uint8_t { Undefined, Label, Equated, Common };

  Is is = Is::Undefined;
  object::Assembly::Symbol::Binding binding{};
  object::Assembly::Symbol::Type type{};
  bool isMentioned = false;
  bool isExported = false;  // by `.globl` or `global`
  bool isExternal = false;  // by `extern`
  bool isDeclaredLocal = false;
  bool isRedefined = false;
  Place place;   // of a label
  Value first;   // what it was first equated to, which is what earlier lines mean by it; the size of a common one
  Value latest;  // what it is equated to now
  uint32_t alignment = 1;
  Span span;  // where it is defined, or else first mentioned
};

/// The names of a file. They outlive a reading, so that the next can use a number before the line that gives it.
/// Each such use is a guess, and a reading stands only if all of its guesses turn out right.
class Symbols {
 public:
  /// Its name is `key` without the first `hiddenLength` bytes, which tell it from others of that name.
  SymbolId mention(std::string_view key, size_t hiddenLength, bool isTemporary, Span span);

  IdRange<SymbolId> ids() const { return entries_.ids(); }
  Definition& operator[](SymbolId id) { return entries_[id].definition; }
  const Definition& operator[](SymbolId id) const { return entries_[id].definition; }
  std::string_view nameOf(SymbolId id) const { return entries_[id].name; }
  bool isTemporary(SymbolId id) const { return entries_[id].isTemporary; }

  /// What a mention of it here stands for.
  Value valueOf(SymbolId id, Span span);
  /// As a number, if it is the difference of two labels of one section.
  Value folded(Value value);
  /// With `plus` replaced by what it is equated to, as far as that goes. Nothing if it goes round in a circle.
  std::optional<Value> followed(Value value) const;

  /// Takes note of what each name came to. Gives the place of a guess that was wrong, if any was.
  std::optional<Span> learnFrom(const Sections& sections);
  void forgetDefinitions();

 private:
  /// What a name came to in the last reading: a number, an offset in a section, or neither.
  struct Outcome {
    std::optional<int64_t> value;
    SectionId section = kNo<SectionId>;
    int64_t stretched = 0;  // how much of an offset is that of stretches
  };

  struct Entry {
    std::string_view name;
    bool isTemporary = false;
    Definition definition;
    Outcome outcome;
  };

  struct Guess {
    Value asked;
    std::optional<int64_t> answer;
  };

  std::optional<int64_t> answerTo(const Value& asked) const;
  Value guessed(const Value& asked, std::optional<int64_t> answer);
  Outcome outcomeOf(SymbolId id, const Sections& sections) const;

  std::deque<std::string> keys_;
  NameTable<SymbolId> table_;
  IdMap<SymbolId, Entry> entries_;
  std::vector<Guess> guesses_;
};

}  // namespace spillway::assembly
