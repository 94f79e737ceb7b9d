#pragma once

#include <cstdint>
#include <optional>

#include "core/runtime/guest.h"
#include "core/stepper/call_stack.h"
#include "core/stepper/exception.h"
#include "core/stepper/flags.h"
#include "core/stepper/instruction.h"
#include "core/stepper/memory.h"

namespace spillway::stepper {

struct Write {
  MemoryRange range;
  uint64_t step = 0;  // the count of steps once it was made; 0 if nothing has been written

  bool operator==(const Write&) const = default;
};

/// The state that instructions act on, and the few things that all of them are made of.
class Processor {
 public:
  Processor(std::shared_ptr<const guest::Image> image, const guest::Registers& initial)
      : registers(initial), memory(std::move(image)) {}

  /// Executes one instruction. If `exception` is set afterwards, it did not complete.
  void execute(const Instruction& instruction) {
    ++steps;
    ++work;
    written = {};
    registers.rip = instruction.end;
    if ((instruction.tested & ~definedFlags) != 0)
      return raise(Exception::UndefinedFlag, instruction.tested & ~definedFlags);
    if (instruction.access.size != 0) return executeWithMemory(instruction);
    instruction.execute(*this, instruction);
  }

  /// An operand's bits, zero-extended. Of a vector register they are those of its first lane.
  uint64_t read(const Instruction& instruction, size_t position) const {
    const Operand& operand = instruction.operands[position];
    if (operand.is == Operand::Is::General) return registers.general[operand.number] & operand.mask;
    if (operand.is == Operand::Is::Immediate) return instruction.immediate & operand.mask;
    return read(operand);
  }

  /// The same, of any operand but an immediate.
  uint64_t read(const Operand& operand) const {
    if (operand.is == Operand::Is::Memory || operand.is == Operand::Is::Vector)
      return readVector(operand)[0] & operand.mask;
    return registers.general[operand.number] >> (operand.is == Operand::Is::HighByte ? 8 : 0) & operand.mask;
  }

  /// Writes a general register or memory. Writing 32 bits of a register clears the rest, and writing fewer keeps it.
  void write(const Operand& operand, uint64_t value) {
    if (operand.is == Operand::Is::Memory) {
      staged_[0] = value;
    } else if (operand.width >= 32) {
      set(generalRegister(operand.number), value & operand.mask);
    } else {
      writeNarrow(operand, value);
    }
  }

  const guest::VectorBits& readVector(const Operand& operand) const {
    return operand.is == Operand::Is::Memory ? staged_ : registers.vector[operand.number];
  }

  /// Writes as much of the first operand as it names, whatever the mask.
  void writeVector(const Instruction& instruction, const guest::VectorBits& bits) {
    const Operand& operand = instruction.operands[0];
    if (operand.is == Operand::Is::Memory) {
      staged_ = bits;
      return;
    }
    if (operand.size == 16) return writeXmm(instruction, bits[0], bits[1]);
    guest::VectorBits& whole = registers.vector[operand.number];
    for (size_t i = 0; i < whole.size(); ++i) whole[i] = 8 * i < operand.size ? bits[i] : 0;
    written.add(vectorRegister(operand.number));
  }

  void writeXmm(const Instruction& instruction, uint64_t low, uint64_t high) {
    guest::VectorBits& whole = registers.vector[instruction.operands[0].number];
    if (!instruction.isLegacy) whole = {};
    whole[0] = low;
    whole[1] = high;
    written.add(vectorRegister(instruction.operands[0].number));
  }

  void setVector(unsigned number, const guest::VectorBits& bits) {
    registers.vector[number] = bits;
    written.add(vectorRegister(number));
  }

  void writeMask(const Operand& operand, uint64_t bits) {
    registers.mask[operand.number] = bits;
    written.add(maskRegister(operand.number));
  }

  /// All of a general register.
  uint64_t get(Reg reg) const { return registers.general[static_cast<size_t>(reg)]; }
  void set(Reg reg, uint64_t value) {
    registers.general[static_cast<size_t>(reg)] = value;
    written.add(reg);
  }

  /// Gives the flags in `defined` their `values`. Those in `undefined` are cleared, so that a replay is exact.
  void setFlags(Flags values, Flags defined, Flags undefined) {
    registers.flags = (registers.flags & ~uint64_t{defined | undefined}) | (values & defined);
    definedFlags = (definedFlags | defined) & ~undefined;
  }

  /// Sets every status flag, or leaves it undefined.
  void setFlags(Flags values, Flags defined = kStatusFlags) { setFlags(values, defined, kStatusFlags & ~defined); }

  bool holds(unsigned condition) const;

  bool has(Flags flag) const { return (registers.flags & flag) != 0; }

  /// What `lea` gives, before it is cut to the width of an address.
  uint64_t offsetOf(const Access& access) const {
    const uint64_t base = access.base == Reg::None ? 0 : get(access.base);
    const uint64_t index = access.index == Reg::None ? 0 : get(access.index);
    return base + index * access.scale + access.displacement;
  }

  /// Where an offset leads under an instruction's prefixes.
  uint64_t addressAt(uint64_t offset, const Access& access) const {
    if (!access.isNarrow && !access.usesFs) [[likely]]
      return offset;
    return zeroExtend(offset, access.isNarrow ? 32 : 64) + (access.usesFs ? memory.layout().fsBase() : 0);
  }

  uint64_t addressOf(const Access& access) const { return addressAt(offsetOf(access), access); }

  /// Accesses that are not through an operand, of up to 8 bytes. Where one fails, it has raised the exception and
  /// changed nothing.
  std::optional<uint64_t> load(uint64_t address, size_t size);
  bool store(uint64_t address, size_t size, uint64_t value);
  bool push(uint64_t value);
  std::optional<uint64_t> popFrom(uint64_t address);

  /// These take a range that can be written.
  void fill(MemoryRange range, uint8_t byte);
  /// As if byte by byte from the lowest, so a range that starts within its source repeats what lies between them.
  bool copy(MemoryRange range, uint64_t from);

  void raise(Exception which, uint64_t address = 0) {
    exception = which;
    exceptionAddress = address;
  }

  guest::Registers registers;
  Flags definedFlags = kStatusFlags | kDirection;
  RegisterSet written;  // by the last instruction, even if with the value that was there
  uint64_t steps = 0;
  uint64_t work = 0;  // the steps, and more for those that move many bytes
  Write lastWrite;    // if a step writes several places, it reaches from the first to the last
  Exception exception = Exception::None;
  uint64_t exceptionAddress = 0;
  Memory memory;
  CallStack calls;

 private:
  void executeWithMemory(const Instruction& instruction);
  void writeNarrow(const Operand& operand, uint64_t value);
  bool loadBytes(uint64_t address, size_t size, void* into) const;
  bool storeBytes(uint64_t address, size_t size, const void* from);

  /// The memory operand, loaded before the instruction acts and stored after it. So no instruction deals with faults.
  guest::VectorBits staged_{};
};

/// Moving this many bytes is about as much work as a step.
constexpr uint64_t kBytesPerUnitOfWork = 32;

}  // namespace spillway::stepper
