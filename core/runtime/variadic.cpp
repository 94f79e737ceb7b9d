#include "core/runtime/variadic.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/amd64/argument_list.h"
#include "core/amd64/convention.h"
#include "core/base/bits.h"
#include "core/meta/object_layout.h"

namespace spillway {
namespace {

namespace fields = amd64::argument_list;

struct SystemVList {
  std::array<uint32_t, 2> next;  // by Bank::field
  uint64_t nextOnStack;
  uint64_t saveArea;

  uint32_t& nextIn(const fields::Bank& bank) { return next[bank.field / sizeof(uint32_t)]; }
};

template <class List>
std::span<uint8_t> bytesOfList(List& list) {
  return {reinterpret_cast<uint8_t*>(&list), sizeof list};
}

std::vector<AggregatePiece> piecesOf(const ValuePlace& place) {
  if (!place.isAggregate) return {{place.reg, 0, sizeOf(place.type)}};
  return {place.pieces().begin(), place.pieces().end()};
}

bool isInSaveArea(const ValuePlace& place, SystemVList list) {
  const auto fits = [&](const AggregatePiece& piece) {
    const fields::Bank& bank = fields::bankOf(piece.reg);
    return (list.nextIn(bank) += bank.stride) <= static_cast<uint32_t>(bank.end);
  };
  const std::vector<AggregatePiece> pieces = piecesOf(place);
  return !place.onStack() && std::all_of(pieces.begin(), pieces.end(), fits);
}

bool takeBySystemV(const ValuePlace& place, SystemVList& list, const guest::Memory& memory, std::span<uint8_t> value) {
  if (place.size == 0) return true;
  if (!isInSaveArea(place, list)) {
    const uint64_t address = roundUp<uint64_t>(list.nextOnStack, place.alignment);
    list.nextOnStack = address + roundUp<uint64_t>(place.size, kWordSize);
    return memory.read(address, value);
  }
  for (const AggregatePiece& piece : piecesOf(place)) {
    const fields::Bank& bank = fields::bankOf(piece.reg);
    if (!memory.read(list.saveArea + list.nextIn(bank), value.subspan(piece.offset, piece.size))) return false;
    list.nextIn(bank) += bank.stride;
  }
  return true;
}

}  // namespace

bool startArgumentList(const CodeRecord& code, uint64_t frameRsp, uint64_t list, guest::Memory& memory) {
  uint64_t onStack = frameRsp + code.frameSize + kWordSize + fields::firstExtraOffset(code.call);
  if (!code.call.tellsVectorCount) return memory.write(list, bytesOfList(onStack));
  SystemVList started = {{}, onStack, frameRsp + code.saveAreaOffset};
  started.nextIn(fields::kGenerals) = fields::kGenerals.offsetOf(code.call.generalCount);
  started.nextIn(fields::kVectors) = fields::kVectors.offsetOf(code.call.vectorCount);
  return memory.write(list, bytesOfList(started));
}

bool takeFromArgumentList(Abi abi, const PassedType& passed, const Aggregates& aggregates, uint64_t list,
                          guest::Memory& memory, std::span<uint8_t> value) {
  const ValuePlace place = amd64::placeOfExtra(amd64::conventionOf(abi), passed, aggregates);
  value = value.first(place.size);
  if (abi == Abi::SystemV) {
    SystemVList state{};
    return memory.read(list, bytesOfList(state)) && takeBySystemV(place, state, memory, value) &&
           memory.write(list, bytesOfList(state));
  }
  const uint64_t word = memory.word(list);
  uint64_t next = word + kWordSize;
  return memory.read(place.isByAddress ? memory.word(word) : word, value) && memory.write(list, bytesOfList(next));
}

}  // namespace spillway
