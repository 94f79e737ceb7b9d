#include "core/opt/known_bytes.h"

#include <algorithm>
#include <optional>

#include "core/opt/aliases.h"
#include "core/opt/passes.h"
#include "core/program/declarations.h"
#include "core/ssa/vectors.h"

namespace spillway::opt {
namespace {

using ssa::ValueId;

/// The first address in an item that has any of these bytes.
const program::Data::Address* addressAmong(const RawRange& range, const program::Data& item) {
  const auto endsBefore = [&](const program::Data::Address& each) {
    return each.offset + sizeof(uint64_t) <= range.offset;
  };
  const auto next = std::partition_point(item.addresses.begin(), item.addresses.end(), endsBefore);
  return next != item.addresses.end() && next->offset < range.offset + range.size ? &*next : nullptr;
}

WideBits bitsAt(uint64_t offset, Type type, const program::Data& item) {
  return fromLanes(Type::I8, sizeOf(type), [&](size_t byte) -> uint64_t {
    return offset + byte < item.bytes.size() ? item.bytes[static_cast<size_t>(offset + byte)] : 0;
  });
}

/// Says whether it could. Only the linker knows the bytes of an address, so that is known only as a whole.
bool foldRead(ValueId read, const RawRange& range, const program::Data& item, ssa::Function& function,
              ssa::Replacements& replacements) {
  if (!item.isConstant || !range.liesWithin(item.size)) return false;
  const program::Data::Address* address = addressAmong(range, item);
  if (address == nullptr) {
    replaceByBits(read, bitsAt(range.offset, function.typeOf(read), item), function, replacements);
    return true;
  }
  if (!isPointer(function.typeOf(read)) || address->offset != range.offset || address->addend != 0) return false;
  function.rewrite(read, Op::Addr, {});
  function.values[read].detail = address->symbol.bits();
  return true;
}

}  // namespace

WideBits repeatedByte(uint8_t byte, Type type) {
  return fromLanes(Type::I8, sizeOf(type), [&](size_t) -> uint64_t { return byte; });
}

void replaceByBits(ValueId read, const WideBits& bits, ssa::Function& function, ssa::Replacements& replacements) {
  const Type type = function.typeOf(read);
  if (!isVectorOrMask(type)) return replacements.replace(read, function.constant(type, bits[0]));
  function.rewrite(read, Op::Pack, ssa::constantWordsOf(function, bits, type));
}

bool foldConstantReads(ssa::Function& function, Context& context) {
  const program::Program& program = context.program();
  if (program.data.empty()) return false;
  ssa::Replacements replacements(function);
  bool hasFolded = false;
  function.forEachInstruction([&](ssa::BlockId, ValueId value) {
    if (function.opOf(value) != Op::Read) return;
    const RawRange range = RawRange::reachedBy(value, function);
    const Symbol symbol = function.values[range.base].symbol();
    if (function.opOf(range.base) != Op::Addr || symbol.is() != Symbol::Is::Data) return;
    if (!foldRead(value, range, program.data[symbol.data()], function, replacements)) return;
    context.remark(function.origins[value].line, "load removed: {} is constant", program::nameOf(symbol, program));
    hasFolded = true;
  });
  replacements.apply();
  return hasFolded;
}

}  // namespace spillway::opt
