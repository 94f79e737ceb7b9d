#include "core/vm/calls.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace spillway::vm {
namespace {

using Bytes = std::vector<uint8_t>;

/// The bytes that travel for a value, or for the aggregate that it points at.
std::optional<Bytes> contentsOf(const ValuePlace& place, WideBits bits, const guest::Memory* memory) {
  Bytes bytes(place.size);
  if (!place.isAggregate) {
    std::copy_n(bytesOf(bits, place.type).begin(), bytes.size(), bytes.begin());
  } else if (!bytes.empty() && (memory == nullptr || !memory->read(bits[0], bytes))) {
    return std::nullopt;
  }
  return bytes;
}

void putInRegisters(const ValuePlace& place, const WideBits& bits, const Bytes& bytes, guest::Registers& registers) {
  if (!place.isAggregate) registers.setWhole(place.reg, bits);
  if (place.twin != Reg::None) registers[place.twin] = bits[0];
  for (const AggregatePiece& piece : place.pieces()) {
    WideBits whole{};
    std::copy_n(&bytes[piece.offset], piece.size, reinterpret_cast<uint8_t*>(whole.data()));
    registers.setWhole(piece.reg, whole);
  }
}

}  // namespace

uint64_t rspForCall(const CallLayout& call, uint64_t limit) {
  return (limit - call.sizeWithCopies) / call.alignment * call.alignment;
}

bool passArguments(const CallLayout& call, std::span<const uint64_t> words, uint64_t rsp, guest::Registers& registers,
                   const StackWriter& write, const guest::Memory* memory) {
  if (call.result.isByAddress) registers[call.resultAddress] = rsp + call.result.copyOffset;
  if (call.tellsVectorCount) registers[Reg::Rax] = call.vectorCount;
  for (const ValuePlace& place : call.arguments) {
    WideBits bits = takeValue(words, place.type);
    const std::optional<Bytes> bytes = contentsOf(place, bits, memory);
    if (!bytes) return false;
    if (place.isByAddress) {
      write(place.copyOffset, *bytes);
      bits = {rsp + place.copyOffset};
      place.onStack() ? write(place.stackOffset, bytesOf(bits, Type::Ptr)) : registers.setWhole(place.reg, bits);
    } else {
      place.onStack() ? write(place.stackOffset, *bytes) : putInRegisters(place, bits, *bytes, registers);
    }
  }
  return true;
}

WideBits takeResult(const ValuePlace& place, const guest::Registers& registers, const guest::Memory& memory) {
  WideBits bits{};
  if (place.isAggregate) return bits;
  if (place.isByAddress) {
    memory.read(registers[place.reg], bytesOf(bits, place.type));
  } else if (place.reg != Reg::None) {
    bits = registers.whole(place.reg);
  }
  return bits;
}

bool takeAggregateResult(const ValuePlace& place, const guest::Registers& registers, guest::Memory& memory,
                         uint64_t destination) {
  if (place.isByAddress) {
    const std::optional<Bytes> bytes = contentsOf(place, {registers[place.reg]}, &memory);
    return bytes && memory.write(destination, *bytes);
  }
  return std::all_of(place.pieces().begin(), place.pieces().end(), [&](const AggregatePiece& piece) {
    const WideBits whole = registers.whole(piece.reg);
    return memory.write(destination + piece.offset, {reinterpret_cast<const uint8_t*>(whole.data()), piece.size});
  });
}

uint64_t resultAddressIn(const CodeRecord& code, uint64_t frameRsp, const guest::Memory& memory) {
  return code.call.result.isByAddress ? memory.word(frameRsp + code.resultAddressOffset) : 0;
}

bool giveResult(const ValuePlace& place, WideBits bits, uint64_t resultAddress, guest::Registers& registers,
                guest::Memory& memory) {
  if (place.reg == Reg::None) return true;
  const std::optional<Bytes> bytes = contentsOf(place, bits, &memory);
  if (!bytes) return false;
  if (!place.isByAddress) {
    putInRegisters(place, bits, *bytes, registers);
    return true;
  }
  registers[place.reg] = resultAddress;
  return memory.write(resultAddress, *bytes);
}

void doReturn(guest::Registers& registers, const guest::Memory& memory) {
  registers.rip = memory.word(registers[Reg::Rsp]);
  registers[Reg::Rsp] += sizeof(uint64_t);
}

}  // namespace spillway::vm
