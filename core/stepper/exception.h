#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/runtime/outcome.h"
#include "core/vm/image.h"

namespace spillway::stepper {

/// Why an instruction could not be completed.
enum class Exception : uint8_t {
  None,
  StrayRead,
  StrayWrite,
  Misaligned,
  Division,
  NotCode,
  InvalidInstruction,  // on any CPU, in a program's own process
  SystemCall,
  UnmaskedFloat,  // only the CPU lets a program unmask these
  // Only the stepper stops at these.
  UndefinedFlag,  // the address is the flags
  UndefinedResult,
  UnknownInstruction,
};

/// An exception that has ended a run, on the stepper or on the CPU.
struct Mishap {
  Exception exception = Exception::None;
  uint64_t instruction = 0;         // its address. For NotCode, that of the jump, if it is known
  std::optional<uint64_t> address;  // that could not be reached. The CPU does not always tell where a jump was to go
};

/// The program's own trap if it may misbehave, and otherwise a fault of ours. `engine` is "the stepper" or "the CPU".
Outcome outcomeOf(const Mishap& mishap, const guest::Image& image, std::string_view engine);

/// What an instruction raises that the engine has refused to execute, given its bytes and those after it.
Exception exceptionForRefused(std::span<const uint8_t> bytes);

/// Whether the upper 17 bits are all alike. A CPU refuses any other address before it looks for a page.
constexpr bool isCanonical(uint64_t address) { return (address + (uint64_t{1} << 47)) >> 48 == 0; }

}  // namespace spillway::stepper
