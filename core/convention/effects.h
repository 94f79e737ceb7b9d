#pragma once

#include <cstdint>
#include <vector>

#include "core/decode/decoded.h"
#include "core/runtime/guest_registers.h"
#include "core/runtime/layout.h"
#include "core/stepper/flags.h"

namespace spillway::convention {

/// The lowest bytes of a register.
struct Part {
  Reg reg = Reg::None;
  uint8_t size = 0;
};

/// Memory that an instruction reads or writes, whether it names it or not.
struct MemoryOperand {
  Part base;
  Part index;
  uint8_t scale = 0;
  uint8_t size = 0;
  uint8_t addressWidth = 64;
  bool reads = false;
  bool writes = false;
  bool isInThread = false;  // `fs:`
  uint64_t displacement = 0;

  guest::MemoryRange rangeIn(const guest::Registers& registers, const guest::Layout& layout) const;
};

/// Where an instruction takes bits from and where it puts them, but not what it does with them.
struct Effects {
  enum class Is : uint8_t { Plain, Jump, Call, Return, Repeated, SystemCall, ClearsUppers };

  Is is = Is::Plain;
  std::vector<Part> inputs;  // also those outputs of which some old bits may stay
  std::vector<Part> outputs;
  std::vector<MemoryOperand> memory;
  RegisterSet mentioned;  // the inputs, the outputs and the parts of addresses
  RegisterSet written;
  stepper::Flags tested = 0;
  stepper::Flags changed = 0;

  Part stored;  // the register that it copies to memory, if that is all it does
  bool loadsCanary = false;
  bool isIndirect = false;  // of a jump

  bool transfersControl() const { return is == Is::Jump || is == Is::Call; }
};

Effects effectsOf(const decode::Decoded& decoded, uint64_t address);

}  // namespace spillway::convention
