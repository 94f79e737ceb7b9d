#include "core/opt/slot_uses.h"

#include <algorithm>
#include <bit>

#include "core/opt/aliases.h"

namespace spillway::opt {
namespace {

using ssa::ValueId;

constexpr size_t kMostParts = 32;
// A longer copy is better left whole than split into a read and a write for each part.
constexpr uint64_t kLongestSplitCopy = 128;

constexpr std::string_view kOverlaps = "parts of it overlap";
constexpr std::string_view kOutOfBounds = "an access may be out of its bounds";

bool isFixedRawSlot(const ssa::Instruction& instruction) {
  return instruction.op == Op::Slot && isPointer(instruction.type) && instruction.operands.count == 0;
}

bool canStandFor(Type a, Type b) {
  return a == b || (!isVectorOrMask(a) && !isVectorOrMask(b) && converts(Op::Bitcast, a, b));
}

std::string_view obstacleIn(Op user) {
  if (isCall(user) || user == Op::Parameter || user == Op::Ret) return "it is passed to or from a call";
  if (user == Op::Write) return "its address is stored";
  if (user == Op::Offset) return "an offset into it is not a constant";
  if (user == Op::Phi || user == Op::Select) return "its address meets another";
  return "its address is used as a value";
}

}  // namespace

bool SlotUses::areAny(const ssa::Function& function) {
  const auto isSlot = [](const ssa::Variable& variable) { return variable.arrayLength.has_value(); };
  return std::any_of(function.variables.begin(), function.variables.end(), isSlot) &&
         std::any_of(function.values.begin(), function.values.end(), isFixedRawSlot);
}

// A copy is to become a read and a write for each part, so its two ends must come to have the same parts.
SlotUses::SlotUses(const ssa::Function& function) : function_(function), pointers_(function.values.size()) {
  constexpr int kSharingRounds = 3;
  function.forEachInstruction([&](ssa::BlockId, ValueId value) {
    const ssa::Instruction& instruction = function.values[value];
    if (isFixedRawSlot(instruction)) {
      pointers_[value] = {instruction.frameVariable()};
      slots_.emplace(instruction.frameVariable(), Slot{value});
    } else if (instruction.op == Op::Offset && function.isConstant(function.operand(value, 1))) {
      pointers_[value] = pointers_[function.operand(value, 0)];
      pointers_[value].offset += function.bitsOf(function.operand(value, 1));
    }
  });
  function.forEachInstruction([&](ssa::BlockId, ValueId value) { visit(value); });
  // Any other reason says more.
  function.forEachInstruction([&](ssa::BlockId, ValueId value) {
    if (function.opOf(value) == Op::State) visitState(value);
  });

  std::vector<ValueId> copies = blocks_;
  std::erase_if(copies, [&](ValueId block) { return function.opOf(block) != Op::CopyBytes; });
  for (int round = 0; round < kSharingRounds; ++round) {
    for (const ValueId copy : copies) shareParts(copy);
  }
  for (const ValueId copy : copies) {
    for (const size_t end : {0, 1}) {
      if (const std::optional<Pointer> start = promotedTargetOf(function.operand(copy, end))) fillGaps(copy, *start);
      shareParts(copy);
    }
  }
  for (const ValueId block : blocks_) {
    for (const ValueId operand : function.operandsOf(block)) {
      if (const std::optional<Pointer> start = promotedTargetOf(operand)) checkEdges(block, *start);
    }
  }
}

SlotUses::Pointer SlotUses::targetOf(ValueId pointer) const {
  return indexOf(pointer) < pointers_.size() ? pointers_[pointer] : Pointer();
}

std::optional<SlotUses::Pointer> SlotUses::promotedTargetOf(ValueId pointer) const {
  return isPromoted(targetOf(pointer).slot) ? std::optional(targetOf(pointer)) : std::nullopt;
}

SlotUses::Parts SlotUses::partsFrom(Pointer start, uint64_t size) const {
  Parts found;
  for (const auto& [offset, type] : slots_.at(start.slot).parts) {
    if (offset - start.offset < size) found.emplace(offset - start.offset, type);
  }
  return found;
}

void SlotUses::visit(ValueId user) {
  const ssa::Instruction& instruction = function_.values[user];
  if (instruction.op == Op::CheckIndex) obstruct(instruction.frameVariable(), kOutOfBounds, user);
  if (instruction.op == Op::State) return;
  for (size_t i = 0; i < instruction.operands.count; ++i) {
    if (targetOf(function_.operand(user, i)).slot != kNo<VariableId>) visitUse(user, i);
  }
}

void SlotUses::visitState(ValueId state) {
  for (const VariableId variable : function_.viewOf(state).inFrame)
    obstruct(variable, "the frame state of a safepoint has it", state);
  for (const ValueId operand : function_.operandsOf(state))
    obstruct(targetOf(operand).slot, "the frame state of a safepoint has its address", state);
}

void SlotUses::visitUse(ValueId user, size_t operand) {
  const Op op = function_.opOf(user);
  const Pointer target = targetOf(function_.operand(user, operand));
  if (targetOf(user).slot == target.slot) return;
  if (op == Op::CopyBytes || op == Op::Fill) return visitBlock(user, target);
  if ((op != Op::Read && op != Op::ReadVolatile && op != Op::Write) || operand != 0)
    return obstruct(target.slot, obstacleIn(op), user);
  if (op == Op::ReadVolatile || function_.values[user].detail != 0)
    return obstruct(target.slot, "an access to it is volatile", user);
  addPart(target, function_.typeMovedBy(user), user);
}

void SlotUses::visitBlock(ValueId user, Pointer target) {
  const bool fills = function_.opOf(user) == Op::Fill;
  if (!function_.isConstant(function_.operand(user, 2))) return obstruct(target.slot, kOutOfBounds, user);
  const RawRange range = {.base = slots_.at(target.slot).address, .offset = target.offset, .size = sizeOfBlock(user)};
  if (!range.liesWithin(sizeOfSlot(range.base, function_))) return obstruct(target.slot, kOutOfBounds, user);
  if (fills && !function_.isConstant(function_.operand(user, 1)))
    return obstruct(target.slot, "it is filled with a byte that is not a constant", user);
  if (!fills && range.size > kLongestSplitCopy) return obstruct(target.slot, "a long copy is made of it", user);
  if (blocks_.empty() || blocks_.back() != user) blocks_.push_back(user);
}

void SlotUses::addPart(Pointer at, Type type, ValueId user) {
  Slot& slot = slots_.at(at.slot);
  if (!slot.obstacle.empty()) return;
  const RawRange range = {.base = slot.address, .offset = at.offset, .size = sizeOf(type)};
  if (!range.liesWithin(sizeOfSlot(slot.address, function_))) return obstruct(at.slot, kOutOfBounds, user);
  for (const auto& [offset, known] : slot.parts) {
    if (offset == at.offset && canStandFor(known, type)) return;
    if (offset < at.offset + range.size && at.offset < offset + sizeOf(known))
      return obstruct(at.slot, kOverlaps, user);
  }
  if (slot.parts.size() == kMostParts) return obstruct(at.slot, "it has too many parts", user);
  slot.parts.emplace(at.offset, type);
}

void SlotUses::shareParts(ValueId copy) {
  const std::optional<Pointer> to = promotedTargetOf(function_.operand(copy, 0));
  const std::optional<Pointer> from = promotedTargetOf(function_.operand(copy, 1));
  if (!to || !from) return;
  for (const auto& [giver, taker] : {std::pair(*to, *from), std::pair(*from, *to)}) {
    for (const auto& [distance, type] : partsFrom(giver, sizeOfBlock(copy))) {
      if (distance + sizeOf(type) <= sizeOfBlock(copy)) addPart({taker.slot, taker.offset + distance}, type, copy);
    }
  }
}

// What nothing reads or writes by itself still has to be copied.
void SlotUses::fillGaps(ValueId copy, Pointer start) {
  Parts parts = partsFrom(start, sizeOfBlock(copy));
  parts.emplace(sizeOfBlock(copy), Type::I8);
  uint64_t covered = 0;
  for (const auto& [distance, type] : parts) {
    while (covered < distance) {
      const uint64_t size = std::min<uint64_t>(std::bit_floor(distance - covered), sizeOf(Type::I64));
      addPart({start.slot, start.offset + covered}, integerOfSize(static_cast<size_t>(size)), copy);
      covered += size;
    }
    covered = distance + sizeOf(type);
  }
}

// Each part must lie wholly within a block or wholly without, and both ends of a copy must cut it alike.
void SlotUses::checkEdges(ValueId block, Pointer start) {
  const uint64_t size = sizeOfBlock(block);
  for (const auto& [offset, type] : slots_.at(start.slot).parts) {
    const auto isCutAt = [&, first = offset, bytes = sizeOf(type)](uint64_t edge) {
      return first < edge && edge < first + bytes;
    };
    if (isCutAt(start.offset) || isCutAt(start.offset + size)) return obstruct(start.slot, kOverlaps, block);
  }
  const std::optional<Pointer> source = promotedTargetOf(function_.operand(block, 1));
  if (!source) return;
  const Parts own = partsFrom(start, size);
  const Parts others = partsFrom(*source, size);
  const auto agree = [](const auto& a, const auto& b) { return a.first == b.first && canStandFor(a.second, b.second); };
  if (!std::equal(own.begin(), own.end(), others.begin(), others.end(), agree)) obstruct(start.slot, kOverlaps, block);
}

void SlotUses::obstruct(VariableId slot, std::string_view why, ValueId user) {
  const auto found = slots_.find(slot);
  if (found == slots_.end() || !found->second.obstacle.empty()) return;
  found->second.obstacle = why;
  found->second.obstacleLine = function_.origins[user].line;
}

}  // namespace spillway::opt
