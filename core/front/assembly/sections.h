#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/front/assembly/value.h"
#include "core/object/assembly.h"

namespace spillway::assembly {

class Symbols;

using Piece = object::Assembly::Piece;

constexpr uint8_t kNop = 0x90;

/// The bytes of one instruction.
struct InstructionBytes {
  static constexpr size_t kLongest = 15;

  std::array<uint8_t, kLongest> array{};
  uint8_t size = 0;

  std::span<const uint8_t> view() const { return {array.data(), size}; }
};

/// Bytes whose value is an address, or the distance to one.
struct Field {
  uint32_t offset = 0;  // in its statement's bytes
  Relocation::Form form;
  Value value;
  bool isCall = false;
};

/// Bytes whose number depends on where things come to lie: a jump that may be short, or the padding of an alignment.
struct Stretch {
  struct Jump {
    InstructionBytes shortForm;
    InstructionBytes longForm;
    Value target;
  };
  struct Alignment {
    uint32_t boundary = 1;
    uint32_t mostPadding = UINT32_MAX;  // if it would take more, it takes none
    std::optional<uint8_t> filler;      // else nops in code, and zeros elsewhere

    uint32_t paddingAt(uint32_t start) const {
      const uint32_t padding = (0 - start) & (boundary - 1);
      return padding <= mostPadding ? padding : 0;
    }
    Piece::Is kindOfPiece(object::Assembly::Section::Is section) const {
      const bool isNops = section == object::Assembly::Section::Is::Code && filler.value_or(kNop) == kNop;
      return isNops ? Piece::Is::Padding : Piece::Is::Data;
    }
  };

  std::optional<Jump> jump;
  Alignment alignment;  // if it is no jump
  Span span;
  uint32_t fixedBytes = 0;  // before it
  uint32_t offset = 0;      // these two are the layout's
  uint32_t size = 0;
};

struct Section {
  using Is = object::Assembly::Section::Is;

  /// What one statement has added, other than a stretch.
  struct Entry {
    Piece piece;  // its offset counts only fixed bytes
    uint32_t stretches = 0;
    Slice fields;
  };

  std::string name;
  Is is = Is::Code;
  bool holdsOnlyZeros = false;
  uint32_t alignment = 1;
  uint32_t fixedBytes = 0;
  std::vector<uint8_t> bytes;  // the first of the fixed ones; the rest are zeros
  std::vector<Entry> entries;
  std::vector<Field> fields;
  std::vector<Stretch> stretches;

  uint32_t offsetOf(uint32_t fixed, uint32_t stretchesBefore) const;
  uint32_t size() const { return offsetOf(fixedBytes, static_cast<uint32_t>(stretches.size())); }
};

/// The sections of a file as they fill, and which of them is being filled.
class Sections {
 public:
  /// What comes before any directive goes to code without a name.
  Sections() { sections_.add({}); }

  /// Makes the section if none has its name yet.
  SectionId open(Section section);
  /// With none, what follows is dropped: it is for a debugger or for a linker of ELF.
  void switchTo(SectionId id) { current_ = id; }
  SectionId currentId() const { return current_; }
  bool isDropping() const { return current_ == kNo<SectionId>; }
  Section& current() { return sections_[current_]; }
  const IdMap<SectionId, Section>& all() const { return sections_; }

  Place here() const;
  /// Of all sections, with each stretch at its longest.
  uint64_t totalBytes() const { return totalBytes_; }

  /// Adds a piece that is these bytes so many times over. A run of data from one statement becomes one piece.
  void add(Piece piece, std::span<const uint8_t> bytes, std::span<const Field> fields = {}, uint32_t times = 1);
  void add(Stretch stretch);

  /// Gives each stretch its size. Only then is there an offset for each place.
  void layOut(const Symbols& symbols);
  uint32_t offsetOf(Place place) const { return sections_[place.section].offsetOf(place.fixedBytes, place.stretches); }

 private:
  IdMap<SectionId, Section> sections_;
  std::map<std::string, SectionId> byName_;
  SectionId current_{};
  uint64_t totalBytes_ = 0;
};

/// What an alignment puts in a gap of this size.
std::vector<uint8_t> paddingFor(const Stretch::Alignment& alignment, uint32_t size, Section::Is kind);

}  // namespace spillway::assembly
