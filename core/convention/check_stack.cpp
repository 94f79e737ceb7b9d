// Who has written each byte of the stack, and whether it can still be there when it is read.

#include <algorithm>

#include "core/convention/checker.h"

namespace spillway::convention {
namespace {

MemoryRange partWithin(MemoryRange range, MemoryRange whole) {
  if (!range.overlaps(whole)) return {};
  const uint64_t first = std::max(range.address, whole.address);
  return {first, std::min(range.end(), whole.end()) - first};
}

}  // namespace

std::optional<Mark> Checker::liveMarkAt(uint64_t address) const {
  const Mark mark = log_.at(address);
  return !calls_.empty() && mark.home == calls_.holderOf(address).id ? std::optional(mark) : std::nullopt;
}

void Checker::noteRead(MemoryRange bytes, const MemoryOperand& operand) {
  bytes = partWithin(bytes, log_.range());
  if (bytes.size == 0) return;
  const uint64_t slot = calls_.top().returnSlot;
  if (bytes.address < slot) return checkReadBack(bytes);
  const bool isByFramePointer = operand.base.reg == Reg::Rbp && step_.before(Reg::Rbp) == slot - sizeof slot;
  const bool isByOffset = operand.index.reg == Reg::None && (operand.base.reg == Reg::Rsp || isByFramePointer);
  if (isByOffset && bytes.address >= slot + sizeof slot + atlas_->convention().homeSize)
    log_.edit(bytes, [](Mark& mark) { mark.isArgument = true; });
}

// A compiler reads back what it has given up only without caring: it pops an argument into any register, or copies the
// padding of a new array where an old one was. So bytes that were once in a frame, and are so again, are only suspect.
void Checker::checkReadBack(MemoryRange bytes) {
  const OpenCall& call = calls_.top();
  redZone_.catchUp(bytes.address, call.id, log_);
  const std::optional<Exposure> exposure = redZone_.find(bytes, call.id, log_);
  if (!exposure) return;
  const Origin origin = {.rule = Rule::RedZone,
                         .isAtCall = exposure->isAtCall,
                         .reader = step_.spot(),
                         .function = call.callee,
                         .cause = exposure->writer,
                         .sequel = exposure->exposer};
  const bool isMeant = exposure->wasBelowRsp || exposure->bytes.address < step_.before(Reg::Rsp);
  if (isMeant && atlas_->functionAt(at(exposure->writer)) == step_.instruction->function)
    return accuse(origin, Decision::Branch);
  const size_t size = std::min<size_t>(exposure->bytes.size, sizeof(WideBits));
  leftovers_.put(MemoryRange{exposure->bytes.address, size}, {maskOfBytes(size), origin});
}

Mark Checker::markOfInstruction(const stepper::Processor& cpu) const {
  Mark mark = {.writer = step_.spot(),
               .isOwn = step_.instruction->isAssembly(),
               .isBelowRsp = cpu.lastWrite.range.address < cpu.get(Reg::Rsp)};
  const auto [reg, size] = step_.instruction->stored;
  if (reg == Reg::None) return mark;
  const size_t keptSize = classOf(reg) == RegisterClass::Vector ? sizeof(KeptBits) : sizeof(uint64_t);
  if (atlas_->convention().calleeSaved.contains(reg) && size >= keptSize && calls_.hasValueOfEntry(reg, cpu.registers))
    mark.is = Mark::Is::SavedRegister;
  if (asAtEntry_.contains(reg)) mark.is = Mark::Is::EntryValue;
  if (withCanary_.contains(reg)) mark.is = Mark::Is::Canary;
  if (mark.is != Mark::Is::Value) mark.reg = reg;
  return mark;
}

void Checker::noteStore(const stepper::Processor& cpu) {
  const MemoryRange bytes = partWithin(cpu.lastWrite.range, log_.range());
  if (bytes.size == 0) return;
  noteWrite(bytes, markOfInstruction(cpu));
  if (step_.instruction->isAssembly())
    redZone_.noteOwnWrite(bytes, cpu.get(Reg::Rsp), step_.spot(), calls_.top().id, log_);
}

// An overrun may cross the frames of several calls.
void Checker::noteWrite(MemoryRange bytes, Mark mark) {
  bytes = partWithin(bytes, log_.range());
  if (bytes.size == 0) return;
  const CallId writer = calls_.top().id;
  redZone_.catchUp(bytes.address, writer, log_);
  mark.start = static_cast<uint8_t>(bytes.address);
  for (uint64_t address = bytes.address; address < bytes.end();) {
    const OpenCall& holder = calls_.holderOf(address);
    const uint64_t top = holder.returnSlot + sizeof(uint64_t);
    const uint64_t end = address < top ? std::min(top, bytes.end()) : bytes.end();
    mark.home = holder.id;
    mark.isOwn = mark.isOwn && holder.id == writer;
    log_.edit({address, end - address}, [&](Mark& each) {
      mark.isOverCanary =
          each.home == mark.home && (each.is == Mark::Is::Canary || each.isOverCanary) && mark.is != Mark::Is::Canary;
      each = mark;
    });
    address = end;
  }
}

}  // namespace spillway::convention
