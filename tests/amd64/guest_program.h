#pragma once

#include <initializer_list>
#include <memory>

#include "core/amd64/assembler.h"
#include "core/runtime/guest.h"
#include "core/vm/image.h"

/// Programs assembled by hand, for testing the engines without the compiler.
namespace spillway::amd64 {

constexpr guest::Layout kUsualLayout;
constexpr uint64_t kTestStackSize = 64 * kPageSize;

inline Operand at(Reg base, int32_t displacement = 0, uint8_t size = 8) {
  return mem({.base = base, .displacement = displacement}, size);
}

inline Instruction callRuntime(RuntimeEntry entry) {
  return {Mnemonic::Call, {at(kThreadRegister, threadOffsetOf(entry))}};
}

inline std::shared_ptr<const guest::Image> imageOfBytes(std::vector<uint8_t> bytes, uint64_t stack = kTestStackSize) {
  return std::make_shared<guest::Image>(guest::Image{std::move(bytes), stack, Cpu::V2});
}

/// As if it had been compiled from a program with pointers.
inline std::shared_ptr<const guest::Image> unrulyImageOf(std::vector<uint8_t> bytes, std::vector<uint8_t> data = {}) {
  guest::Image image = *imageOfBytes(std::move(bytes));
  image.metadata.mayMisbehave = true;
  image.constants = {1, 2, 3};
  image.data = std::move(data);
  image.dataSize = 2 * kPageSize;
  image.arenaSize = 16 * kPageSize;
  return std::make_shared<guest::Image>(std::move(image));
}

inline void emitAll(Assembler& assembler, std::initializer_list<Instruction> instructions) {
  for (const Instruction& instruction : instructions) assembler.emit(instruction);
}

/// Links one function. A call's `callee` is the number of the instruction that it goes to.
inline std::shared_ptr<const guest::Image> imageOf(Assembler& assembler, uint64_t stack = kTestStackSize) {
  MachineCode function = assembler.finish();
  for (const Relocation& call : function.relocations) {
    patch32(function.code, call.offset, int64_t{function.instructionOffsets[call.target.index()]} - call.origin());
  }
  function.code.resize(function.dataOffset);
  function.code.insert(function.code.end(), function.data.begin(), function.data.end());
  return imageOfBytes(std::move(function.code), stack);
}

inline std::shared_ptr<const guest::Image> imageOf(std::initializer_list<Instruction> instructions) {
  Assembler assembler;
  emitAll(assembler, instructions);
  return imageOf(assembler);
}

/// A call to the image's first instruction, with one argument in rdi and the result in rax.
inline guest::Launch launchWith(uint64_t argument = 0, const guest::Layout& layout = kUsualLayout) {
  guest::Launch launch = {.stack = {layout.addressOf(RuntimeEntry::Exit)}, .result = {.reg = Reg::Rax}};
  launch.registers.rip = layout.code;
  launch.registers[Reg::Rsp] = layout.stackTop - 8;
  launch.registers[kThreadRegister] = layout.thread;
  launch.registers[Reg::Rdi] = argument;
  return launch;
}

/// The sum of 1 to rdi by recursion. Each level takes 16 bytes of stack, and prints its argument on the way down.
inline std::shared_ptr<const guest::Image> recursiveSum() {
  Assembler assembler;
  const Label done = assembler.newLabel();
  emitAll(assembler,
          {{Mnemonic::Mov, {reg(Reg::Rax), reg(Reg::Rdi)}}, {Mnemonic::Test, {reg(Reg::Rax), reg(Reg::Rax)}}});
  assembler.jumpIf(Condition::E, done);
  emitAll(assembler, {callRuntime(RuntimeEntry::PrintInteger),
                      {Mnemonic::Push, {reg(Reg::Rdi)}},
                      {Mnemonic::Sub, {reg(Reg::Rdi), imm(1)}}});
  assembler.call(FunctionId{0});
  emitAll(assembler, {{Mnemonic::Pop, {reg(Reg::Rdi)}}, {Mnemonic::Add, {reg(Reg::Rax), reg(Reg::Rdi)}}});
  assembler.bind(done);
  assembler.emit({Mnemonic::Ret});
  return imageOf(assembler);
}

}  // namespace spillway::amd64
