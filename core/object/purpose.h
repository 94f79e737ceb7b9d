#pragma once

#include <cstdint>

namespace spillway::object {

/// What a machine instruction is for.
enum class Purpose : uint8_t {
  Plain,  // its line says it all

  Call,
  CallRuntime,
  Return,
  TailCall,
  Check,  // the jump to a Trap
  Guard,  // the jump to a Deoptimise

  // The prologue and the epilogue.
  SaveRegister,
  SetFramePointer,
  Probe,
  AllocateFrame,
  AlignStack,
  FreeFrame,
  RestoreRegister,

  SaveArguments,  // of a variadic function

  // The parts of a tail call that passes something in memory.
  CheckRoom,
  ReplaceArguments,
  MakeRoom,  // the ordinary call that it becomes where there is none
  MarkRoom,

  // The register allocator's moves.
  LoadConstant,
  CountVectors,  // the constant is that for al
  Spill,
  Reload,
  Move,
  Park,    // a value steps aside while others change places
  Borrow,  // a register is saved or restored, to carry a value from one slot to another

  TakeAddress,  // of a slot
  GrowStack,    // for a slot of run-time length
  ShrinkStack,

  // The parts of an allocation.
  BumpPointer,
  WriteHeader,
  ZeroBody,
  CountSequential,
  CountLoop,
  CountBulk,

  // Code that is out of line.
  DivideByMinusOne,
  CompareEqualOrNan,
  SaturateConversion,
  ConvertLargeUnsigned,
  Trap,
  AllocationStub,
  Deoptimise,

  AlignLoop,
};

/// Whether it makes or drops the frame, or pads.
constexpr bool isUpkeep(Purpose purpose) {
  using enum Purpose;
  return purpose == SaveRegister || purpose == SetFramePointer || purpose == Probe || purpose == AllocateFrame ||
         purpose == AlignStack || purpose == FreeFrame || purpose == RestoreRegister || purpose == SaveArguments ||
         purpose == AlignLoop;
}

constexpr bool isRareCase(Purpose purpose) {
  using enum Purpose;
  return purpose == DivideByMinusOne || purpose == CompareEqualOrNan || purpose == SaturateConversion ||
         purpose == ConvertLargeUnsigned;
}

}  // namespace spillway::object
