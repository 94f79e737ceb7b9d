#include "core/vm/machine_caller.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/meta/object_layout.h"
#include "core/runtime/variadic.h"

namespace spillway::vm {
namespace {

using libc::Address;
using Piece = std::array<uint8_t, kPageSize>;

constexpr std::string_view kStrayRead = "read of";
constexpr std::string_view kStrayWrite = "write to";

std::span<uint8_t> startOf(Piece& piece, uint64_t most) {
  return {piece.data(), static_cast<size_t>(std::min<uint64_t>(most, piece.size()))};
}

std::span<uint8_t> bytesOfWord(uint64_t& word) { return {reinterpret_cast<uint8_t*>(&word), sizeof word}; }

/// Whether a function's parameter is an `int` of which only the lowest byte counts.
bool isByteParameter(LibraryId function, size_t position) {
  constexpr std::pair<std::string_view, size_t> kByteParameters[] = {
      {"putchar", 0},      {"fputc", 0},  {"ungetc", 0}, {"getdelim", 2}, {"memset", 1},
      {"__memset_chk", 1}, {"memchr", 1}, {"strchr", 1}, {"strrchr", 1},  {"exit", 0}};
  const std::pair<std::string_view, size_t> parameter = {symbolOf(symbolOf(function).original).name, position};
  return std::find(std::begin(kByteParameters), std::end(kByteParameters), parameter) != std::end(kByteParameters);
}

/// Notes where it was last read. A `va_list` is read first, and then the argument that it leads to.
class TracedMemory final : public guest::Memory {
 public:
  explicit TracedMemory(guest::Memory& memory) : guest::Memory(memory.layout()), memory_(memory) {}

  bool read(uint64_t address, std::span<uint8_t> bytes) const override {
    lastRead_ = address;
    return memory_.read(address, bytes);
  }
  bool write(uint64_t address, std::span<const uint8_t> bytes) override { return memory_.write(address, bytes); }

  Address lastRead() const { return lastRead_; }

 private:
  guest::Memory& memory_;
  mutable Address lastRead_ = 0;
};

}  // namespace

MachineCaller::MachineCaller(const guest::Image& image, const guest::Registers& registers, guest::Memory& memory,
                             libc::Arena& arena, const libc::CallSite& site)
    : image_(image),
      registers_(registers),
      memory_(memory),
      arena_(arena),
      site_(site),
      witness_(memory.witness()),
      nextOnStack_(registers[Reg::Rsp] + kWordSize + amd64::conventionOf(image.metadata.options.abi).homeSize) {}

std::optional<libc::Argument> MachineCaller::nextArgument(Type wanted) {
  const size_t used = witness_ != nullptr ? usedSizeOfNext(wanted) : 0;
  std::optional<uint64_t> bits = list_ ? nextInList(wanted, used) : nextInRegister(wanted, used);
  if (!bits && !list_) bits = nextOnStack(used);
  return bits ? std::optional(libc::Argument{wanted, *bits}) : std::nullopt;
}

size_t MachineCaller::usedSizeOfNext(Type type) {
  if (narrowed_ != 0) return std::exchange(narrowed_, 0);
  return type == Type::I32 && isByteParameter(site_.function, generalCount_ + vectorCount_) ? 1 : sizeOf(type);
}

std::optional<uint64_t> MachineCaller::nextInRegister(Type type, size_t used) {
  const amd64::Convention& convention = amd64::conventionOf(image_.metadata.options.abi);
  const size_t position = generalCount_ + vectorCount_;
  const bool isExtra = position >= symbolOf(site_.function).parameters.size();
  const bool isInVector = isFloat(type) && !(isExtra && convention.countsByPosition);
  const size_t rankInClass = isInVector ? vectorCount_++ : generalCount_++;
  const size_t rank = convention.countsByPosition ? position : rankInClass;
  const std::span<const Reg> registers = isInVector ? convention.vectorArguments : convention.generalArguments;
  if (rank >= registers.size()) return std::nullopt;
  if (witness_ != nullptr) {
    if (isInVector && isExtra) witness_->uses(Reg::Rax, 1);
    witness_->uses(registers[rank], used);
  }
  // A variadic function does not look in the vector registers if al says that there is nothing in them.
  const bool isUnannounced = isInVector && isExtra && static_cast<uint8_t>(registers_[Reg::Rax]) == 0;
  return isUnannounced ? 0 : registers_[registers[rank]];
}

std::optional<uint64_t> MachineCaller::nextOnStack(size_t used) {
  uint64_t word = 0;
  if (!load(nextOnStack_, bytesOfWord(word))) return std::nullopt;
  if (witness_ != nullptr) witness_->uses({nextOnStack_, used});
  nextOnStack_ += kWordSize;
  return word;
}

bool MachineCaller::takeArgumentsFrom(Address list) {
  list_ = list;
  return true;
}

std::optional<uint64_t> MachineCaller::nextInList(Type type, size_t used) {
  uint64_t word = 0;
  TracedMemory memory(memory_);
  if (!takeFromArgumentList(image_.metadata.options.abi, {type}, {}, *list_, memory, bytesOfWord(word))) {
    refuseAccess("read through the va_list at", *list_);
    return std::nullopt;
  }
  if (witness_ != nullptr) witness_->uses({memory.lastRead(), used});
  return word;
}

bool MachineCaller::refuseAccess(std::string_view access, Address address) {
  if (image_.guardPage().contains(address)) {
    refusal_ = Outcome::trapped(Trap::StackOverflow);
    return false;
  }
  refusal_ = Outcome::trapped(Trap::BadAccess);
  refusal_.message = fmt::format("{} has made a stray {} {:#x}, {}", symbolOf(site_.function).name, access, address,
                                 image_.whyUnreachable(address));
  return false;
}

bool MachineCaller::read(Address from, std::span<uint8_t> bytes) {
  if (witness_ != nullptr) witness_->uses({from, bytes.size()});
  return load(from, bytes);
}

size_t MachineCaller::peek(Address from, std::span<uint8_t> bytes) {
  const size_t size = loadWithinPage(from, bytes);
  return witness_ != nullptr ? witness_->mayReadAhead({from, size}) : size;
}

bool MachineCaller::write(Address to, std::span<const uint8_t> bytes) {
  if (witness_ != nullptr) witness_->writes({to, bytes.size()});
  return store(to, bytes);
}

// Memory is refused by the page, so an access that is cut at pages fails at the first byte that is out of reach.
bool MachineCaller::load(Address from, std::span<uint8_t> bytes) {
  while (!bytes.empty()) {
    const size_t size = loadWithinPage(from, bytes);
    if (size == 0) return refuseAccess(kStrayRead, from);
    from += size;
    bytes = bytes.subspan(size);
  }
  return true;
}

size_t MachineCaller::loadWithinPage(Address from, std::span<uint8_t> bytes) {
  const size_t size = std::min<size_t>(bytes.size(), kPageSize - from % kPageSize);
  return memory_.read(from, bytes.first(size)) ? size : 0;
}

bool MachineCaller::store(Address to, std::span<const uint8_t> bytes) {
  while (!bytes.empty()) {
    const size_t size = std::min<size_t>(bytes.size(), kPageSize - to % kPageSize);
    if (!memory_.write(to, bytes.first(size))) return refuseAccess(kStrayWrite, to);
    to += size;
    bytes = bytes.subspan(size);
  }
  return true;
}

// A negative size would else run through all of the arena before it is refused, and the stepper would have to keep
// that.
bool MachineCaller::couldFit(Address start, uint64_t size) {
  if (size <= image_.arena().size) return true;
  refusal_ = Outcome::trapped(Trap::BadAccess);
  refusal_.message = fmt::format("{} is to write {} bytes at {:#x}, which is more than there are",
                                 symbolOf(site_.function).name, size, start);
  return false;
}

bool MachineCaller::copy(Address to, Address from, uint64_t size) {
  if (!couldFit(to, size)) return false;
  const bool goesDown = to - from < size;
  Piece piece;
  for (uint64_t done = 0; done < size; done += piece.size()) {
    const std::span<uint8_t> bytes = startOf(piece, size - done);
    const uint64_t offset = goesDown ? size - done - bytes.size() : done;
    if (!load(from + offset, bytes) || !store(to + offset, bytes)) return false;
  }
  if (witness_ != nullptr) witness_->copies({to, size}, from);
  return true;
}

bool MachineCaller::fill(Address to, uint8_t byte, uint64_t size) {
  if (!couldFit(to, size)) return false;
  Piece piece;
  std::fill_n(piece.begin(), startOf(piece, size).size(), byte);
  for (uint64_t done = 0; done < size; done += piece.size()) {
    if (!write(to + done, startOf(piece, size - done))) return false;
  }
  return true;
}

Address MachineCaller::allocate(uint64_t size, uint64_t alignment) { return arena_.allocate(size, alignment, site_); }

std::optional<uint64_t> MachineCaller::sizeOfBlock(Address block) {
  const libc::Block* found = arena_.find(block);
  const bool isStart = found != nullptr && found->address == block;
  if (isStart && found->isLive) return found->size;
  refusal_ = Outcome::trapped(Trap::Abort);
  refusal_.message = fmt::format("{} is given {:#x}, which {}", symbolOf(site_.function).name, block,
                                 isStart ? "has been freed already" : "is not the start of a block from malloc");
  return std::nullopt;
}

Address MachineCaller::resize(Address block, uint64_t size) {
  if (arena_.resizeInPlace(block, size, site_)) return block;
  const uint64_t kept = std::min<uint64_t>(size, arena_.find(block)->size);
  const Address moved = allocate(size, libc::kLeastAlignment);
  if (moved == 0) return 0;
  copy(moved, block, kept);
  release(block);
  return moved;
}

Address MachineCaller::addressOf(LibraryId data) { return image_.addressOf({Symbol::Is::Library, indexOf(data)}); }

}  // namespace spillway::vm
