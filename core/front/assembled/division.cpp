#include "core/front/assembled/division.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "core/decode/decoded.h"
#include "core/front/assembled/rows.h"

namespace spillway::assembled {
namespace {

using Section = Assembly::Section;
using SectionId = Assembly::SectionId;
using Label = Assembly::Symbol;

/// How a file's own code and data use a symbol.
struct Uses {
  bool isCalled = false;
  bool isJumpedTo = false;
  bool isBranchedTo = false;  // on a condition
  bool isInData = false;
};

std::optional<decode::Decoded> instructionAt(const Section& section, uint32_t offset) {
  if (section.is != Section::Is::Code || offset >= section.size) return std::nullopt;
  const Assembly::Piece& piece = pieceAt(section, offset);
  return piece.is == Assembly::Piece::Is::Instruction ? decode::decodeFirst(bytesOf(piece, section)) : std::nullopt;
}

/// Passes over padding.
std::optional<decode::Decoded> instructionBefore(const Section& code, uint32_t offset) {
  while (offset > 0 && pieceAt(code, offset - 1).is == Assembly::Piece::Is::Padding)
    offset = pieceAt(code, offset - 1).offset;
  return offset == 0 ? std::nullopt : instructionAt(code, offset - 1);
}

bool fallsInto(const Section& code, uint32_t offset) {
  const std::optional<decode::Decoded> last = instructionBefore(code, offset);
  return last && last->mayGoOn();
}

class Divider {
 public:
  Divider(Assembly& assembly, const CalledFromOutside& isCalled)
      : assembly_(assembly), isCalled_(isCalled), uses_(assembly.symbols.size()), labels_(assembly.sections.size()) {
    division_.homes.resize(assembly.symbols.size(), UINT32_MAX);
    division_.isMentioned.resize(assembly.symbols.size());
    division_.namesFunction.resize(assembly.symbols.size());
  }

  Division divide() {
    for (const SymbolId id : assembly_.symbols.ids()) {
      if (symbol(id).is == Label::Is::Label) labels_[symbol(id).section].push_back(id);
    }
    for (const Section& section : assembly_.sections) noteUses(section);
    isFromExplorer_ = looksFiltered();
    for (const SectionId id : assembly_.sections.ids()) {
      std::stable_sort(labels_[id].begin(), labels_[id].end(),
                       [&](SymbolId a, SymbolId b) { return offsetOf(a) < offsetOf(b); });
      const Section& section = assembly_.sections[id];
      const bool isCode = section.is == Section::Is::Code && section.size > 0;
      addStretches(id, isCode ? startsOfCode(id) : startsOfData(id), isCode);
    }
    return std::move(division_);
  }

 private:
  const Label& symbol(SymbolId id) const { return assembly_.symbols[id]; }
  /// `.set` may put a label outside its section.
  uint32_t offsetOf(SymbolId id) const {
    const auto offset = static_cast<int64_t>(symbol(id).value);
    return static_cast<uint32_t>(std::clamp<int64_t>(offset, 0, assembly_.sections[symbol(id).section].size));
  }

  void noteUses(const Section& section) {
    for (const Assembly::Relocation& relocation : section.relocations) {
      division_.isMentioned[relocation.target] = true;
      Uses& uses = uses_[relocation.target];
      const std::optional<decode::Decoded> user = instructionAt(section, relocation.offset);
      const bool isJump = user && user->info.raw.imm[0].is_relative && !relocation.isCall;
      uses.isInData = uses.isInData || !user;
      uses.isCalled = uses.isCalled || relocation.isCall;
      uses.isJumpedTo = uses.isJumpedTo || isJump;
      uses.isBranchedTo = uses.isBranchedTo || (isJump && user->mayGoOn());
    }
  }

  // Compiler Explorer takes the directives out. What is left has no global name, and `.L` for all but functions.
  bool looksFiltered() const {
    const auto isExported = [](const Label& each) {
      return each.is == Label::Is::Label && each.binding != Label::Binding::Local;
    };
    const auto isCompilers = [](const Label& each) { return each.name.starts_with(".L"); };
    return std::none_of(assembly_.symbols.begin(), assembly_.symbols.end(), isExported) &&
           std::any_of(assembly_.symbols.begin(), assembly_.symbols.end(), isCompilers);
  }

  bool isDeclaredFunction(SymbolId id) const {
    const Label& label = symbol(id);
    if (label.isTemporary || label.name.empty()) return false;
    return label.type == Label::Type::Function || uses_[id].isCalled || label.name == "main" ||
           label.name == "_start" || plainNameOf(label) != label.name || isCalled_(label.name);
  }

  /// The offsets at which a stretch of code starts.
  std::set<uint32_t> startsOfCode(SectionId id) {
    Section& code = assembly_.sections[id];
    std::set<uint32_t> labels;
    std::set<uint32_t> entries;
    for (const SymbolId label : labels_[id]) {
      labels.insert(offsetOf(label));
      if (isDeclaredFunction(label) || uses_[label].isJumpedTo) entries.insert(offsetOf(label));
    }
    cutIntoRows(code, labels, entries);

    std::set<uint32_t> starts = {0};
    for (const SymbolId label : labels_[id]) {
      const bool isExported = symbol(label).binding != Label::Binding::Local;
      if (!startsRow(label) || !(isExported || isDeclaredFunction(label))) continue;
      starts.insert(offsetOf(label));
      division_.namesFunction[label] = !isAtData(label);
    }
    addUndeclaredFunctions(id, starts);
    return starts;
  }

  bool startsRow(SymbolId label) const {
    const Section& code = assembly_.sections[symbol(label).section];
    return symbol(label).value < code.size && pieceAt(code, offsetOf(label)).offset == offsetOf(label);
  }
  bool isAtData(SymbolId label) const {
    return pieceAt(assembly_.sections[symbol(label).section], offsetOf(label)).is == Assembly::Piece::Is::Data;
  }

  // A label that the code above it has no way of reaching can only be meant to be called.
  void addUndeclaredFunctions(SectionId id, std::set<uint32_t>& starts) {
    const Section& code = assembly_.sections[id];
    const std::set<uint32_t> declared = starts;
    bool isStartNamed = hasFunctionAtStart(id);
    auto next = code.relocations.begin();
    uint32_t reach = 0;  // the farthest that the code so far jumps, other than to a declared function
    for (const SymbolId label : labels_[id]) {
      const uint32_t offset = offsetOf(label);
      for (; next != code.relocations.end() && next->offset < offset; ++next) {
        const Label& target = symbol(next->target);
        if (target.is != Label::Is::Label || target.section != id || !uses_[next->target].isJumpedTo) continue;
        if (!declared.contains(offsetOf(next->target))) reach = std::max(reach, offsetOf(next->target));
      }
      const bool isNamed = !symbol(label).isTemporary && !symbol(label).name.empty();
      if (!isNamed || !startsRow(label) || isAtData(label) || (offset > 0 && declared.contains(offset))) continue;
      const bool isCutOff = (offset == 0 || reach < offset) && !fallsInto(code, offset) && !uses_[label].isInData;
      if (offset == 0 && isStartNamed) continue;
      if (!isCutOff && (!isFromExplorer_ || uses_[label].isBranchedTo)) continue;
      isStartNamed = isStartNamed || offset == 0;
      starts.insert(offset);
      division_.namesFunction[label] = true;
    }
  }

  bool hasFunctionAtStart(SectionId id) const {
    const auto isOne = [&](SymbolId label) { return offsetOf(label) == 0 && division_.namesFunction[label]; };
    return std::any_of(labels_[id].begin(), labels_[id].end(), isOne);
  }

  // A label that only debugging information would have used starts nothing.
  std::set<uint32_t> startsOfData(SectionId id) const {
    std::set<uint32_t> starts;
    for (const SymbolId label : labels_[id]) {
      const bool isUsed = !symbol(label).isTemporary || division_.isMentioned[label];
      if (isUsed && !symbol(label).name.empty() && !splitsRelocation(id, offsetOf(label)))
        starts.insert(offsetOf(label));
    }
    const auto isMentioned = [&](SymbolId label) { return division_.isMentioned[label]; };
    if (assembly_.sections[id].size > 0 || std::any_of(labels_[id].begin(), labels_[id].end(), isMentioned))
      starts.insert(0);
    return starts;
  }

  bool splitsRelocation(SectionId id, uint32_t offset) const {
    const std::vector<Assembly::Relocation>& all = assembly_.sections[id].relocations;
    const auto next = std::partition_point(all.begin(), all.end(),
                                           [&](const auto& each) { return each.offset + each.form.size <= offset; });
    return next != all.end() && next->offset < offset;
  }

  void addStretches(SectionId id, const std::set<uint32_t>& starts, bool isCode) {
    auto label = labels_[id].begin();
    for (auto start = starts.begin(); start != starts.end(); ++start) {
      const bool isLast = std::next(start) == starts.end();
      Stretch stretch = {id, *start, isLast ? assembly_.sections[id].size : *std::next(start)};
      stretch.isCode = isCode;
      for (; label != labels_[id].end() && (isLast || offsetOf(*label) < stretch.end); ++label) {
        stretch.labels.push_back(*label);
        division_.homes[*label] = static_cast<uint32_t>(division_.stretches.size());
        if (symbol(*label).value == stretch.start && isBetterName(*label, stretch.symbol)) stretch.symbol = *label;
      }
      stretch.isFunction = stretch.symbol != kNo<SymbolId> && division_.namesFunction[stretch.symbol] &&
                           symbol(stretch.symbol).name.find(".cold") == std::string::npos;
      division_.stretches.push_back(std::move(stretch));
    }
  }

  bool isBetterName(SymbolId one, SymbolId other) const {
    const auto rankOf = [&](SymbolId id) {
      const Label& label = symbol(id);
      return std::tuple(static_cast<bool>(division_.namesFunction[id]), isCalled_(label.name),
                        label.binding == Label::Binding::Global, !label.isTemporary,
                        static_cast<bool>(division_.isMentioned[id]));
    };
    return !symbol(one).name.empty() && (other == kNo<SymbolId> || rankOf(one) > rankOf(other));
  }

  Assembly& assembly_;
  const CalledFromOutside& isCalled_;
  IdMap<SymbolId, Uses> uses_;
  IdMap<SectionId, std::vector<SymbolId>> labels_;
  bool isFromExplorer_ = false;
  Division division_;
};

}  // namespace

Division divide(Assembly& assembly, const CalledFromOutside& isCalled) { return Divider(assembly, isCalled).divide(); }

std::string_view plainNameOf(const Assembly::Symbol& symbol) {
  const size_t open = symbol.name.find('(');
  return std::string_view(symbol.name).substr(0, open == 0 ? std::string::npos : open);
}

bool runsOn(const Assembly::Section& code, uint32_t offset) {
  const std::optional<decode::Decoded> last = instructionBefore(code, offset);
  return last && last->mayGoOn() && last->info.mnemonic != ZYDIS_MNEMONIC_CALL;
}

}  // namespace spillway::assembled
