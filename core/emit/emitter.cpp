#include "core/emit/emitter.h"

#include <algorithm>

#include "core/amd64/transfer.h"
#include "core/base/check.h"

namespace spillway::emit {
namespace {

bool setsZeroFlagFromResult(Mnemonic mnemonic) {
  return mnemonic == Mnemonic::Add || mnemonic == Mnemonic::Sub || mnemonic == Mnemonic::And ||
         mnemonic == Mnemonic::Or || mnemonic == Mnemonic::Xor;
}

bool touchesFrame(const amd64::Instruction& machine) {
  const auto isInFrame = [](const Operand& operand) {
    return operand.address.base == Reg::Rsp || operand.address.base == Reg::Rbp;
  };
  return std::any_of(machine.operands.begin(), machine.operands.end(), isInFrame) ||
         machine.mnemonic == Mnemonic::Push || machine.mnemonic == Mnemonic::Pop || machine.mnemonic == Mnemonic::Leave;
}

/// As far as the sequences go that one LIR instruction becomes.
RegisterSet registersWrittenBy(const amd64::Instruction& machine) {
  const Operand& first = machine.operands[0];
  switch (machine.mnemonic) {
    case Mnemonic::Cmp:
    case Mnemonic::Test:
    case Mnemonic::Ucomiss:
    case Mnemonic::Ucomisd:
    case Mnemonic::Vucomiss:
    case Mnemonic::Vucomisd:
    case Mnemonic::Push:
      return {};
    case Mnemonic::Cdq:
    case Mnemonic::Cqo:
      return {Reg::Rdx};
    case Mnemonic::Imul:
      if (machine.operands[1].is != Operand::Is::Absent) return {first.reg};
      [[fallthrough]];
    case Mnemonic::Mul:
    case Mnemonic::Div:
    case Mnemonic::Idiv:
      return {Reg::Rax, Reg::Rdx};
    case Mnemonic::Movsb:
      return {Reg::Rcx, Reg::Rsi, Reg::Rdi};
    case Mnemonic::Stosb:
      return {Reg::Rcx, Reg::Rdi};
    default:
      return first.isRegister() ? RegisterSet{first.reg} : RegisterSet();
  }
}

}  // namespace

Emitter::Emitter(const lir::Function& source, const regalloc::Allocation& places, const FrameLayout& layout,
                 const Options& options, bool recordsProvenance)
    : function(source),
      allocation(places),
      frame(layout),
      convention(amd64::conventionOf(options.abi)),
      hasAvx_(options.cpu >= Cpu::V3),
      usesThread_(!source.newObjects.empty() || options.alwaysUsesThread),
      recordsProvenance_(recordsProvenance && source.trails.areKept()) {
  const size_t likelyCount = function.instructions.size() + allocation.moves.valueCount();
  code_.lines.reserve(likelyCount);
  assembler_.reserve(likelyCount);
}

void Emitter::begin(uint32_t index, Purpose purpose) {
  provenance_ = {index, block_, purpose};
  line_ = instruction().line;
  if (recordsProvenance_) provenance_.cue = function.trails.cues[index];
}

void Emitter::setOrigin(Origin origin) {
  line_ = origin.line;
  provenance_.cue = origin.cue;
}

void Emitter::record(const amd64::Instruction* machine) {
  flagged_ = {};
  code_.lines.push_back(line_);
  if (!recordsProvenance_) return;
  Provenance& recorded = code_.provenance.emplace_back(provenance_);
  recorded.unwinding = unwinding;
  if (machine == nullptr || !touchesFrame(*machine)) recorded.slot = kNo<lir::SlotId>;
  if (machine == nullptr) return;
  recorded.written = registersWrittenBy(*machine);
  recorded.clearsUpperHalves = machine->mnemonic == Mnemonic::Vzeroupper;
  recorded.isCall = machine->mnemonic == Mnemonic::Call;
}

void Emitter::emit(const amd64::Instruction& machine) {
  record(&machine);
  assembler_.emit(machine);
  if (setsZeroFlagFromResult(machine.mnemonic)) flagged_ = machine.operands[0];
}

void Emitter::align(uint32_t bytes) {
  if (!code_.provenance.empty()) provenance_.block = code_.provenance.back().block;
  record();
  assembler_.align(bytes);
}

void Emitter::bind(Label label) {
  flagged_ = {};
  assembler_.bind(label);
}

void Emitter::emit(Mnemonic mnemonic, std::initializer_list<Operand> operands) {
  amd64::Instruction machine = {mnemonic};
  std::copy(operands.begin(), operands.end(), machine.operands.begin());
  emit(machine);
}

void Emitter::emitVector(Mnemonic sse, const Operand& to, const Operand& from) {
  emit(hasAvx_ ? amd64::avxTwin(sse) : sse, {to, from});
}

void Emitter::emitVectorArithmetic(Mnemonic sse, const Operand& to, const Operand& from) {
  if (hasAvx_) return emit(amd64::avxTwin(sse), {to, to, from});
  emit(sse, {to, from});
}

void Emitter::emitTransfer(const Operand& to, const Operand& from) {
  const auto involves = [&](RegisterClass wanted) {
    return (to.isRegister() && classOf(to.reg) == wanted) || (from.isRegister() && classOf(from.reg) == wanted);
  };
  if (involves(RegisterClass::Mask)) return emit(amd64::maskMove(std::min(to.size, from.size)), {to, from});
  if (involves(RegisterClass::General)) return emitVector(to.size == 8 ? Mnemonic::Movq : Mnemonic::Movd, to, from);
  const bool staysInRegisters = to.isRegister() && from.isRegister();
  emitVector(staysInRegisters ? Mnemonic::Movaps : amd64::vectorLoadOrStore((to.isMemory() ? to : from).size), to,
             from);
}

void Emitter::clearUpperHalves() {
  if (!function.usesUpperHalves()) return;
  for (const lir::Operand& operand : function.operandsOf(instruction())) {
    const bool isPassed = operand.access == lir::Access::Use && operand.constraint == lir::Constraint::Fixed;
    if (isPassed && sizeOf(function.vregs[operand.vreg].kind) > 16) return;
  }
  emit(Mnemonic::Vzeroupper);
}

void Emitter::jump(Label target) {
  record();
  assembler_.jump(target);
}

void Emitter::jump(Symbol target) {
  record();
  assembler_.jump(target);
}

void Emitter::jumpIf(Condition condition, Label target) {
  record();
  assembler_.jumpIf(condition, target);
}

void Emitter::jumpIf(lir::FlagTest test, Label target) {
  jumpIf(test.condition, target);
  if (test.orUnordered) jumpIf(Condition::P, target);
}

void Emitter::noteSafepoint() {
  if (instruction().safepoint != kNo<lir::SafepointId>)
    code_.safepoints.push_back({instructionCount(), provenance_.instruction});
}

void Emitter::callRuntime(RuntimeEntry entry) { usesThread_ ? call(inThread(entry)) : call(stubOf(entry)); }

void Emitter::call(const Operand& address) {
  noteSafepoint();
  emit(Mnemonic::Call, {address});
}

void Emitter::call(Symbol callee) {
  noteSafepoint();
  static constexpr amd64::Instruction kCall = {Mnemonic::Call};
  record(&kCall);
  assembler_.call(callee);
}

Label Emitter::outOfLine(Purpose purpose, std::function<void()> emitBody) {
  outOfLine_.push_back({newLabel(), block_, provenance_.instruction, purpose, unwinding, std::move(emitBody)});
  return outOfLine_.back().label;
}

void Emitter::emitOutOfLineCode() {
  code_.inlineCount = instructionCount();
  for (const OutOfLine& part : outOfLine_) {
    unwinding = part.unwinding;
    enter(part.block);
    begin(part.instruction, part.purpose);
    bind(part.label);
    part.emitBody();
  }
}

Operand Emitter::argument(size_t index) {
  const lir::Argument& wanted = instruction().arguments[index];
  switch (wanted.is) {
    case lir::Argument::Is::Absent:
      break;
    case lir::Argument::Is::Operand:
      return operandFor(locationOf(wanted.operand), wanted.size);
    case lir::Argument::Is::Immediate:
      return amd64::imm(instruction().immediate);
    case lir::Argument::Is::Memory:
      return memoryArgument(wanted.size);
  }
  return {};
}

Operand Emitter::operandFor(lir::Location location, uint8_t size) {
  if (location.isRegister()) return amd64::reg(location.reg(), size);
  require(size <= function.slots[location.slot()].size(), "an operand is wider than its slot");
  provenance_.slot = location.slot();
  return amd64::mem(frame.addressOf(location.slot()), size);
}

Operand Emitter::dataOperand(const lir::Data& data, uint8_t size) {
  return amd64::mem(
      assembler_.constant({reinterpret_cast<const uint8_t*>(data.bytes.data()), data.bytes.size()}, data.alignment),
      size);
}

Operand Emitter::memoryArgument(uint8_t size) {
  const lir::Memory& memory = instruction().memory;
  if (memory.data != kNo<lir::DataId>) {
    const lir::Data& data = function.data[memory.data];
    return data.symbol ? amd64::mem(assembler_.addressOf(*data.symbol, memory.displacement), size)
                       : dataOperand(data, size);
  }
  amd64::Address address;
  if (memory.slot != kNo<lir::SlotId>) {
    provenance_.slot = memory.slot;
    address = frame.addressOf(memory.slot);
  }
  if (memory.base != lir::Memory::kNoOperand) address.base = locationOf(memory.base).reg();
  if (memory.index != lir::Memory::kNoOperand) address.index = locationOf(memory.index).reg();
  address.scale = memory.scale;
  address.displacement += memory.displacement;
  // Without a base, an address always has four bytes of displacement.
  if (address.base == Reg::None && address.scale == 2)
    address = {address.index, address.index, 1, address.displacement};
  return amd64::mem(address, size);
}

Code Emitter::finish() {
  code_.machine = assembler_.finish();
  return std::move(code_);
}

}  // namespace spillway::emit
