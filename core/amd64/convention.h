#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/meta/call_layout.h"
#include "core/meta/options.h"
#include "core/meta/prototype.h"
#include "core/meta/registers.h"

namespace spillway::amd64 {

/// A calling convention, as data.
struct Convention {
  std::span<const Reg> generalArguments;
  std::span<const Reg> vectorArguments;
  bool countsByPosition;  // Win64: the third argument takes the third register of its class, whatever came before
  uint32_t homeSize;      // what a caller leaves free just above the return address
  uint8_t largestIntegerVector;  // a vector of up to this many bytes travels as an integer does
  uint8_t largestArgument;       // and one of more bytes than these two, by address
  uint8_t largestResult;
  RegisterSet calleeSaved;
  Reg scratchVector;  // is neither kept by a callee nor passed to one

  /// Every general register that may hold a value, the cheapest first: those that need no saving, then the rest.
  std::span<const Reg> allocationOrder;

  /// Of a vector register that is callee-saved, only 16 bytes are. So for wider values, none is.
  RegisterSet callerSaved(Cpu level, bool forWideVectors) const;
};

const Convention& conventionOf(Abi abi);

/// `result` is Type::None if there is none.
CallLayout layOutCall(const Convention& convention, std::span<const Type> arguments, Type result);
CallLayout layOutCall(const Convention& convention, const Prototype& prototype, const Aggregates& aggregates);
/// How a value travels for a `...` while no register is taken, which tells `va_arg` what it needs.
ValuePlace placeOfExtra(const Convention& convention, const PassedType& passed, const Aggregates& aggregates);

/// Where a result is that travels as this kind does. A mask travels as an integer, as in C.
constexpr Reg resultRegister(Kind kind) { return classOf(kind) == RegisterClass::Vector ? Reg::Xmm0 : Reg::Rax; }

/// The registers that the allocator may keep values in, under `cpu`, `regs` and `frame_pointer`, in allocation order.
std::vector<Reg> allocatableRegisters(const Options& options, RegisterSet reserved = {});

}  // namespace spillway::amd64
