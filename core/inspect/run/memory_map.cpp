#include "core/inspect/run/memory_map.h"

#include <algorithm>
#include <set>

namespace spillway::inspect {
namespace {

constexpr size_t kInnerFramesMapped = 16;
constexpr size_t kOuterFramesMapped = 4;
constexpr size_t kMostBlocksMapped = 256;
constexpr uint64_t kBytesSearchedForPointers = 512;
constexpr uint64_t kWordSize = sizeOf(Type::Ptr);

/// Of the block that starts at an address.
size_t indexOfBlock(uint64_t start, const libc::Arena& arena) {
  size_t first = 0;
  for (size_t end = arena.count(); first + 1 < end;) {
    const size_t middle = first + (end - first) / 2;
    (arena[middle].address <= start ? first : end) = middle;
  }
  return first;
}

Region regionOfBlock(size_t index, const libc::Arena& arena) {
  const libc::Block& block = arena[index];
  return {.is = block.isLive ? Region::Is::Block : Region::Is::FreedBlock,
          .range = {block.address, block.size},
          .block = &block,
          .blockNumber = index + 1};
}

}  // namespace

MemoryMap::MemoryMap(const RunState& state) : state_(&state) {
  const size_t count = state.frames().size();
  for (size_t depth = count; depth-- > 0;) {
    if (depth + kInnerFramesMapped < count) depth = std::min(depth, kOuterFramesMapped - 1);
    addFrame(depth);
  }
  addData();
  addBlocks();
  std::stable_sort(regions_.begin(), regions_.end(),
                   [](const Region& a, const Region& b) { return a.range.address < b.range.address; });
}

// The return address is there for what an overrun of a slot does to it.
void MemoryMap::addFrame(size_t depth) {
  const size_t known = regions_.size();
  for (const VariableState& variable : variablesIn(*state_, depth)) {
    if (!variable.isHeld()) continue;
    if (!variable.declared->isStackArray) {
      if (isPointer(variable.declared->type)) pointers_.push_back({depth, variable});
    } else if (!variable.locations.empty() && variable.locations[0].is == Storage::Is::Stack) {
      const Storage& place = variable.locations[0];
      regions_.push_back({Region::Is::Slot, {place.address, place.size}, depth, variable.declared});
    }
  }
  const Activation& call = state_->activationOf(depth);
  const auto isListed = [&](const Region& region) { return region.range.address == call.returnSlot; };
  if (regions_.size() > known && std::none_of(regions_.begin(), regions_.end(), isListed))
    regions_.push_back({Region::Is::ReturnAddress, {call.returnSlot, kWordSize}, call.frames.first});
}

void MemoryMap::addData() {
  const IdMap<DataId, program::Data>& all = state_->program().data;
  for (const DataId id : all.ids()) {
    regions_.push_back({.is = all[id].isConstant ? Region::Is::Constant : Region::Is::Data,
                        .range = {state_->compilation().addressOf(id), all[id].size},
                        .item = &all[id]});
  }
}

void MemoryMap::addBlocks() {
  const libc::Arena& arena = state_->machine().vm().arena();
  std::set<size_t> added;
  const auto add = [&](size_t index) {
    if (added.size() < kMostBlocksMapped && added.insert(index).second) regions_.push_back(regionOfBlock(index, arena));
  };
  const auto reach = [&](uint64_t address) {
    if (const libc::Block* block = arena.find(address)) add(indexOfBlock(block->address, arena));
  };
  for (const PointerVariable& pointer : pointers_) reach(pointer.address());
  for (size_t next = 0; arena.count() > kMostBlocksMapped && next < regions_.size(); ++next) {
    const guest::MemoryRange range = regions_[next].range;
    for (uint64_t offset = 0; offset + kWordSize <= std::min(range.size, kBytesSearchedForPointers);
         offset += kWordSize)
      reach(state_->machine().memory().word(range.address + offset));
  }
  for (size_t index = 0; index < arena.count() && added.size() < kMostBlocksMapped; ++index) add(index);
  omittedBlocks_ = arena.count() - added.size();
}

Pointee MemoryMap::pointeeOf(uint64_t address) const {
  using enum Pointee::Is;
  if (address == 0) return {Null};
  const std::optional<Pointee> near = findInRegions(address);
  if (near && near->is == Region) return *near;
  const libc::Block* block = state_->machine().vm().arena().find(address);
  if (block != nullptr && address < block->address + block->size) return {Block};
  if (near) return *near;
  if (const std::optional<Symbol> function = functionAt(address))
    return {.is = function->is() == Symbol::Is::Function ? Function : Library, .symbol = *function};
  if (!state_->compilation().image()->stack().contains(address)) return {Unknown};
  // A deoptimised frame keeps its slots below rsp.
  const std::optional<interp::Interpreter>& interpreter = state_->machine().vm().interpreter();
  const uint64_t lowest =
      std::min(state_->machine().registers()[Reg::Rsp], interpreter ? interpreter->stackPointer() : UINT64_MAX);
  return {address < lowest ? DeadStack : Stack};
}

std::optional<Pointee> MemoryMap::findInRegions(uint64_t address) const {
  const auto later = std::partition_point(regions_.begin(), regions_.end(),
                                          [&](const Region& region) { return region.range.address <= address; });
  if (later == regions_.begin()) return std::nullopt;
  const guest::MemoryRange range = later[-1].range;
  if (address > range.end()) return std::nullopt;
  return Pointee{address == range.end() ? Pointee::Is::PastEnd : Pointee::Is::Region,
                 static_cast<size_t>(later - regions_.begin() - 1), address - range.address};
}

std::optional<Symbol> MemoryMap::functionAt(uint64_t address) const {
  const Compilation& compilation = state_->compilation();
  if (const std::optional<LibraryId> id = compilation.image()->layout.functionAt(address))
    return Symbol(Symbol::Is::Library, indexOf(*id));
  const std::optional<FunctionId> id = compilation.functionAt(address);
  return id && compilation.addressOf(*id) == address ? std::optional(Symbol(*id)) : std::nullopt;
}

std::optional<uint64_t> MemoryMap::addressHeldAt(uint64_t address) const {
  for (uint64_t offset = 0; offset < kWordSize; ++offset) {
    if (address % kWordSize != 0 || !byteAt(address + offset)) return std::nullopt;
  }
  const uint64_t word = state_->machine().memory().word(address);
  return word != 0 && pointeeOf(word).is != Pointee::Is::Unknown ? std::optional(word) : std::nullopt;
}

std::optional<uint8_t> MemoryMap::byteAt(uint64_t address) const {
  const stepper::Memory& memory = state_->machine().memory();
  const bool startsUnset = memory.image().stack().contains(address) || memory.image().arena().contains(address);
  uint8_t byte = 0;
  if ((startsUnset && !memory.wasWritten(address)) || !memory.read(address, {&byte, 1})) return std::nullopt;
  return byte;
}

}  // namespace spillway::inspect
