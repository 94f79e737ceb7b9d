#include "web/memory/memory_words.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/ir/literal.h"
#include "core/meta/library.h"
#include "core/render/values.h"
#include "web/document/words.h"

namespace spillway::web {
namespace {

using inspect::Region;

program::SourceTypeId sourceTypeOfRegion(const Region& region) {
  if (region.declared != nullptr) return region.declared->sourceType;
  return region.item != nullptr ? region.item->sourceType : kNo<program::SourceTypeId>;
}

bool holdsCharacters(program::SourceTypeId id, const program::SourceTypes& types) {
  return types[id].is == program::SourceType::Is::Array && types[types[id].element].scalar == Type::I8;
}

}  // namespace

std::string MemoryWords::nameOf(const Region& region) const {
  if (region.declared != nullptr) return region.declared->name;
  if (region.item != nullptr) return region.item->name;
  return region.block != nullptr ? fmt::format("block {}", region.blockNumber) : "return address";
}

std::string MemoryWords::accountOf(const Region& region) const {
  const program::Program& program = state_.program();
  const std::string size = bytesText(region.range.size);
  if (region.is == Region::Is::ReturnAddress) return "of " + state_.functionOf(region.depth).name;
  if (region.is == Region::Is::Slot) {
    const std::string type = region.declared->slot.hasRunTimeLength ? size : program.typeNameOf(*region.declared);
    return fmt::format("{}, slot of {}", type, state_.functionOf(region.depth).name);
  }
  if (region.block != nullptr) {
    const std::string made = size + ", " + siteOf(region.block->made);
    return region.block->isLive ? made : fmt::format("freed by {}; was {}", siteOf(region.block->freed), made);
  }
  const program::SourceTypeId type = region.item->sourceType;
  return fmt::format("{}, {}", type == kNo<program::SourceTypeId> ? size : program.sourceTypes[type].name,
                     region.is == Region::Is::Constant ? "const" : "data");
}

std::string MemoryWords::siteOf(const libc::CallSite& site) const {
  if (site.function == kNo<LibraryId>) return "an argument of the call";
  const Line line = site.line.exists() ? site.line : state_.compilation().lineAt(site.address);
  const std::string& name = symbolOf(site.function).name;
  return line.exists() ? fmt::format("{} on line {}", name, state_.program().nameOf(line)) : name;
}

std::string MemoryWords::targetOf(uint64_t address) const {
  using Is = inspect::Pointee::Is;
  const inspect::Pointee pointee = rows_.map().pointeeOf(address);
  switch (pointee.is) {
    case Is::Null:
      return std::string(kNull);
    case Is::Region:
    case Is::PastEnd:
      break;
    case Is::Block:
      return "another block";
    case Is::Function:
    case Is::Library:
      return state_.compilation().nameOf(pointee.symbol);
    case Is::Stack:
      return render::textOf(state_, inspect::Storage{.is = inspect::Storage::Is::Stack, .address = address});
    case Is::DeadStack:
      return "dead stack";
    case Is::Unknown:
      return literalText(address, Type::Ptr);
  }
  const Region& region = rows_.map().regions()[pointee.region];
  const std::string name = (region.is == Region::Is::FreedBlock ? "freed " : "") + nameOf(region);
  if (pointee.is == Is::PastEnd) return "end of " + name;
  return pointee.offset == 0 ? name : fmt::format("{}+{}", name, pointee.offset);
}

std::string MemoryWords::nameOf(const inspect::PointerVariable& pointer) const {
  const std::string& name = pointer.state.declared->name;
  if (pointer.depth + 1 == state_.frames().size()) return name;
  return fmt::format("{} in {}", name, state_.functionOf(pointer.depth).name);
}

std::vector<std::string> MemoryWords::bytesOf(const MemoryRow& row) const {
  std::vector<std::string> texts;
  for (uint64_t address = row.range.address; address < row.range.end(); ++address) {
    const std::optional<uint8_t> byte = rows_.map().byteAt(address);
    texts.push_back(byte ? fmt::format("{:02x}", *byte) : "??");
  }
  return texts;
}

std::string MemoryWords::meaningOf(const MemoryRow& row) const {
  const Region& region = rows_.regionOf(row);
  const program::SourceTypeId type = sourceTypeOfRegion(region);
  if (region.is == Region::Is::ReturnAddress) {
    const uint64_t address = state_.machine().memory().word(row.range.address);
    const std::string caller = row.heldAddress ? "" : render::returnAddressText(state_, address);
    return "→ " + (caller.empty() ? targetOf(address) : caller);
  }
  if (type != kNo<program::SourceTypeId> && !holdsCharacters(type, state_.program().sourceTypes))
    return fieldsOf(row, type);
  if (row.heldAddress) return "→ " + targetOf(*row.heldAddress);
  const bool hasNumbers = region.declared != nullptr && region.declared->type != Type::I8;
  return hasNumbers ? elementsOf(row, region.declared->type) : charactersOf(row);
}

std::string MemoryWords::valueAt(uint64_t address, Type type, bool isUnsigned) const {
  for (uint64_t offset = 0; offset < sizeOf(type); ++offset) {
    if (!rows_.map().byteAt(address + offset)) return "??";
  }
  const uint64_t bits = state_.machine().memory().bits(address, sizeOf(type));
  if (isPointer(type)) return (bits == 0 ? "" : "→ ") + targetOf(bits);
  return isUnsigned ? std::to_string(bits) : literalText(bits, type);
}

// Some bytes of a number are letters too, so a row is text only if none of its bytes speaks against that.
std::string MemoryWords::charactersOf(const MemoryRow& row) const {
  std::string text;
  for (uint64_t address = row.range.address; address < row.range.end(); ++address) {
    const uint8_t byte = rows_.map().byteAt(address).value_or(0);
    if ((byte < ' ' || byte > '~') && byte != 0 && byte != '\n' && byte != '\t') return "";
    text += static_cast<char>(byte);
  }
  text.resize(std::min(text.find('\0'), text.size()));
  return text.empty() ? "" : stringLiteral(text);
}

std::string MemoryWords::fieldsOf(const MemoryRow& row, program::SourceTypeId type) const {
  const uint64_t start = rows_.regionOf(row).range.address;
  std::vector<std::string> parts;
  uint32_t padding = 0;
  for (uint64_t address = row.range.address; address < row.range.end(); ++address) {
    const auto offset = static_cast<uint32_t>(address - start);
    const std::optional<program::Leaf> leaf = program::leafAt(offset, type, state_.program().sourceTypes);
    if (!leaf) ++padding;
    if (!leaf || leaf->offset != offset) continue;
    const std::string value = valueAt(address, leaf->type->scalar, leaf->type->is == program::SourceType::Is::Unsigned);
    parts.push_back(leaf->path.empty() ? value : fmt::format("{}: {}", leaf->path, value));
  }
  if (padding > 0) parts.push_back(bytesText(padding) + " padding");
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string MemoryWords::elementsOf(const MemoryRow& row, Type element) const {
  std::vector<std::string> values;
  for (uint64_t address = row.range.address; address < row.range.end(); address += sizeOf(element))
    values.push_back(valueAt(address, element, false));
  return fmt::format("{}", fmt::join(values, ", "));
}

std::string MemoryWords::offsetOf(const MemoryRow& row) const {
  return fmt::format("+{}", row.range.address - rows_.regionOf(row).range.address);
}

std::string MemoryWords::wordsForGap(const MemoryRow& row) { return bytesText(row.range.size) + " more"; }

}  // namespace spillway::web
