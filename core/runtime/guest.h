#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/meta/call_layout.h"
#include "core/meta/options.h"
#include "core/meta/registers.h"
#include "core/meta/runtime_entry.h"
#include "core/runtime/guest_registers.h"
#include "core/runtime/input.h"
#include "core/runtime/layout.h"
#include "core/runtime/lent_array.h"

/// The world as compiled code sees it. The stepper and the CPU lay it out at the same addresses, with no host pointer
/// in it, so that their registers and memory can be compared bit for bit.
namespace spillway::guest {

/// The lowest bytes of a register.
inline std::span<uint8_t> bytesOf(Registers& registers, Reg reg, size_t size) {
  return {reinterpret_cast<uint8_t*>(&registers[reg]), size};
}

/// The machine at the first instruction of a call from outside.
struct Launch {
  Registers registers;
  std::vector<uint64_t> stack;  // from rsp up to the stack's top: the address of RuntimeEntry::Exit, then any arguments
  RegisterSet preserved;        // what the callee must hand back as it found it
  ValuePlace result;
  std::vector<LentArray> arrays;  // the arguments already hold the addresses that these will have
  Input input;
  /// What pointers among the arguments point at. They become the run's first blocks from malloc, in this order.
  std::vector<std::string> blocks;
};

}  // namespace spillway::guest
