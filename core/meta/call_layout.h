#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/meta/registers.h"
#include "core/meta/type.h"

namespace spillway {

/// What rsp is a multiple of at every call.
constexpr uint32_t kStackAlignment = 16;

/// `nop dword ptr [rax+0x54]`. At a return address, it says that the caller has left room for the arguments of any tail
/// call of the program.
constexpr uint32_t kMarkOfTailRoom = 0x5440'1f0f;

/// The bytes of an aggregate that one register carries.
struct AggregatePiece {
  Reg reg = Reg::None;
  uint8_t offset = 0;
  uint8_t size = 0;
};

/// Where an argument or a result travels: in a register, or else on the stack. Offsets are from rsp at the call.
struct ValuePlace {
  Type type = Type::None;
  Reg reg = Reg::None;
  bool isByAddress = false;  // what travels is the address of the caller's memory, which has the value
  uint32_t stackOffset = 0;
  uint32_t copyOffset = 0;  // of that memory, unless compiled code has a slot for it
  uint32_t size = 0;        // of the value. An aggregate that is all padding may have none
  uint32_t alignment = 1;
  Reg twin = Reg::None;  // Win64 passes a float to a variadic function in this general register as well
  bool isAggregate = false;
  uint8_t pieceCount = 0;
  std::array<AggregatePiece, 2> allPieces{};

  bool onStack() const { return reg == Reg::None; }
  /// None unless it is an aggregate that travels in registers. `reg` is then the first one's.
  std::span<const AggregatePiece> pieces() const { return {allPieces.data(), pieceCount}; }
};

/// What a caller and its callee have to agree on.
struct CallLayout {
  std::vector<ValuePlace> arguments;
  ValuePlace result;
  /// Where the caller passes the address of a result that goes by address. The callee hands it back in `result.reg`.
  Reg resultAddress = Reg::None;

  uint32_t stackSize = 0;                // with the home space
  uint32_t argumentsSize = 0;            // and with the copies of arguments
  uint32_t sizeWithCopies = 0;           // and with room for the result
  uint32_t alignment = kStackAlignment;  // that rsp needs, so that each value in memory is aligned as its type asks

  uint8_t generalCount = 0;  // the argument registers that are taken or passed over
  uint8_t vectorCount = 0;
  bool tellsVectorCount = false;  // in al, as System V has it for a variadic callee
};

}  // namespace spillway
