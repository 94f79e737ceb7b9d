#include "core/front/assembled/contents.h"

#include <algorithm>
#include <span>
#include <string>
#include <tuple>

#include <fmt/format.h>

namespace spillway::assembled {
namespace {

using program::MachineCode;

std::span<const Assembly::Piece> piecesOf(const Stretch& stretch, const Assembly::Section& section) {
  const auto firstFrom = [&](uint32_t offset) {
    const auto isEarlier = [&](const Assembly::Piece& piece) { return piece.offset < offset; };
    return static_cast<size_t>(std::partition_point(section.pieces.begin(), section.pieces.end(), isEarlier) -
                               section.pieces.begin());
  };
  return std::span(section.pieces).subspan(firstFrom(stretch.start), firstFrom(stretch.end) - firstFrom(stretch.start));
}

/// That of its section, as far as its place in there keeps it.
uint32_t alignmentOf(const Stretch& stretch, const Assembly::Section& section) {
  const uint32_t bits = stretch.start | section.alignment;
  return bits & (0 - bits);
}

std::string withSingleSpaces(std::string_view statement) {
  constexpr size_t kLongest = 80;
  std::string text;
  for (const char c : statement.substr(0, 4 * kLongest)) {
    const bool isSpace = c == ' ' || c == '\t';
    if (!isSpace || !text.ends_with(' ')) text += isSpace ? ' ' : c;
  }
  return text.size() <= kLongest ? text : "";
}

MachineCode::Piece::Is kindOfPiece(const Assembly::Piece& piece) {
  if (piece.is == Assembly::Piece::Is::Instruction) return MachineCode::Piece::Is::Instruction;
  return piece.is == Assembly::Piece::Is::Data ? MachineCode::Piece::Is::Data : MachineCode::Piece::Is::Padding;
}

// A compiler's labels for debugging information are left out. Of several at one place, one that is used comes first.
std::vector<MachineCode::Label> labelsOf(const Stretch& stretch, const Assembly& assembly, const Division& division) {
  std::vector<SymbolId> shown = stretch.labels;
  std::erase_if(shown, [&](SymbolId id) {
    const Assembly::Symbol& label = assembly.symbols[id];
    const bool isOutside = label.value < stretch.start || label.value > stretch.end;
    const bool isIdle = !division.isMentioned[id] && (label.name.starts_with(".L") || label.name.starts_with("..@"));
    return id == stretch.symbol || label.name.empty() || isOutside || isIdle;
  });
  const auto orderOf = [&](SymbolId id) {
    return std::tuple(assembly.symbols[id].value, !division.isMentioned[id], id);
  };
  std::sort(shown.begin(), shown.end(), [&](SymbolId a, SymbolId b) { return orderOf(a) < orderOf(b); });
  std::vector<MachineCode::Label> labels;
  labels.reserve(shown.size());
  for (const SymbolId id : shown) {
    const Assembly::Symbol& label = assembly.symbols[id];
    labels.push_back({static_cast<uint32_t>(label.value) - stretch.start, label.name, division.namesFunction[id]});
  }
  return labels;
}

Type elementOfData(std::span<const Assembly::Piece> pieces, uint32_t start) {
  Type element = Type::None;
  for (const Assembly::Piece& piece : pieces) {
    if (piece.element == Type::None) continue;
    const bool isInStep = (piece.offset - start) % sizeOf(piece.element) == 0;
    if (!isInStep || (element != Type::None && element != piece.element)) return Type::I8;
    element = piece.element;
  }
  return isScalar(element) ? element : Type::I8;
}

}  // namespace

MachineCode codeOf(const Stretch& stretch, const File& file, const Division& division, const Locator& locate) {
  const Assembly::Section& section = file.assembly.sections[stretch.section];
  MachineCode code = {.role = stretch.isFunction ? MachineCode::Role::Function : MachineCode::Role::Part,
                      .followsPrevious = stretch.start > 0,
                      .runsIntoNext = stretch.end < section.size && runsOn(section, stretch.end),
                      .alignment = alignmentOf(stretch, section),
                      .bytes = {section.bytes.begin() + stretch.start, section.bytes.begin() + stretch.end},
                      .labels = labelsOf(stretch, file.assembly, division)};
  if (nameOf(stretch, file.assembly) == "_start") code.role = MachineCode::Role::Start;
  for (const Assembly::Piece& piece : piecesOf(stretch, section)) {
    const bool isInstruction = piece.is == Assembly::Piece::Is::Instruction;
    code.pieces.push_back({piece.offset - stretch.start, locate(piece.span), kindOfPiece(piece),
                           isInstruction ? withSingleSpaces(piece.span.of(file.text)) : ""});
  }
  return code;
}

program::Data dataOf(const Stretch& stretch, const File& file, program::Builder& builder) {
  const Assembly::Section& section = file.assembly.sections[stretch.section];
  const auto at = [&](size_t offset) { return section.bytes.data() + std::min(offset, section.bytes.size()); };
  program::Data data = {.isConstant = section.is != Assembly::Section::Is::Data,
                        .size = stretch.end - stretch.start,
                        .alignment = alignmentOf(stretch, section),
                        .bytes = {at(stretch.start), at(stretch.end)},
                        .followsPrevious = stretch.start > 0};

  std::span<const Assembly::Piece> pieces = piecesOf(stretch, section);
  uint32_t size = data.size;
  for (; !pieces.empty() && pieces.back().is == Assembly::Piece::Is::Padding; pieces = pieces.first(pieces.size() - 1))
    size = pieces.back().offset - stretch.start;
  const Type element = elementOfData(pieces, stretch.start);
  const uint32_t count = size / sizeOf(element);
  const std::string elementName(spillway::nameOf(element));
  if (count == 0) return data;
  data.sourceType = builder.addType({.name = elementName, .size = sizeOf(element), .scalar = element});
  if (count == 1) return data;
  data.sourceType = builder.addType({.is = program::SourceType::Is::Array,
                                     .name = fmt::format("{}[{}]", elementName, count),
                                     .size = count * sizeOf(element),
                                     .element = data.sourceType});
  return data;
}

std::string nameOf(const Stretch& stretch, const Assembly& assembly) {
  if (stretch.symbol != kNo<SymbolId>) return std::string(plainNameOf(assembly.symbols[stretch.symbol]));
  const std::string& section = assembly.sections[stretch.section].name;
  return section.empty() ? ".text" : section;
}

}  // namespace spillway::assembled
