#include "core/runtime/memory.h"

#include <algorithm>
#include <array>

namespace spillway::guest {
namespace {

constexpr size_t kChunkWords = 128;
using Chunk = std::array<uint64_t, kChunkWords>;

std::span<uint8_t> bytesOf(Chunk& chunk, uint64_t most) {
  return {reinterpret_cast<uint8_t*>(chunk.data()), static_cast<size_t>(std::min<uint64_t>(most, sizeof chunk))};
}

}  // namespace

uint64_t Memory::bits(uint64_t address, size_t size) const {
  uint64_t value = 0;
  read(address, {reinterpret_cast<uint8_t*>(&value), size});
  return value;
}

void Memory::setBits(uint64_t address, size_t size, uint64_t value) {
  write(address, {reinterpret_cast<const uint8_t*>(&value), size});
}

void Memory::copy(uint64_t to, uint64_t from, uint64_t size) {
  if (isInWindow(to, size) && isInWindow(from, size)) {
    std::memcpy(inWindow(to), inWindow(from), static_cast<size_t>(size));
    return;
  }
  Chunk chunk;
  for (uint64_t done = 0; done < size; done += sizeof chunk) {
    const std::span<uint8_t> bytes = bytesOf(chunk, size - done);
    if (read(from + done, bytes)) write(to + done, bytes);
  }
}

void Memory::fillWords(uint64_t address, uint64_t size, uint64_t value) {
  Chunk chunk;
  std::fill_n(chunk.begin(), bytesOf(chunk, size).size() / sizeof value, value);
  for (uint64_t done = 0; done < size; done += sizeof chunk) write(address + done, bytesOf(chunk, size - done));
}

}  // namespace spillway::guest
