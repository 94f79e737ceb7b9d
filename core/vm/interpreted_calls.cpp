// The interpreter's frames are not on the machine's stack. It takes just what a call needs: padding, the arguments that
// registers do not hold, and a return address.

#include <algorithm>

#include "core/amd64/convention.h"
#include "core/base/bits.h"
#include "core/meta/object_layout.h"
#include "core/vm/calls.h"
#include "core/vm/vm.h"

namespace spillway::vm {

CallLayout Vm::layoutOfPresentCall() const {
  const program::Statement& call = interpreter_->presentStatement();
  if (call.op == Op::Call) return image_->metadata.functions[call.callee].call;
  return amd64::layOutCall(amd64::conventionOf(image_->metadata.options.abi),
                           image_->program->prototypes[call.prototype], image_->program->aggregates);
}

// A `tail` is made as compiled code makes it: see emit/tail_call.cpp.
Vm::Ending Vm::callCompiled(Guest guest) {
  const Op op = interpreter_->presentStatement().op;
  const uint64_t callee = op == Op::Call ? image_->addressOf(interpreter_->callee()) : interpreter_->calleeAddress();
  const uint64_t returnSlot = guest.registers[Reg::Rsp];
  CallLayout call = layoutOfPresentCall();
  if (op == Op::Tail && hasRoomForTail(call, guest)) {
    if (Ending ending = passPresentArguments(call, returnSlot + kWordSize, guest)) return ending;
    interpreter_->leaveForTail();
    if (call.result.isByAddress) guest.registers[call.resultAddress] = resultAddresses_[interpreter_->depth()];
    return enterCallee(callee, guest);
  }

  if (op == Op::Tail) call = withRoomForAnyTail(std::move(call));
  const uint64_t rsp = rspForCall(call, std::min(returnSlot, interpreter_->stackPointer()));
  if (!image_->stack().contains(rsp - kWordSize)) {
    Outcome overflow = Outcome::trapped(Trap::StackOverflow);
    overflow.line = interpreter_->line();
    return overflow;
  }
  if (Ending ending = passPresentArguments(call, rsp, guest)) return ending;
  destinations_.resize(waiting_.size());
  // After a `tail` the result only has to be somewhere, and the arguments' place is free by then.
  destinations_.push_back(op == Op::CallAt && call.result.isAggregate ? interpreter_->arguments().back() : rsp);
  waiting_.push_back(returnSlot);
  guest.registers[Reg::Rsp] = rsp - kWordSize;
  guest.memory.setWord(rsp - kWordSize, image_->layout.addressOf(RuntimeEntry::Resume));
  return enterCallee(callee, guest);
}

bool Vm::hasRoomForTail(const CallLayout& call, Guest guest) const {
  const size_t depth = interpreter_->depth() - 1;
  const CallLayout& own = image_->metadata.functions[interpreter_->positionAt(depth).function].call;
  if (call.argumentsSize <= own.stackSize && call.alignment == kStackAlignment) return true;
  const uint64_t returnAddress = guest.memory.word(guest.registers[Reg::Rsp]);
  if (image_->code().contains(returnAddress))
    return guest.memory.bits(returnAddress, sizeof kMarkOfTailRoom) == kMarkOfTailRoom;
  if (returnAddress != image_->layout.addressOf(RuntimeEntry::Resume) || depth == 0) return false;
  const interp::Interpreter::Position caller = interpreter_->positionAt(depth - 1);
  return image_->program->functions[caller.function].statements[caller.statement].op == Op::Tail;
}

CallLayout Vm::withRoomForAnyTail(CallLayout call) const {
  const amd64::Convention& convention = amd64::conventionOf(image_->metadata.options.abi);
  uint32_t room = std::max(call.argumentsSize, call.result.size);
  for (const Prototype& prototype : image_->program->prototypes) {
    const CallLayout other = amd64::layOutCall(convention, prototype, image_->program->aggregates);
    room = std::max(room, other.argumentsSize);
    call.alignment = std::max(call.alignment, other.alignment);
  }
  call.result.copyOffset = roundUp(room, call.alignment);
  call.sizeWithCopies = call.result.copyOffset + call.result.size;
  return call;
}

Vm::Ending Vm::passPresentArguments(const CallLayout& call, uint64_t rsp, Guest guest) const {
  const auto write = [&](uint32_t offset, std::span<const uint8_t> bytes) { guest.memory.write(rsp + offset, bytes); };
  if (passArguments(call, interpreter_->arguments(), rsp, guest.registers, write, &guest.memory)) return std::nullopt;
  Outcome stray = Outcome::fault("a struct that is passed by value cannot be read");
  stray.line = interpreter_->line();
  return stray;
}

Vm::Ending Vm::enterCallee(uint64_t address, Guest guest) {
  guest.registers.rip = address;
  isInterpreting_ = false;
  return image_->layout.functionAt(address) ? enterLibrary(RuntimeEntry::Library, guest) : std::nullopt;
}

Vm::Ending Vm::finishCall(Guest guest) {
  resumeInterpreter(guest);
  const ValuePlace result = layoutOfPresentCall().result;
  if (!result.isAggregate) {
    const WideBits bits = takeResult(result, guest.registers, guest.memory);
    interpreter_->finishCall(result.type == Type::None ? bits : cutTo(result.type, bits));
    return std::nullopt;
  }
  const uint64_t destination = destinations_[waiting_.size()];
  if (!takeAggregateResult(result, guest.registers, guest.memory, destination))
    return Outcome::fault("a struct that is returned by value cannot be written");
  interpreter_->finishCall({destination});
  return std::nullopt;
}

void Vm::resumeInterpreter(Guest guest) {
  guest.registers[Reg::Rsp] = waiting_.back();
  guest.registers.rip = image_->layout.addressOf(RuntimeEntry::Resume);
  waiting_.pop_back();
  isInterpreting_ = true;
}

// The caller may itself be the interpreter, or the world outside. Their entries are served here, so that the engine
// is only ever sent to compiled code.
Vm::Ending Vm::returnToCaller(const WideBits& result, Guest guest) {
  const ValuePlace& place = image_->metadata.functions[interpreter_->lastLeft()].call.result;
  if (!giveResult(place, result, resultAddresses_[interpreter_->depth()], guest.registers, guest.memory))
    return Outcome::fault("a struct that is returned by value cannot be copied");
  doReturn(guest.registers, guest.memory);
  isInterpreting_ = false;
  const std::optional<RuntimeEntry> entry = image_->layout.entryAt(guest.registers.rip);
  return entry ? dispatch(*entry, guest) : std::nullopt;
}

}  // namespace spillway::vm
