// The machine as a call from outside finds it.

#include <cstring>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/amd64/convention.h"
#include "core/base/bits.h"
#include "core/engines/arrays.h"
#include "core/engines/parameters.h"
#include "core/engines/run.h"
#include "core/libc/arena.h"
#include "core/vm/calls.h"

namespace spillway {
namespace {

constexpr size_t kStackWord = sizeof(uint64_t);

// No program would come by these values, so one that is back at the end has been preserved. 0xca11e4 reads "caller".
void markPreservedRegisters(guest::Launch& launch) {
  for (const Reg reg : launch.preserved) {
    const uint64_t mark = 0xca11'e400'0000'0000 + numberOf(reg);
    launch.registers[reg] = mark;
    if (classOf(reg) == RegisterClass::Vector) launch.registers.vector[numberOf(reg)] = {mark, mark};
  }
}

// No convention promises it, but gcc and Clang do it as callers, and Clang counts on it.
void widenNarrowArguments(const CallLayout& call, guest::Registers& registers) {
  for (const ValuePlace& place : call.arguments) {
    if (place.onStack() || (place.type != Type::I8 && place.type != Type::I16)) continue;
    registers[place.reg] = static_cast<uint32_t>(signExtend(registers[place.reg], widthOf(place.type)));
  }
}

bool passesArgv(const Call& call) {
  return call.arguments.size() == 2 && call.arrays.size() == 1 && isPointer(call.arrays[0].element);
}

/// An untyped `main` or `_start` may read argc, argv and envp, whether or not the call has them.
Call withCommandLine(Call call) {
  if (call.arguments.empty()) {
    call.arguments = {1};
    lend(call, {.element = Type::Ptr, .isRaw = true, .strings = {"program"}});
  }
  if (passesArgv(call)) lend(call, {.element = Type::Ptr, .isRaw = true});
  return call;
}

Call completed(const Compilation& compilation, const Call& call) {
  const program::Function& callee = compilation.program().functions[call.function];
  const bool isWhole = callee.name == "main" || compilation.recordOf(call.function).isStart;
  return callee.isUntyped() && isWhole ? withCommandLine(call) : call;
}

/// As Linux starts a process: argc, argv, an empty environment and no auxiliary vector, and above them the strings.
guest::Launch launchOfProcess(std::span<const std::string> arguments, uint64_t stackTop) {
  constexpr size_t kOtherWords = 5;  // argc, a null after argv and after envp, and AT_NULL with its value
  std::string texts;
  for (const std::string& argument : arguments) texts += argument + '\0';
  const size_t listSize = roundUp<size_t>((arguments.size() + kOtherWords) * kStackWord, kStackAlignment);
  guest::Launch launch;
  launch.stack.resize((listSize + roundUp<size_t>(texts.size(), kStackAlignment)) / kStackWord);
  launch.registers[Reg::Rsp] = stackTop - launch.stack.size() * kStackWord;
  launch.stack[0] = arguments.size();
  uint64_t next = launch.registers[Reg::Rsp] + listSize;
  for (size_t i = 0; i < arguments.size(); ++i)
    launch.stack[1 + i] = std::exchange(next, next + arguments[i].size() + 1);
  std::memcpy(launch.stack.data() + listSize / kStackWord, texts.data(), texts.size());
  return launch;
}

guest::Launch launchOfFunction(const Compilation& compilation, const Call& call) {
  const CallLayout places = layoutOf(compilation, call);
  const guest::Layout& layout = compilation.image()->layout;
  guest::Launch launch;
  launch.preserved = amd64::conventionOf(compilation.options().abi).calleeSaved;
  markPreservedRegisters(launch);
  const uint64_t rsp = vm::rspForCall(places, layout.stackTop);
  launch.stack.resize(1 + (layout.stackTop - rsp) / kStackWord);
  launch.stack[0] = layout.addressOf(RuntimeEntry::Exit);
  libc::Arena arena(compilation.image()->arena());
  Call placed = withAddresses(compilation, call, [&](std::string bytes) {
    return arena.allocate(launch.blocks.emplace_back(std::move(bytes)).size());
  });
  vm::passArguments(places, placed.arguments, rsp, launch.registers,
                    [&](uint32_t offset, std::span<const uint8_t> bytes) {
                      std::memcpy(&launch.stack[1 + offset / kStackWord], bytes.data(), bytes.size());
                    });
  if (compilation.isAssembly(call.function)) widenNarrowArguments(places, launch.registers);
  launch.registers[kThreadRegister] = layout.thread;
  launch.registers[Reg::Rsp] = rsp - kStackWord;
  launch.result = places.result;
  launch.arrays = std::move(placed.arrays);
  return launch;
}

}  // namespace

CallLayout layoutOf(const Compilation& compilation, const Call& call) {
  const program::Function& callee = compilation.program().functions[call.function];
  if (!callee.isUntyped()) return compilation.recordOf(call.function).call;
  return amd64::layOutCall(amd64::conventionOf(compilation.options().abi),
                           prototypeOf(callee, completed(compilation, call)), {});
}

guest::Launch launchOf(const Compilation& compilation, const Call& call) {
  const Call whole = completed(compilation, call);
  const bool isProcess = compilation.recordOf(call.function).isStart;
  const std::span<const std::string> argv =
      whole.arrays.empty() ? std::span<const std::string>() : whole.arrays[0].strings;
  guest::Launch launch =
      isProcess ? launchOfProcess(argv, compilation.image()->layout.stackTop) : launchOfFunction(compilation, whole);
  launch.registers.rip = compilation.addressOf(call.function);
  launch.input = call.input;
  return launch;
}

}  // namespace spillway
