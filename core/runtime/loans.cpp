#include "core/runtime/loans.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/runtime/objects.h"

namespace spillway {
namespace {

uint64_t sizeOnHeap(const LentArray& array) {
  return array.isRaw ? 0 : sizeOfArray(arrayOf(array.element), array.length());
}

std::span<uint8_t> lengthened(std::string& bytes, size_t more) {
  bytes.resize(bytes.size() + more);
  return {reinterpret_cast<uint8_t*>(bytes.data() + bytes.size() - more), more};
}

}  // namespace

Loans::Loans(std::span<const LentArray> arrays, const Heap& heap, guest::Memory& memory) {
  if (bytesFor(arrays) > heap.limit() - heap.start()) return;
  for (const LentArray& array : arrays) {
    const uint64_t address = array.isRaw ? array.address : heap.place(arrayOf(array.element), array.length(), memory);
    loans_.push_back({address, array.bytes.size(), array.isRaw});
    if (array.isRaw) continue;
    memory.write(address + kElementsOffset, {reinterpret_cast<const uint8_t*>(array.bytes.data()), array.bytes.size()});
  }
}

uint64_t Loans::bytesFor(std::span<const LentArray> arrays) {
  uint64_t bytes = 0;
  for (const LentArray& array : arrays) bytes += sizeOnHeap(array);
  return bytes;
}

void Loans::chooseAddresses(std::span<LentArray> arrays, uint64_t heapStart, uint64_t heapSize) {
  if (bytesFor(arrays) > heapSize) return;
  uint64_t next = heapStart;
  for (LentArray& array : arrays) {
    if (!array.isRaw) array.address = next;
    next += sizeOnHeap(array);
  }
}

void Loans::updateRoots(Collector& collector) {
  for (Loan& loan : loans_) {
    if (!loan.isRaw) collector.update(loan.address);
  }
}

std::string Loans::readBack(const Outcome& outcome, Type resultType, const guest::Memory& memory,
                            const RawReader& readRaw) const {
  std::string bytes;
  if (outcome.status != Status::Returned) return bytes;
  for (const Loan& loan : loans_) {
    if (loan.isRaw && readRaw) {
      readRaw(loan.address, lengthened(bytes, loan.size));
    } else {
      memory.read(loan.address + (loan.isRaw ? 0 : kElementsOffset), lengthened(bytes, loan.size));
    }
  }
  const uint64_t result = outcome.value;
  if (!isArrayOfScalars(resultType) || result == 0 || outcome.hasExited) return bytes;
  const uint64_t size = uint64_t{lengthAt(result, memory)} * sizeOf(elementOf(resultType));
  const auto kept = static_cast<size_t>(std::min<uint64_t>(size, limits::kLentBytes + kWordSize));
  memory.read(result + kElementsOffset, lengthened(bytes, kept));
  return bytes;
}

}  // namespace spillway
