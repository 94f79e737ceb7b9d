#pragma once

#include <cstdint>

namespace spillway {

/// The x86-64 levels.
enum class Cpu : uint8_t { V2, V3, V4 };
enum class Abi : uint8_t { SystemV, Win64 };
enum class Locals : uint8_t { Registers, Stack };
enum class Allocator : uint8_t { Linear, Colouring };
enum class Stress : uint8_t { None, Gc, Deopt };

constexpr uint32_t kAllRegisters = UINT32_MAX;

/// What an `options` line can say. The bytes depend on these and the source alone, never on the host.
struct Options {
  uint8_t opt = 1;
  Cpu cpu = Cpu::V3;
  uint32_t regs = kAllRegisters;
  Abi abi = Abi::SystemV;
  bool framePointer = false;
  Locals locals = Locals::Registers;
  uint32_t maxFrame = 1U << 20;
  uint32_t heap = 64U << 20;
  uint32_t tlab = 64U << 10;
  Stress stress = Stress::None;
  uint32_t skip = 0;  // a bit for each pass that is left out: see passes.h
  Allocator allocator = Allocator::Linear;
  /// No line can say this. It gives the code that a snapshot has from when every function called the runtime by r15.
  bool alwaysUsesThread = false;
};

}  // namespace spillway
