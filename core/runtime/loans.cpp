#include "core/runtime/loans.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/runtime/objects.h"

namespace spillway {
namespace {

uint64_t sizeOnHeap(const LentArray& array) { return sizeOfArray(arrayOf(array.element), array.length()); }

void appendElements(std::string& bytes, uint64_t array, size_t size, const guest::Memory& memory) {
  bytes.resize(bytes.size() + size);
  memory.read(array + kElementsOffset, {reinterpret_cast<uint8_t*>(bytes.data() + bytes.size() - size), size});
}

}  // namespace

Loans::Loans(std::span<const LentArray> arrays, const Heap& heap, guest::Memory& memory) {
  if (bytesFor(arrays) > heap.limit() - heap.start()) return;
  for (const LentArray& array : arrays) {
    const uint64_t address = heap.place(arrayOf(array.element), array.length(), memory);
    memory.write(address + kElementsOffset, {reinterpret_cast<const uint8_t*>(array.bytes.data()), array.bytes.size()});
    loans_.push_back({address, array.bytes.size()});
  }
}

uint64_t Loans::bytesFor(std::span<const LentArray> arrays) {
  uint64_t bytes = 0;
  for (const LentArray& array : arrays) bytes += sizeOnHeap(array);
  return bytes;
}

std::vector<uint64_t> Loans::addressesFor(std::span<const LentArray> arrays, uint64_t heapStart, uint64_t heapSize) {
  std::vector<uint64_t> addresses(arrays.size());
  if (bytesFor(arrays) > heapSize) return addresses;
  uint64_t next = heapStart;
  for (size_t i = 0; i < arrays.size(); ++i) {
    addresses[i] = next;
    next += sizeOnHeap(arrays[i]);
  }
  return addresses;
}

void Loans::updateRoots(Collector& collector) {
  for (Loan& loan : loans_) collector.update(loan.address);
}

std::string Loans::readBack(Type resultType, uint64_t result, const guest::Memory& memory) const {
  std::string bytes;
  for (const Loan& loan : loans_) appendElements(bytes, loan.address, loan.size, memory);
  if (!isArrayOfScalars(resultType) || result == 0) return bytes;
  const uint64_t size = uint64_t{lengthAt(result, memory)} * sizeOf(elementOf(resultType));
  appendElements(bytes, result, static_cast<size_t>(std::min<uint64_t>(size, limits::kLentBytes + kWordSize)), memory);
  return bytes;
}

}  // namespace spillway
