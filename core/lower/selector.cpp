#include "core/lower/selector.h"

#include "core/amd64/transfer.h"
#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/meta/object_layout.h"
#include "core/meta/slot_record.h"

namespace spillway::lower {

using lir::def;

namespace {

// The room of an array that is aligned more than the stack has enough to spare for any place that the frame may have.
lir::Slot slotFor(const ssa::Variable& variable) {
  const Kind kind = kindOf(variable.type);
  if (!variable.arrayLength)
    return {.role = SlotRole::Local, .kind = kind, .holdsReference = isReference(variable.type)};
  const uint16_t alignment = std::max<uint16_t>(variable.slot.alignment, sizeOf(kind));
  if (variable.slot.hasRunTimeLength)
    return {.role = SlotRole::ArrayRecord, .count = SlotRecord::kWordCount, .alignment = alignment};
  if (alignment <= kStackAlignment)
    return {.role = SlotRole::StackArray, .kind = kind, .count = *variable.arrayLength, .alignment = alignment};
  const uint64_t bytes =
      roundUp<uint64_t>(uint64_t{*variable.arrayLength} * sizeOf(kind), 8) + alignment - kStackAlignment;
  return {.role = SlotRole::AlignedArray, .count = static_cast<uint32_t>(bytes / 8), .alignment = alignment};
}

}  // namespace

Selector::Selector(const ssa::Function& source, const program::Program& whole, const Options& settings,
                   lir::Function& target)
    : Builder(target),
      ssa(source),
      program(whole),
      options(settings),
      lir(target),
      facts_(source.values.size()),
      variableSlots_(source.variables.size(), kNo<lir::SlotId>) {
  // A value's virtual register has the value's own number.
  lir.vregs.reserve(ssa.values.size() + ssa.values.size() / 16);
  for (const ValueId value : ssa.values.ids()) {
    const bool isConstant = ssa.isConstant(value);
    const Kind kind = ssa.typeOf(value) == Type::None ? Kind::Qword : kindOf(ssa.typeOf(value));
    lir.vregs.add({kind, isConstant, isReference(ssa.typeOf(value)), ssa.origins[value].variable,
                   isConstant ? ssa.bitsOf(value) : 0});
  }
  gatherFacts();
  findZeroUpperHalves();
}

void Selector::gatherFacts() {
  uint32_t writes = 0;
  uint32_t calls = 0;
  bool hasOffsets = false;
  ssa.forEachInstruction([&](ssa::BlockId block, ValueId value) {
    const Op op = ssa.opOf(value);
    if (const Type type = ssa.typeOf(value); isWide(type) && sizeOf(type) > sizeOf(lir.widestVector))
      lir.widestVector = kindOf(type);
    facts_[value].block = block;
    facts_[value].writesBefore = writes;
    facts_[value].callsBefore = calls;
    if (writesMemory(op) || isCall(op)) ++writes;
    if (isCall(op)) ++calls;
    hasOffsets = hasOffsets || op == Op::Offset;
    if (op == Op::LoadElement || op == Op::StoreElement) noteIndexOf(value, block);
    for (const ValueId operand : ssa.operandsOf(value)) {
      if (facts_[operand].useCount < 2) ++facts_[operand].useCount;
      if (op == Op::Phi) facts_[operand].isWanted = true;
    }
  });
  if (hasOffsets && options.opt > 0) findPartsOfAddresses();
}

// a[i + k] is k elements past a[i] only if i is not negative. That is so if i has been an index itself, or if k is
// negative and the sum is in bounds.
void Selector::noteIndexOf(ValueId access, ssa::BlockId block) {
  constexpr int32_t kLargestAddend = 1 << 20;
  const ValueId index = ssa.operand(access, 1);
  facts_[index].indexesIn = block;
  if (ssa.values[access].checksBounds || ssa.opOf(index) != Op::Add) return;
  const std::optional<int32_t> addend = immediateOf(ssa.operand(index, 1));
  if (!addend || *addend < -kLargestAddend || *addend > kLargestAddend) return;
  facts_[access].foldsAddend = *addend < 0 || facts_[ssa.operand(index, 0)].indexesIn == block;
}

// Any instruction that writes a 32-bit register clears the half above. A value that was only copied or received may not
// have been written so. This assumes the best of loops and corrects itself, or after a few sweeps assumes the worst.
void Selector::findZeroUpperHalves() {
  constexpr int kMaxSweeps = 4;
  std::vector<ValueId> doubtful;
  ssa.forEachInstruction([&](ssa::BlockId, ValueId value) {
    const Op op = ssa.opOf(value);
    if (ssa.typeOf(value) != Type::I32) return;
    if (op == Op::Phi || op == Op::Copy || !leavesUpperHalfZero(value)) doubtful.push_back(value);
  });
  const auto isRefuted = [&](ValueId value) {
    facts_[value].hasZeroUpperHalf = leavesUpperHalfZero(value);
    return !facts_[value].hasZeroUpperHalf;
  };
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    if (std::erase_if(doubtful, isRefuted) == 0) return;
  }
  for (const ValueId value : doubtful) facts_[value].hasZeroUpperHalf = false;
}

bool Selector::leavesUpperHalfZero(ValueId value) const {
  const std::span<const ValueId> operands = ssa.operandsOf(value);
  switch (ssa.opOf(value)) {
    case Op::Phi:
    case Op::Copy:
      return std::all_of(operands.begin(), operands.end(),
                         [&](ValueId input) { return facts_[input].hasZeroUpperHalf; });
    case Op::Bitcast:
      return isFloat(ssa.typeOf(operands[0]));
    case Op::Parameter:
    case Op::Call:
    case Op::CallAt:
    case Op::LeaveUnset:
    case Op::Narrow:
      return false;
    default:
      return true;
  }
}

void Selector::begin(ValueId root) {
  root_ = root;
  setOrigin(ssa.origins[root]);
}

bool Selector::hasCode(ValueId value) const {
  const Op op = ssa.opOf(value);
  if (isDescription(op)) return false;
  if (!onlyGivesValue(op) || isWanted(value)) return true;
  if (isDivision(op) && ssa.mayTrap(value)) return true;
  // Without optimisation, every line is to have its code.
  return facts_[value].useCount == 0 && options.opt == 0;
}

VReg Selector::movable(ValueId value) {
  if (!isCheaperAnew(value)) return wanted(value);
  const PointerParts parts = *asFixedAddress(value);
  const bool isOfSlot = isInFrame(parts.base) && parts.displacement == 0;
  const VReg out = lir.vregs.add({.pointee = isOfSlot ? ssa.values[parts.base].frameVariable() : kNo<VariableId>});
  add(Mnemonic::Lea, {def(out, 8), memoryAt(parts, 8)});
  return out;
}

VReg Selector::wanted(ValueId value) {
  facts_[value].isWanted = true;
  return resultOf(value);
}

VReg Selector::inRegister(ValueId value) {
  return ssa.isConstant(value) ? constantInRegister(kindOf(ssa.typeOf(value)), ssa.bitsOf(value)) : movable(value);
}

VReg Selector::constantInRegister(Kind kind, uint64_t bits) {
  const VReg out = temporary(kind);
  copy(out, constant(kind, bits));
  return out;
}

Spec Selector::registerOrMemory(ValueId value, uint8_t size) {
  const Type type = ssa.typeOf(value);
  if (size > sizeOf(type)) return lir::use(inRegister(value), size);
  if (size == sizeOf(type) && canAbsorbLoad(value)) return addressOf(value);
  if (isFloat(type) && ssa.isConstant(value)) return dataConstant(ssa.bitsOf(value), size);
  return lir::useAny(inRegister(value), size);
}

Spec Selector::registerMemoryOrImmediate(ValueId value, uint8_t size) {
  const std::optional<int32_t> number = immediateOf(value);
  return number ? lir::immediate(*number) : registerOrMemory(value, size);
}

std::optional<int32_t> Selector::immediateOf(ValueId value) const {
  if (!ssa.isConstant(value) || classOf(kindOf(ssa.typeOf(value))) != RegisterClass::General) return std::nullopt;
  const int64_t number = signExtend(ssa.bitsOf(value), widthOf(ssa.typeOf(value)));
  return fits<int32_t>(number) ? std::optional(static_cast<int32_t>(number)) : std::nullopt;
}

void Selector::extendInto(VReg out, ValueId value, uint8_t size, Extension extension) {
  const uint8_t from = sizeOf(ssa.typeOf(value));
  if (ssa.isConstant(value)) {
    const uint64_t bits = extension == Extension::Sign ? signExtend(ssa.bitsOf(value), 8 * from) : ssa.bitsOf(value);
    copy(out, constant(lir.vregs[out].kind, zeroExtend(bits, 8 * size)));
  } else if (extension == Extension::Sign) {
    add(from == 4 ? Mnemonic::Movsxd : Mnemonic::Movsx, {def(out, size), registerOrMemory(value, from)});
  } else if (from == 4 && facts_[value].hasZeroUpperHalf && !canAbsorbLoad(value)) {
    copy(out, movable(value));
  } else {
    add(from == 4 ? Mnemonic::Mov : Mnemonic::Movzx, {def(out, 4), registerOrMemory(value, from)});
  }
}

VReg Selector::extended(ValueId value, uint8_t size, Extension extension) {
  const uint8_t from = sizeOf(ssa.typeOf(value));
  if (from >= size || (from == 4 && extension == Extension::Zero && facts_[value].hasZeroUpperHalf))
    return inRegister(value);
  const VReg out = temporary(size == 8 ? Kind::Qword : Kind::Dword);
  lir.vregs[out].variable = ssa.origins[value].variable;
  extendInto(out, value, size, extension);
  return out;
}

bool Selector::canAbsorb(ValueId value, Op op) const {
  return ssa.opOf(value) == op && facts_[value].useCount == 1 && facts_[value].block == facts_[root_].block;
}

bool Selector::isLatestWrite(ValueId value) const {
  return facts_[value].block == facts_[root_].block && facts_[value].writesBefore + 1 == facts_[root_].writesBefore;
}

bool Selector::canAbsorbLoad(ValueId value) const {
  // A merged load is shown through the variable that it assigns, and a part of a split `copy` assigns none.
  const Origin& own = ssa.origins[value];
  if (ssa.opOf(value) == Op::Read && own.variable == kNo<VariableId> && own.line != ssa.origins[root_].line)
    return false;
  return isLoad(ssa.opOf(value)) && canAbsorb(value, ssa.opOf(value)) &&
         facts_[value].writesBefore == facts_[root_].writesBefore;
}

lir::SlotId Selector::slotOf(VariableId variable) {
  if (variableSlots_[variable] == kNo<lir::SlotId>) {
    variableSlots_[variable] = lir.slots.add(slotFor(ssa.variables[variable]));
    lir.slots[variableSlots_[variable]].variable = variable;
  }
  return variableSlots_[variable];
}

lir::SlotId Selector::lockSlot(uint32_t depth) {
  while (lockSlots_.size() <= depth) lockSlots_.push_back(lir.slots.add({SlotRole::Lock}));
  return lockSlots_[depth];
}

// An address is always made within the instruction that uses it, so no pointer into an object outlives a safepoint.
Spec Selector::addressOf(ValueId access) {
  const auto within = [&](Type type, uint32_t offset) {
    return lir::inObject(inRegister(ssa.operand(access, 0)), sizeOf(type), static_cast<int32_t>(offset));
  };
  switch (ssa.opOf(access)) {
    case Op::Get:
      return within(ssa.typeOf(access), ssa.values[access].detail);
    case Op::Set:
      return within(ssa.typeOf(ssa.operand(access, 1)), ssa.values[access].detail);
    case Op::Len:
      return within(Type::I32, kLengthOffset);
    case Op::Locked:
      return within(Type::I32, kMarkOffset);
    case Op::Read:
    case Op::ReadVolatile:
    case Op::Write:
      return pointedAtBy(ssa.operand(access, 0), sizeOf(ssa.typeMovedBy(access)));
    case Op::LoadElement:
    case Op::StoreElement:
      return addressOfElement(access);
    case Op::Load:
    case Op::Store:
    case Op::LoadLocal:
    case Op::StoreLocal:
      return addressInFrame(access);
    default:
      internalFault("no rule for the address of this access");
  }
}

Spec Selector::addressOfElement(ValueId access) {
  const Type type = ssa.typeOf(ssa.operand(access, 0));
  const uint8_t size = sizeOf(elementOf(type));
  const VReg array = inRegister(ssa.operand(access, 0));
  const ValueId index = ssa.operand(access, 1);
  const uint64_t offset = ssa.isConstant(index) ? offsetOfElement(type, ssa.bitsOf(index)) : UINT64_MAX;
  const uint8_t moved = sizeOf(ssa.typeMovedBy(access));
  if (offset <= INT32_MAX) return lir::inObject(array, moved, static_cast<int32_t>(offset));
  const bool folds = facts_[access].foldsAddend;
  const int32_t displacement = kElementsOffset + (folds ? *immediateOf(ssa.operand(index, 1)) * size : 0);
  return resized(
      lir::inObject(array, size, displacement, extended(folds ? ssa.operand(index, 0) : index, 8, Extension::Zero)),
      moved);
}

Spec Selector::addressInFrame(ValueId access) {
  const VariableId variable = ssa.values[access].frameVariable();
  const lir::SlotId slot = slotOf(variable);
  const uint8_t size = sizeOf(ssa.variables[variable].type);
  if (!ssa.variables[variable].arrayLength) return lir::inSlot(slot, size);
  const ValueId index = ssa.operand(access, 0);
  const uint8_t moved = sizeOf(ssa.typeMovedBy(access));
  if (!ssa.isConstant(index)) return resized(lir::inSlot(slot, size, 0, extended(index, 8, Extension::Zero)), moved);
  // Out of bounds, the check before it always traps and any address will do.
  return lir::inSlot(
      slot, moved, ssa.bitsOf(index) >= ssa.arrayLengthOf(access) ? 0 : static_cast<int32_t>(ssa.bitsOf(index) * size));
}

lir::SlotId Selector::outgoingSlot(uint32_t stackOffset, uint32_t size) {
  // A frame that reaches further is refused, so a huge aggregate need not cost a slot for each word first.
  const uint32_t limit = roundUp(options.maxFrame, 8U);
  stackOffset = std::min(stackOffset, limit);
  for (uint32_t offset = stackOffset; offset < stackOffset + size && offset <= limit; offset += 8) {
    const size_t word = offset / 8;
    if (word >= outgoingSlots_.size()) outgoingSlots_.resize(word + 1, kNo<lir::SlotId>);
    if (outgoingSlots_[word] == kNo<lir::SlotId>)
      outgoingSlots_[word] = lir.slots.add({.role = SlotRole::Outgoing, .stackOffset = offset});
  }
  return outgoingSlots_[stackOffset / 8];
}

lir::SlotId Selector::pointedSlot(const lir::Slot& shape, uint32_t rank) {
  const auto [entry, isNew] = pointedSlots_.try_emplace({shape.passed, shape.kind, shape.count, rank});
  if (isNew) entry->second = lir.slots.add(shape);
  uint16_t& alignment = lir.slots[entry->second].alignment;
  alignment = std::max(alignment, shape.alignment);
  return entry->second;
}

VReg Selector::resultAddress() {
  if (resultAddress_ == kNo<VReg>) resultAddress_ = temporary(Kind::Qword);
  return resultAddress_;
}

std::optional<Mnemonic> Selector::vectorOrMaskMove(Type type) const {
  if (classOf(kindOf(type)) == RegisterClass::General) return std::nullopt;
  return isMask(type) ? amd64::maskMove(sizeOf(type)) : vectorMnemonic(amd64::vectorLoadOrStore(sizeOf(type)));
}

// A float constant is stored as its bits, without a register.
void Selector::store(const Spec& address, ValueId value) {
  const Type type = ssa.typeOf(value);
  const int64_t bits = ssa.isConstant(value) ? signExtend(ssa.bitsOf(value), widthOf(type)) : INT64_MAX;
  if (fits<int32_t>(bits)) {
    add(Mnemonic::Mov, {address, lir::immediate(bits)});
    return;
  }
  add(vectorOrMaskMove(type).value_or(Mnemonic::Mov), {address, lir::use(inRegister(value), sizeOf(type))});
}

void Selector::trapIf(Condition condition, RuntimeEntry trap) {
  lir::Instruction& check = add(Opcode::TrapIf);
  check.test = {condition};
  check.target = static_cast<uint32_t>(trap);
}

lir::Instruction& Selector::addFloatBinary(Mnemonic mnemonic, VReg out, VReg a, const Spec& b) {
  if (hasAvx()) return add(mnemonic, {def(out, b.size), lir::use(a, b.size), b});
  return add(mnemonic, {lir::defReusing(out, a, b.size), b});
}

void Selector::addFloatUnary(Mnemonic mnemonic, VReg out, ValueId a, std::optional<int> mode) {
  const uint8_t size = sizeOf(ssa.typeOf(a));
  std::vector<Spec> specs;
  if (hasAvx()) {
    const VReg in = inRegister(a);
    specs = {def(out, size), lir::use(in, size), lir::use(in, size)};
  } else {
    specs = {lir::defReusing(out, movable(a), size), lir::firstAgain(size)};
  }
  if (mode) specs.push_back(lir::immediate(*mode));
  add(Opcode::Machine, specs).mnemonic = mnemonic;
}

}  // namespace spillway::lower
