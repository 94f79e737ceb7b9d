#include "core/render/gas_data.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/ir/literal.h"
#include "core/render/byte_text.h"

namespace spillway::render {
namespace {

std::string_view directiveForSize(size_t size) {
  if (size <= 2) return size == 1 ? ".byte" : ".short";
  return size == 4 ? ".long" : ".quad";
}

bool readsAsText(std::span<const uint8_t> bytes) {
  const auto isPlain = [](uint8_t byte) { return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t'; };
  return std::all_of(bytes.begin(), bytes.end(), isPlain);
}

// Floats are written as their bits, which no assembler can round differently.
std::string rowOfNumbers(std::span<const uint8_t> bytes, Type element) {
  std::vector<std::string> numbers;
  std::vector<std::string> floats;
  for (size_t at = 0; at < bytes.size(); at += sizeOf(element)) {
    uint64_t bits = 0;
    std::memcpy(&bits, &bytes[at], sizeOf(element));
    const int64_t number = signExtend(bits, widthOf(element));
    const bool isAmount = !isFloat(element) && number > -1'000'000 && number < 1'000'000;
    numbers.push_back(isAmount ? std::to_string(number) : fmt::format("{:#x}", bits));
    if (isFloat(element)) floats.push_back(literalText(bits, element));
  }
  return gasLine(fmt::format("{} {}", directiveForSize(sizeOf(element)), fmt::join(numbers, ", ")),
                 fmt::format("{}", fmt::join(floats, ", ")));
}

/// Up to the end of the run, where `bytes` may have stopped short.
std::string plainBytes(std::span<const uint8_t> bytes, uint32_t start, uint32_t end, Type element) {
  const size_t unit = sizeOf(element);
  size_t used = std::max<size_t>(std::min<size_t>(end, bytes.size()), start);
  while (used > start && bytes[used - 1] == 0) --used;
  // A string takes its closing zero along, and a lone number all of its own.
  const size_t least =
      unit == 1 && used > start ? used - start + 1 : std::max<size_t>(used - start, end - start == unit ? 1 : 0);
  std::vector<uint8_t> written(std::min<size_t>(roundUp(least, unit), end - start));
  if (used > start) std::copy_n(&bytes[start], used - start, written.begin());
  const size_t zeros = end - start - written.size();
  return gasBytes(written, element) + (zeros == 0 ? "" : gasLine(fmt::format(".zero {}", zeros)));
}

Type elementOfItem(const program::Data& item, const program::SourceTypes& types) {
  program::SourceTypeId type = item.sourceType;
  while (type != kNo<program::SourceTypeId> && types[type].is == program::SourceType::Is::Array)
    type = types[type].element;
  const Type scalar = type == kNo<program::SourceTypeId> ? Type::None : types[type].scalar;
  return isScalar(scalar) ? scalar : Type::I8;
}

std::string_view sectionOfItem(DataId id, const Compilation& compilation) {
  const object::Items& items = compilation.items();
  if (items[id].isConstant) return ".section .rodata";
  const std::vector<uint8_t>& bytes = compilation.program().data[id].bytes;
  const bool hasFollower = indexOf(id) + 1 < items.size() && items[DataId{indexOf(id) + 1}].followsPrevious;
  const bool isBlank =
      items[id].relocations.empty() && std::all_of(bytes.begin(), bytes.end(), [](uint8_t byte) { return byte == 0; });
  return isBlank && !hasFollower && !items[id].followsPrevious ? ".bss" : ".data";
}

}  // namespace

std::string gasLine(std::string_view statement, std::string_view comment) {
  return comment.empty() ? fmt::format("    {}\n", statement) : fmt::format("    {:<19} # {}\n", statement, comment);
}

std::string gasAlignment(uint32_t bytes) {
  return bytes <= 1 ? "" : gasLine(fmt::format(".p2align {}", std::countr_zero(bytes)));
}

std::string gasBytes(std::span<const uint8_t> bytes, Type element) {
  if (bytes.size() % sizeOf(element) != 0) element = Type::I8;
  if (element == Type::I8 && bytes.size() > 1) {
    const bool isClosed = bytes.back() == 0;
    const std::span<const uint8_t> text = bytes.first(bytes.size() - (isClosed ? 1 : 0));
    if (readsAsText(text)) return gasLine(fmt::format("{} {}", isClosed ? ".string" : ".ascii", quotedForC(text)));
  }
  const size_t bytesInRow = std::min<size_t>(8 * sizeOf(element), 16);
  std::string rows;
  for (size_t at = 0; at < bytes.size(); at += bytesInRow)
    rows += rowOfNumbers(bytes.subspan(at, std::min(bytesInRow, bytes.size() - at)), element);
  return rows;
}

std::string gasBytes(std::span<const uint8_t> bytes, Slice run, std::span<const Relocation> relocations, Type element,
                     std::string_view owner, const GasNames& names) {
  std::string text;
  uint32_t done = run.first;
  for (const Relocation& relocation : relocations) {
    if (relocation.offset < done || relocation.offset >= run.end()) continue;
    text += plainBytes(bytes, done, relocation.offset, element);
    std::string value = names.of(relocation.target, relocation.addend);
    if (relocation.form.isRelative) value += fmt::format(" - {}", owner);
    if (relocation.form.isRelative && relocation.origin() != 0) value += fmt::format(" {:+}", -relocation.origin());
    text += gasLine(fmt::format("{} {}", directiveForSize(relocation.form.size), value));
    done = relocation.offset + relocation.form.size;
  }
  return done < run.end() ? text + plainBytes(bytes, done, run.end(), element) : text;
}

std::string gasItems(const Compilation& compilation, const IdMap<DataId, bool>& areWanted, const GasNames& names) {
  const program::Program& program = compilation.program();
  std::string text;
  std::string_view section;
  for (const DataId id : program.data.ids()) {
    if (!areWanted[id]) continue;
    const object::Item& item = compilation.items()[id];
    const std::string_view own = sectionOfItem(id, compilation);
    if (std::exchange(section, own) != own) text += '\n' + gasLine(own);
    std::vector<Relocation> relocations = item.relocations;
    std::sort(relocations.begin(), relocations.end(), [](const auto& a, const auto& b) { return a.offset < b.offset; });
    if (!item.followsPrevious) text += gasAlignment(item.alignment);
    text += names.of(id) + ":\n";
    text += gasBytes(program.data[id].bytes, {0, item.size}, relocations,
                     elementOfItem(program.data[id], program.sourceTypes), names.of(id), names);
  }
  return text;
}

}  // namespace spillway::render
