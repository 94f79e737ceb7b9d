#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/meta/options.h"
#include "core/meta/registers.h"

namespace spillway::amd64 {

/// A calling convention, as data.
struct Convention {
  std::span<const Reg> generalArguments;
  std::span<const Reg> vectorArguments;
  bool countsByPosition;  // Win64: the third argument takes the third register of its class, whatever came before
  uint32_t homeSize;      // what a caller leaves free just above the return address
  RegisterSet calleeSaved;

  /// Every general register that may hold a value, the cheapest first: those that need no saving, then the rest.
  std::span<const Reg> allocationOrder;

  /// Of a vector register that is callee-saved, only 16 bytes are. So for wider values, none is.
  RegisterSet callerSaved(Cpu level, bool forWideVectors) const;
};

const Convention& conventionOf(Abi abi);

/// A register, or else an offset from the caller's rsp at the call.
struct ArgumentPlace {
  Reg reg = Reg::None;
  uint32_t stackOffset = 0;

  bool onStack() const { return reg == Reg::None; }
};

struct ArgumentLayout {
  std::vector<ArgumentPlace> places;
  uint32_t stackSize = 0;  // with the home space
};

ArgumentLayout layOutArguments(const Convention& convention, std::span<const Kind> kinds);

/// A mask travels as an integer, as in C.
constexpr Reg resultRegister(Kind kind) { return classOf(kind) == RegisterClass::Vector ? Reg::Xmm0 : Reg::Rax; }

/// The registers that the allocator may keep values in, under `cpu`, `regs` and `frame_pointer`, in allocation order.
std::vector<Reg> allocatableRegisters(const Options& options, RegisterSet reserved = {});

}  // namespace spillway::amd64
