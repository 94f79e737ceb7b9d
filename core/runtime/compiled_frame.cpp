#include "core/runtime/compiled_frame.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace spillway {
namespace {

// Both conventions preserve only the lowest 16 bytes of a vector register, if any.
constexpr size_t kSavedVectorBytes = 16;

/// For each general register, the slot in which an inner frame has saved the present frame's value; 0 if none has.
using SaveSlots = std::array<uint64_t, kGeneralRegisterCount>;

void updateFrame(const CompiledFrame& frame, const SaveSlots& savedAt, Collector& collector,
                 guest::Registers& registers) {
  for (const uint32_t offset : frame.table().referenceSlotsOf(*frame.safepoint))
    collector.updateSlotAt(frame.rsp + offset);
  for (const Reg reg : frame.safepoint->references.registers) {
    if (const uint64_t slot = savedAt[numberOf(reg)]) {
      collector.updateSlotAt(slot);
    } else {
      collector.update(registers[reg]);
    }
  }
}

}  // namespace

std::optional<CompiledFrame> CompiledFrame::above(uint64_t returnSlot, uint64_t rbp, const Metadata& metadata,
                                                  const guest::Memory& memory) {
  const uint64_t offset = memory.word(returnSlot) - memory.layout().code;
  // A function may end in a call, so a return address belongs to the function that starts before it.
  const auto after = std::partition_point(metadata.functions.begin(), metadata.functions.end(),
                                          [&](const CodeRecord& each) { return each.entry < offset; });
  if (after == metadata.functions.begin()) return std::nullopt;

  const CodeRecord& code = after[-1];
  const std::vector<Safepoint>& safepoints = code.table.safepoints;
  const auto found = std::partition_point(safepoints.begin(), safepoints.end(), [&](const Safepoint& each) {
    return each.returnOffset < offset - code.entry;
  });
  if (found == safepoints.end() || found->returnOffset != offset - code.entry) return std::nullopt;
  // A frame pointer points just below its frame's return address.
  const uint64_t rsp = code.realignsStack ? rbp + sizeof(uint64_t) - code.frameSize : returnSlot + sizeof(uint64_t);
  // So every walk goes upwards and ends, whatever has become of rbp.
  if (rsp <= returnSlot || rsp + code.frameSize < rsp) return std::nullopt;
  return CompiledFrame{&code, &*found, rsp};
}

void CompiledFrame::pop(guest::Registers& registers, const guest::Memory& memory) const {
  for (const SavedRegister& saved : code->saved) {
    const size_t size = classOf(saved.reg) == RegisterClass::General ? sizeof(uint64_t) : kSavedVectorBytes;
    memory.read(rsp + saved.offset, guest::bytesOf(registers, saved.reg, size));
  }
  registers[Reg::Rsp] = returnSlot();
}

uint64_t skipLibraryFrames(uint64_t returnSlot, const guest::Memory& memory) {
  while (memory.word(returnSlot) == memory.layout().addressOf(RuntimeEntry::Compared)) returnSlot += kLibraryFrameSize;
  return returnSlot;
}

// The interpreter leaves the machine's registers alone, so its frames are passed like one that saves none.
void MachineStack::updateRoots(Collector& collector, const Metadata& metadata, guest::Registers& registers,
                               const guest::Memory& memory) const {
  SaveSlots savedAt{};
  size_t waiting = interpreted.size();
  for (uint64_t slot = registers[Reg::Rsp]; (slot = skipLibraryFrames(slot, memory)) != outermostReturnSlot;) {
    if (waiting > 0 && memory.word(slot) == memory.layout().addressOf(RuntimeEntry::Resume)) {
      slot = interpreted[--waiting];
      continue;
    }
    const uint64_t rbpSlot = savedAt[numberOf(Reg::Rbp)];
    const uint64_t rbp = rbpSlot == 0 ? registers[Reg::Rbp] : memory.word(rbpSlot);
    const std::optional<CompiledFrame> frame = CompiledFrame::above(slot, rbp, metadata, memory);
    if (!frame) return collector.fail(fmt::format("the return address {:#x} is at no safepoint", memory.word(slot)));
    updateFrame(*frame, savedAt, collector, registers);
    for (const SavedRegister& saved : frame->code->saved) {
      if (classOf(saved.reg) == RegisterClass::General) savedAt[numberOf(saved.reg)] = frame->rsp + saved.offset;
    }
    slot = frame->returnSlot();
  }
}

}  // namespace spillway
