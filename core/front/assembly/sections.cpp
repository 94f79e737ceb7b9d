#include "core/front/assembly/sections.h"

#include <algorithm>

#include <Zydis/Zydis.h>

#include "core/front/assembly/relaxation.h"

namespace spillway::assembly {
namespace {

/// GNU's: the longest first, of which those over nine bytes are that of eight with prefixes.
void appendNops(std::vector<uint8_t>& bytes, uint32_t count) {
  constexpr uint32_t kLongestNop = 11;
  while (count > 0) {
    uint32_t length = std::min(count, kLongestNop);
    count -= length;
    if (length > 9) {
      bytes.insert(bytes.end(), length - 9, 0x66);
      bytes.push_back(0x2e);
      length = 8;
    }
    bytes.resize(bytes.size() + length);
    ZydisEncoderNopFill(bytes.data() + bytes.size() - length, length);
  }
}

bool continues(const Section::Entry& last, const Piece& piece) {
  return piece.is == Piece::Is::Data && last.piece.is == piece.is && last.piece.span.offset == piece.span.offset &&
         last.piece.element == piece.element;
}

}  // namespace

uint32_t Section::offsetOf(uint32_t fixed, uint32_t stretchesBefore) const {
  if (stretchesBefore == 0) return fixed;
  const Stretch& last = stretches[stretchesBefore - 1];
  return last.offset + last.size + (fixed - last.fixedBytes);
}

SectionId Sections::open(Section section) {
  if (byName_.empty()) {
    sections_[SectionId{}].name = ".text";
    byName_.emplace(".text", SectionId{});
  }
  const auto [place, isNew] = byName_.emplace(section.name, idAt<SectionId>(sections_.size()));
  if (isNew) sections_.add(std::move(section));
  return place->second;
}

Place Sections::here() const {
  if (isDropping()) return {};
  const Section& section = sections_[current_];
  return {current_, section.fixedBytes, static_cast<uint32_t>(section.stretches.size())};
}

void Sections::add(Piece piece, std::span<const uint8_t> bytes, std::span<const Field> fields, uint32_t times) {
  const Place place = here();
  piece.offset = place.fixedBytes;
  piece.size = static_cast<uint32_t>(bytes.size()) * times;
  if (piece.size == 0) return;
  Section& section = current();
  if (std::any_of(bytes.begin(), bytes.end(), [](uint8_t byte) { return byte != 0; }) || !fields.empty()) {
    section.bytes.resize(piece.offset);
    section.bytes.insert(section.bytes.end(), bytes.begin(), bytes.end());
    section.bytes.resize(piece.offset + piece.size);
    uint8_t* start = section.bytes.data() + piece.offset;
    for (size_t done = bytes.size(); done < piece.size; done *= 2)
      std::copy_n(start, std::min<size_t>(done, piece.size - done), start + done);
  }
  if (section.entries.empty() || section.entries.back().stretches != place.stretches ||
      !continues(section.entries.back(), piece)) {
    section.entries.push_back({piece, place.stretches, Slice::since(section.fields.size(), section.fields)});
    section.entries.back().piece.size = 0;
  }
  Section::Entry& entry = section.entries.back();
  for (Field field : fields) {
    field.offset += entry.piece.size;
    section.fields.push_back(field);
    ++entry.fields.count;
  }
  entry.piece.size += piece.size;
  entry.piece.span = piece.span;
  section.fixedBytes += piece.size;
  totalBytes_ += piece.size;
}

void Sections::add(Stretch stretch) {
  Section& section = current();
  if (!stretch.jump) section.alignment = std::max(section.alignment, stretch.alignment.boundary);
  // Where the offset is known already, the labels around the padding stay a known distance apart.
  if (!stretch.jump && section.stretches.empty()) {
    const uint32_t size = stretch.alignment.paddingAt(section.fixedBytes);
    return add({.is = stretch.alignment.kindOfPiece(section.is), .span = stretch.span},
               paddingFor(stretch.alignment, size, section.is));
  }
  if (!stretch.jump && stretch.alignment.boundary == 1) return;
  stretch.fixedBytes = section.fixedBytes;
  totalBytes_ += stretch.jump ? stretch.jump->longForm.size : stretch.alignment.boundary - 1;
  section.stretches.push_back(stretch);
}

void Sections::layOut(const Symbols& symbols) {
  for (const SectionId id : sections_.ids()) relax(sections_[id], id, symbols);
}

std::vector<uint8_t> paddingFor(const Stretch::Alignment& alignment, uint32_t size, Section::Is kind) {
  std::vector<uint8_t> bytes;
  if (kind == Section::Is::Code && !alignment.filler) appendNops(bytes, size);
  bytes.resize(size, alignment.filler.value_or(0));
  return bytes;
}

}  // namespace spillway::assembly
