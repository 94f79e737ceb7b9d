#include "web/stack/section_reader.h"

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/render/slots.h"
#include "core/render/values.h"
#include "web/run/variable_words.h"
#include "web/stack/entry_words.h"

namespace spillway::web {

SectionReader::SectionReader(const Runner& run, const StackRows& rows, size_t number)
    : session_(*run.paused()),
      state_(session_.state()),
      number_(number),
      depth_(rows.depthOf(number)),
      frame_(state_.frames()[depth_]),
      call_(state_.activationOf(depth_)),
      section_(session_.debugger(), depth_),
      isInnermost_(number + 1 == rows.sectionCount()),
      hexadecimal_(run.showsHexadecimal()) {}

std::string SectionReader::place() const {
  if (isInterpreted()) return fmt::format("interpreted, line {}", state_.program().nameOf(frame_.line));
  const std::string inlined =
      call_.frames.count == 1 ? "" : ", inlining " + state_.functionOf(call_.frames.end() - 1).name;
  return fmt::format("{} at line {}{}", isInnermost_ ? "is" : "waits", state_.program().nameOf(frame_.line), inlined);
}

Subject SectionReader::subject() const {
  if (isInterpreted()) return {Subject::Is::Line, frame_.function, frame_.line.number()};
  return {Subject::Is::Instruction, frame_.function, call_.code.instruction};
}

StackCell SectionReader::cellAt(const StackRows::Row& row) const {
  const stepper::Machine& now = session_.now();
  const inspect::SlotState& slot = section_.slotAt(row.slot);
  const guest::MemoryRange bytes = bytesOf(slot, row.cell);
  return {.slot = &slot,
          .slotNumber = row.slot,
          .index = row.cell,
          .bytes = bytes,
          .address = addressText(bytes.address),
          .reading = slot.entry ? readEntry(state_, *slot.entry, hexadecimal_)
                                : readCell(state_, slot, row.cell, hexadecimal_),
          .writer = slot.entry ? writerOf(state_, *slot.entry) : "",
          .isAtRsp = bytes.address == now.registers()[Reg::Rsp],
          .isLastWritten = now.lastWrite().range.overlaps(bytes) || now.hasJustWritten(bytes)};
}

StackValue SectionReader::valueAt(uint32_t index) const {
  const inspect::InterpretedValue& held = section_.values[index];
  StackValue value{render::nameOf(held.part), readValue(state_, depth_, held, hexadecimal_)};
  if (held.variable != kNo<VariableId>) value.variable = {depth_, frame_.function, held.variable};
  return value;
}

Help SectionReader::helpOn(const StackCell& cell) const {
  const inspect::SlotState& slot = *cell.slot;
  const std::string heading =
      fmt::format("{}, {} at {:#x}: {}", slot.entry ? cell.reading.role : render::roleOf(*slot.slot),
                  counted(cell.bytes.size, "byte"), cell.bytes.address, cell.reading.value);
  if (slot.entry) return {heading, explanationOf(state_, *slot.entry)};
  if (!slot.isAllocated) return {heading, "It is below rsp, so it is no part of the stack now."};
  std::string text;
  if (cell.reading.isKnown && !slot.owners.empty())
    text += fmt::format("It holds {}.\n", wordsForOwners(state_, slot.owners));
  if (const inspect::Cell raw = inspect::cellOf(state_, slot, cell.index); !cell.reading.isKnown && raw.isWritten())
    text += fmt::format("Its bits, {:#x}, are left from earlier, and mean nothing now.\n", raw.bits);
  if (slot.isRoot) text += "It is a root: the collector keeps its object, and writes the new address here.\n";
  return {heading, text + render::reasonFor(*slot.slot, "\n")};
}

std::optional<Subject> SectionReader::subjectOf(const StackCell& cell) const {
  if (!cell.slot->owners.empty()) return web::subjectOf(state_, cell.slot->owners.back());
  if (isInterpreted() || cell.slot->entry) return std::nullopt;
  return Subject{Subject::Is::Slot, frame_.function, cell.slotNumber};
}

// From rbp where the code does so, and otherwise from where rsp is now.
std::string SectionReader::addressText(uint64_t address) const {
  const guest::Registers& registers = session_.now().registers();
  const bool isRbpSet = isInnermost_ && registers[Reg::Rbp] == call_.returnSlot - sizeof address;
  const Reg base = isRbpSet ? Reg::Rbp : Reg::Rsp;
  return fmt::format("{}{:+}", nameOf(base), static_cast<int64_t>(address - registers[base]));
}

}  // namespace spillway::web
