#include "core/stepper/processor.h"

#include <algorithm>
#include <array>
#include <span>

namespace spillway::stepper {

// Conditions come in pairs, of which the odd one is the opposite of the even.
bool Processor::holds(unsigned condition) const {
  static constexpr std::array<Flags, 8> kAnyOf = {kOverflow, kCarry, kZero, kCarry | kZero, kSign, kParity, 0, kZero};
  constexpr unsigned kFirstSigned = 12;
  const auto flags = static_cast<Flags>(registers.flags);
  const bool isLess = ((flags & kSign) != 0) != ((flags & kOverflow) != 0);
  const bool evenHolds = (flags & kAnyOf[condition / 2]) != 0 || (condition >= kFirstSigned && isLess);
  return evenHolds == (condition % 2 == 0);
}

void Processor::executeWithMemory(const Instruction& instruction) {
  const Access& access = instruction.access;
  const uint64_t address = addressOf(access);
  if ((address & (access.alignment - 1U)) != 0) return raise(Exception::Misaligned, address);
  if (access.reads && !loadBytes(address, access.size, staged_.data()))
    return raise(access.writes ? Exception::StrayWrite : Exception::StrayRead, address);
  instruction.execute(*this, instruction);
  if (!access.writes) return;
  if (!storeBytes(address, access.size, staged_.data())) return raise(Exception::StrayWrite, address);
  lastWrite = {{address, access.size}, steps};
}

void Processor::writeNarrow(const Operand& operand, uint64_t value) {
  const unsigned place = operand.is == Operand::Is::HighByte ? 8 : 0;
  const Reg reg = generalRegister(operand.number);
  set(reg, (get(reg) & ~(operand.mask << place)) | (value & operand.mask) << place);
}

bool Processor::loadBytes(uint64_t address, size_t size, void* into) const {
  auto* bytes = static_cast<uint8_t*>(into);
  switch (size) {
    case 1:
      return memory.load<1>(address, bytes);
    case 4:
      return memory.load<4>(address, bytes);
    case 8:
      return memory.load<8>(address, bytes);
    default:
      return memory.read(address, {bytes, size});
  }
}

bool Processor::storeBytes(uint64_t address, size_t size, const void* from) {
  const auto* bytes = static_cast<const uint8_t*>(from);
  switch (size) {
    case 1:
      return memory.store<1>(address, bytes);
    case 4:
      return memory.store<4>(address, bytes);
    case 8:
      return memory.store<8>(address, bytes);
    default:
      return memory.write(address, {bytes, size});
  }
}

std::optional<uint64_t> Processor::load(uint64_t address, size_t size) {
  uint64_t value = 0;
  if (loadBytes(address, size, &value)) return value;
  raise(Exception::StrayRead, address);
  return std::nullopt;
}

bool Processor::store(uint64_t address, size_t size, uint64_t value) {
  if (!storeBytes(address, size, &value)) {
    raise(Exception::StrayWrite, address);
    return false;
  }
  const MemoryRange earlier = lastWrite.step == steps ? lastWrite.range : MemoryRange{address, size};
  const uint64_t start = std::min(earlier.address, address);
  lastWrite = {{start, std::max(earlier.end(), address + size) - start}, steps};
  return true;
}

bool Processor::push(uint64_t value) {
  const uint64_t address = get(Reg::Rsp) - sizeof value;
  if (!memory.store<sizeof value>(address, reinterpret_cast<const uint8_t*>(&value))) {
    raise(Exception::StrayWrite, address);
    return false;
  }
  lastWrite = {{address, sizeof value}, steps};
  set(Reg::Rsp, address);
  return true;
}

std::optional<uint64_t> Processor::popFrom(uint64_t address) {
  uint64_t value = 0;
  if (!memory.load<sizeof value>(address, reinterpret_cast<uint8_t*>(&value))) {
    raise(Exception::StrayRead, address);
    return std::nullopt;
  }
  set(Reg::Rsp, address + sizeof value);
  return value;
}

void Processor::fill(MemoryRange range, uint8_t byte) {
  memory.fill(range, byte);
  lastWrite = {range, steps};
  work += range.size / kBytesPerUnitOfWork;
}

bool Processor::copy(MemoryRange range, uint64_t from) {
  std::array<uint8_t, kPageSize> buffer;
  const uint64_t lead = range.address == from ? UINT64_MAX : range.address - from;
  for (uint64_t done = 0; done < range.size;) {
    const uint64_t source = from + done;
    const uint64_t target = range.address + done;
    const uint64_t size =
        std::min({range.size - done, lead, kPageSize - source % kPageSize, kPageSize - target % kPageSize});
    const std::span<uint8_t> piece = std::span(buffer).first(static_cast<size_t>(size));
    if (!memory.read(source, piece)) {
      raise(Exception::StrayRead, source);
      return false;
    }
    memory.write(target, piece);
    done += size;
    work += 1 + size / kBytesPerUnitOfWork;
  }
  lastWrite = {range, steps};
  return true;
}

}  // namespace spillway::stepper
