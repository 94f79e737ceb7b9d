#include "core/vm/vm.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/runtime/objects.h"
#include "core/vm/calls.h"
#include "core/vm/deoptimiser.h"

namespace spillway::vm {
namespace {

uint64_t resumeAddressIn(const guest::Memory& memory) { return memory.layout().addressOf(RuntimeEntry::Resume); }

Outcome lostOnTheStack(const guest::Registers& registers, const guest::Memory& memory) {
  return Outcome::fault(fmt::format("the return address {:#x} is at no safepoint", memory.word(registers[Reg::Rsp])));
}

// Whether it stands where compiled code does hand over. A forged return address may be that of any safepoint.
bool callsInterpreter(const CompiledFrame& frame) {
  const SafepointKind kind = frame.safepoint->kind;
  return kind == SafepointKind::Guard || kind == SafepointKind::Deopt || kind == SafepointKind::Throw;
}

}  // namespace

Vm::Vm(std::shared_ptr<const guest::Image> image, const guest::Launch& launch, guest::Memory& memory)
    : image_(std::move(image)),
      launch_(std::make_shared<const guest::Launch>(launch)),
      heap_(image_->metadata, memory),
      loans_(launch.arrays, heap_, memory),
      library_(launch.input),
      arena_(image_->arena()) {
  for (size_t i = 0; i < kRuntimeEntryCount; ++i) {
    const auto entry = static_cast<RuntimeEntry>(i);
    memory.setWord(image_->layout.inThread(entry), image_->layout.addressOf(entry));
  }
  for (size_t i = 0; i < launch.stack.size(); ++i)
    memory.setWord(launch.registers[Reg::Rsp] + kWordSize * i, launch.stack[i]);
  memory.setWord(image_->layout.fsBase(), image_->layout.fsBase());
  memory.setWord(image_->layout.fsBase() + guest::kCanaryOffset, guest::kCanary);
  prepareLibrary(memory);
}

std::optional<Outcome> Vm::serve(RuntimeEntry entry, guest::Registers& registers, guest::Memory& memory) {
  return concluded(dispatch(entry, {registers, memory}), {registers, memory});
}

Vm::Ending Vm::concluded(Ending ending, Guest guest) const {
  return ending ? Ending(conclude(std::move(*ending), guest.memory)) : std::nullopt;
}

Vm::Ending Vm::dispatch(RuntimeEntry entry, Guest guest) {
  if (entry == RuntimeEntry::Exit) return exit(guest);
  if (entry == RuntimeEntry::Library || entry == RuntimeEntry::Compared) return enterLibrary(entry, guest);
  if (entry == RuntimeEntry::Resume) {
    if (waiting_.empty()) return Outcome::fault("the code returned to an interpreter that had not called it");
    return finishCall(guest);
  }

  const uint64_t returnAddress = guest.memory.word(guest.registers[Reg::Rsp]);
  if (returnAddress == 0 && !image_->metadata.mayMisbehave)
    return Outcome::fault("the runtime was called with rsp outside the stack");
  Ending ending;
  if (entry != RuntimeEntry::Deoptimise) {
    ending = provide(entry, guest);
    if (!ending) doReturn(guest.registers, guest.memory);
  } else if (const std::optional<CompiledFrame> frame = innermostFrame(guest); frame && callsInterpreter(*frame)) {
    if (frame->safepoint->kind != SafepointKind::Throw) ++deopts_;
    ending = deoptimise(*frame, guest);
  } else {
    ending = lostOnTheStack(guest.registers, guest.memory);
  }
  if (ending) ending->address = returnAddress - 1;
  return ending;
}

std::optional<CompiledFrame> Vm::innermostFrame(Guest guest) const {
  return CompiledFrame::above(guest.registers[Reg::Rsp], guest.registers[Reg::Rbp], image_->metadata, guest.memory);
}

std::optional<CompiledFrame> Vm::callingFrame(Guest guest) const {
  const std::optional<CompiledFrame> frame = innermostFrame(guest);
  return frame && frame->safepoint->kind == SafepointKind::Call ? frame : std::nullopt;
}

Vm::Ending Vm::deoptimise(const CompiledFrame& frame, Guest guest) {
  Deoptimiser deoptimiser(frame, image_->metadata, guest.registers, guest.memory);
  if (!interpreter_) interpreter_.emplace(*image_->program, interp::Callees::Compiled);
  if (!deoptimiser.materialise(heap_, rootsOf(guest))) return heap_.refusal();
  resultAddresses_.resize(interpreter_->depth());
  resultAddresses_.push_back(resultAddressIn(*frame.code, frame.rsp, guest.memory));
  if (!deoptimiser.buildFrames(*interpreter_)) return Outcome::trapped(Trap::StackOverflow);
  frame.pop(guest.registers, guest.memory);
  guest.registers.rip = resumeAddressIn(guest.memory);
  isInterpreting_ = true;
  lastDeoptimised_ = frame;
  return std::nullopt;
}

std::optional<Outcome> Vm::interpret(uint64_t fuel, guest::Registers& registers, guest::Memory& memory) {
  const Guest guest = {registers, memory};
  if (interpreter_->hasJustThrown() && !isCaught(typeAt(*interpreter_->exception(), memory), guest))
    return conclude(interpreter_->uncaught(), memory);
  const RootWalk roots = rootsOf(guest);
  const interp::Linkage linkage = {[this](Symbol symbol) { return image_->addressOf(symbol); }, image_->stack().address,
                                   image_->metadata.options.abi};
  switch (interpreter_->run(fuel, {memory, heap_, output_, roots, &linkage})) {
    case interp::Stop::Ended:
      return conclude(interpreter_->outcome(), memory);
    case interp::Stop::Calls:
      return concluded(callCompiled(guest), guest);
    case interp::Stop::Returns:
      return concluded(returnToCaller(interpreter_->result(), guest), guest);
    case interp::Stop::Throws:
      return concluded(throwAtCaller(interpreter_->result()[0], guest), guest);
    case interp::Stop::Paused:
      break;
  }
  return std::nullopt;
}

// The handler is looked for before any frame is left, so a run that has none ends with the calls that led to the throw.
bool Vm::isCaught(Type type, Guest guest) const {
  size_t interpreted = interpreter_->depth();
  const auto nextStretchCatches = [&] {
    do {
      if (interpreter_->caughtAt(--interpreted) == type) return true;
    } while (!interpreter_->positionAt(interpreted).hasCompiledCaller);
    return false;
  };
  if (nextStretchCatches()) return true;

  guest::Registers registers = guest.registers;
  for (size_t waiting = waiting_.size();;) {
    registers[Reg::Rsp] = skipLibraryFrames(registers[Reg::Rsp], guest.memory);
    if (registers[Reg::Rsp] == launch_->registers[Reg::Rsp]) return false;
    if (waiting > 0 && guest.memory.word(registers[Reg::Rsp]) == resumeAddressIn(guest.memory)) {
      registers[Reg::Rsp] = waiting_[--waiting];
      if (nextStretchCatches()) return true;
      continue;
    }
    const std::optional<CompiledFrame> frame = callingFrame({registers, guest.memory});
    // If there is none, the throw gets that far too, and reports it.
    if (!frame || Deoptimiser(*frame, image_->metadata, registers, guest.memory).catches(type)) return true;
    frame->pop(registers, guest.memory);
  }
}

// No handler is compiled. A frame that catches is deoptimised in the middle of its call, and the interpreter catches.
Vm::Ending Vm::throwAtCaller(uint64_t exception, Guest guest) {
  while (guest.registers[Reg::Rsp] != launch_->registers[Reg::Rsp]) {
    abandonLibraryCalls(guest);
    if (!waiting_.empty() && guest.memory.word(guest.registers[Reg::Rsp]) == resumeAddressIn(guest.memory)) {
      resumeInterpreter(guest);
      interpreter_->raise(exception);
      return std::nullopt;
    }
    const std::optional<CompiledFrame> frame = callingFrame(guest);
    if (!frame) return lostOnTheStack(guest.registers, guest.memory);
    Deoptimiser reader(*frame, image_->metadata, guest.registers, guest.memory);
    if (reader.catches(typeAt(exception, guest.memory))) {
      exception_ = exception;
      Ending ending = deoptimise(*frame, guest);
      if (!ending) interpreter_->raise(std::exchange(exception_, 0));
      return ending;
    }
    reader.releaseLocks();
    frame->pop(guest.registers, guest.memory);
  }
  return Outcome::fault("a throw has passed its handler");
}

}  // namespace spillway::vm
