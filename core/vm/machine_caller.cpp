#include "core/vm/machine_caller.h"

#include <algorithm>
#include <array>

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

}  // namespace

MachineCaller::MachineCaller(const guest::Image& image, const guest::Registers& registers, guest::Memory& memory,
                             libc::Arena& arena, const libc::CallSite& site)
    : image_(image),
      registers_(registers),
      memory_(memory),
      arena_(arena),
      site_(site),
      nextOnStack_(registers[Reg::Rsp] + kWordSize + amd64::conventionOf(image.metadata.options.abi).homeSize) {}

std::optional<libc::Argument> MachineCaller::nextArgument(Type wanted) {
  std::optional<uint64_t> bits = list_ ? nextInList(wanted) : nextInRegister(wanted);
  if (!bits && !list_) bits = nextOnStack();
  return bits ? std::optional(libc::Argument{wanted, *bits}) : std::nullopt;
}

std::optional<uint64_t> MachineCaller::nextInRegister(Type type) {
  const amd64::Convention& convention = amd64::conventionOf(image_.metadata.options.abi);
  const size_t position = generalCount_ + vectorCount_;
  const bool isExtra = position >= symbolOf(site_.function).parameters.size();
  const bool isInVector = isFloat(type) && !(isExtra && convention.countsByPosition);
  const size_t rankInClass = isInVector ? vectorCount_++ : generalCount_++;
  const size_t rank = convention.countsByPosition ? position : rankInClass;
  const std::span<const Reg> registers = isInVector ? convention.vectorArguments : convention.generalArguments;
  if (rank >= registers.size()) return std::nullopt;
  // A variadic function does not look in the vector registers if al says that there is nothing in them.
  const bool isUnannounced = isInVector && isExtra && static_cast<uint8_t>(registers_[Reg::Rax]) == 0;
  return isUnannounced ? 0 : registers_[registers[rank]];
}

std::optional<uint64_t> MachineCaller::nextOnStack() {
  uint64_t word = 0;
  if (!read(nextOnStack_, bytesOfWord(word))) return std::nullopt;
  nextOnStack_ += kWordSize;
  return word;
}

bool MachineCaller::takeArgumentsFrom(Address list) {
  list_ = list;
  return true;
}

std::optional<uint64_t> MachineCaller::nextInList(Type type) {
  uint64_t word = 0;
  if (takeFromArgumentList(image_.metadata.options.abi, {type}, {}, *list_, memory_, bytesOfWord(word))) return word;
  refuseAccess("read through the va_list at", *list_);
  return std::nullopt;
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

// Memory is refused by the page, so an access that is cut at pages fails at the first byte that is out of reach.
bool MachineCaller::read(Address from, std::span<uint8_t> bytes) {
  while (!bytes.empty()) {
    const size_t size = peek(from, bytes);
    if (size == 0) return refuseAccess(kStrayRead, from);
    from += size;
    bytes = bytes.subspan(size);
  }
  return true;
}

size_t MachineCaller::peek(Address from, std::span<uint8_t> bytes) {
  const size_t size = std::min<size_t>(bytes.size(), kPageSize - from % kPageSize);
  return memory_.read(from, bytes.first(size)) ? size : 0;
}

bool MachineCaller::write(Address to, std::span<const uint8_t> bytes) {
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
    if (!read(from + offset, bytes) || !write(to + offset, bytes)) return false;
  }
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
