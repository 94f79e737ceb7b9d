// Slots and pointers behind compiled code. An address is the guest's own, and nothing is checked that the machine would
// not check.

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/interp/interpreter.h"
#include "core/runtime/variadic.h"

namespace spillway::interp {
namespace {

using GuestChunk = std::array<uint8_t, 256>;

std::span<uint8_t> firstOf(GuestChunk& chunk, uint64_t most) {
  return std::span(chunk).first(static_cast<size_t>(std::min<uint64_t>(most, chunk.size())));
}

}  // namespace

using program::Operand;
using program::Statement;

void Interpreter::accessGuest(const Statement& statement, Operands operands) {
  switch (statement.op) {
    case Op::Addr:
      return setLocal(statement.result.variable, {addressOf(operands[0])});
    case Op::Offset:
      return setLocal(statement.result.variable, {read(operands[0]) + readSigned(operands[1])});
    case Op::Read:
      return readGuest(read(operands[0]), statement.result.variable);
    case Op::Write:
      return writeGuest(read(operands[0]), operands[1]);
    case Op::CopyBytes:
      return copyGuest(read(operands[0]), read(operands[1]), read(operands[2]));
    case Op::Fill:
      return fillGuest(read(operands[0]), static_cast<uint8_t>(read(operands[1])), read(operands[2]));
    case Op::Release:
      return release(operands[0].variable);
    case Op::VaStart:
      return startVaList(read(operands[0]));
    case Op::VaArg:
      return takeVaArg(statement, operands);
    default:
      internalFault("not an operation on raw memory");
  }
}

void Interpreter::keepCompiledFrame(const CodeRecord& code, uint64_t frameRsp, uint64_t rsp) {
  const auto& variables = function().variables;
  if (function().isVariadic || std::any_of(variables.begin(), variables.end(), isOnGuestStack))
    stackUses_.push_back({frames_.size() - 1, &code, frameRsp, rsp});
}

// It is kept as a wide value is.
void Interpreter::setGuestSlot(VariableId variable, const GuestSlot& slot) {
  uint64_t& held = valueOf(variable);
  if (held == 0) {
    held = arrays_.size() + 1;
    arrays_.resize(arrays_.size() + sizeof slot);
  }
  std::memcpy(&arrays_[static_cast<size_t>(held - 1)], &slot, sizeof slot);
}

Interpreter::GuestSlot Interpreter::guestSlotOf(uint64_t held) const {
  require(held != 0, "a slot is missing from its frame's record");
  std::array<uint8_t, sizeof(GuestSlot)> bytes{};
  std::copy_n(&arrays_[static_cast<size_t>(held - 1)], bytes.size(), bytes.begin());
  return bitCast<GuestSlot>(bytes);
}

std::optional<uint64_t> Interpreter::sizeOfNewSlot(const program::Variable& slot, Operands operands) {
  const int64_t length = slot.slot.hasRunTimeLength ? readSigned(operands[0]) : slot.length;
  if (length >= 0 && length <= INT32_MAX) return static_cast<uint64_t>(length) * sizeOf(slot.type);
  trap(length < 0 ? Trap::NegativeLength : Trap::StackOverflow);
  return std::nullopt;
}

// One of a fixed length has had its place since the compiled frame was entered.
void Interpreter::makeGuestSlot(VariableId variable, Operands operands) {
  const program::Variable& slot = function().variables[variable];
  const std::optional<uint64_t> size = sizeOfNewSlot(slot, operands);
  if (!size) return;
  if (slot.slot.hasRunTimeLength) {
    uint64_t& pointer = stackUses_.back().pointer;
    const uint64_t alignment = std::max(slot.alignment(), kStackAlignment);
    if (pointer < world_->linkage->stackLimit + *size + alignment) return trap(Trap::StackOverflow);
    const uint64_t address = (pointer - *size) / alignment * alignment;
    setGuestSlot(variable, {address, *size / sizeOf(slot.type), pointer});
    pointer = address;
  }
  if (!slot.slot.startsUnset) fillGuest(guestSlot(variable).address, 0, *size);
}

void Interpreter::accessGuestSlot(const Statement& statement, Operands operands) {
  const GuestSlot slot = guestSlot(operands[0].variable);
  if (statement.op == Op::Len) return setLocal(statement.result.variable, {static_cast<uint32_t>(slot.length)});
  const uint64_t index = read(operands[1]);
  if (index + laneCountOf(typeMovedBy(statement, operands)) > slot.length) return trap(Trap::Bounds);
  const uint64_t element = slot.address + index * sizeOf(function().variables[operands[0].variable].type);
  statement.op == Op::Store ? writeGuest(element, operands[2]) : readGuest(element, statement.result.variable);
}

void Interpreter::release(VariableId variable) {
  if (function().variables[variable].slot.hasRunTimeLength)
    stackUses_.back().pointer = guestSlot(variable).stackPointerBefore;
}

uint64_t Interpreter::addressOf(const Operand& operand) {
  if (operand.isSymbol()) return world_->linkage->addressOf(operand.symbol());
  return function().isStackArray(operand) ? guestSlot(operand.variable).address : read(operand);
}

void Interpreter::readGuest(uint64_t address, VariableId result) {
  WideBits bits{};
  if (!world_->memory.read(address, bytesOf(bits, function().variables[result].type)))
    return refuseAccess("read of", address);
  setLocal(result, bits);
}

void Interpreter::writeGuest(uint64_t address, const Operand& value) {
  WideBits bits = readWhole(value);
  if (!world_->memory.write(address, bytesOf(bits, value.type))) refuseAccess("write to", address);
}

void Interpreter::copyGuest(uint64_t to, uint64_t from, uint64_t size) {
  GuestChunk chunk;
  for (uint64_t done = 0; done < size; done += chunk.size()) {
    const std::span<uint8_t> bytes = firstOf(chunk, size - done);
    if (!world_->memory.read(from + done, bytes)) return refuseAccess("read of", from + done);
    if (!world_->memory.write(to + done, bytes)) return refuseAccess("write to", to + done);
    spent_ += bytes.size() / kBytesPerStep;
  }
}

void Interpreter::fillGuest(uint64_t to, uint8_t byte, uint64_t size) {
  GuestChunk chunk;
  chunk.fill(byte);
  for (uint64_t done = 0; done < size; done += chunk.size()) {
    const std::span<uint8_t> bytes = firstOf(chunk, size - done);
    if (!world_->memory.write(to + done, bytes)) return refuseAccess("write to", to + done);
    spent_ += bytes.size() / kBytesPerStep;
  }
}

void Interpreter::startVaList(uint64_t list) {
  const StackUse& frame = stackUses_.back();
  if (!startArgumentList(*frame.code, frame.frameRsp, list, world_->memory)) refuseAccess("write to", list);
}

void Interpreter::takeVaArg(const Statement& statement, Operands operands) {
  const PassedType wanted = typeTakenBy(statement);
  std::vector<uint8_t> bytes(wanted.isAggregate() ? program_->aggregates[wanted.aggregate].size : sizeOf(wanted.type));
  const uint64_t list = read(operands[0]);
  if (!takeFromArgumentList(world_->linkage->abi, wanted, program_->aggregates, list, world_->memory, bytes))
    return refuseAccess("read through the va_list at", list);
  spent_ += bytes.size() / kBytesPerStep;
  if (!wanted.isAggregate()) {
    WideBits bits{};
    std::memcpy(bits.data(), bytes.data(), bytes.size());
    return setLocal(statement.result.variable, bits);
  }
  if (!world_->memory.write(read(operands[1]), bytes)) refuseAccess("write to", read(operands[1]));
}

PassedType Interpreter::typeTakenBy(const Statement& vaArg) const {
  return vaArg.result.exists() ? PassedType{function().typeOf(vaArg.result)}
                               : program_->prototypes[vaArg.prototype].result;
}

void Interpreter::refuseAccess(std::string_view access, uint64_t address) {
  Outcome outcome = Outcome::trapped(Trap::BadAccess);
  outcome.message = fmt::format("a stray {} {:#x}", access, address);
  end(std::move(outcome));
}

}  // namespace spillway::interp
