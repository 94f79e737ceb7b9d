// The C library runs on the host and keeps every register but its result's. It has a frame on the machine's stack only
// while it waits for a comparison.

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/meta/object_layout.h"
#include "core/vm/machine_caller.h"
#include "core/vm/vm.h"

namespace spillway::vm {

void Vm::prepareLibrary(guest::Memory& memory) {
  for (const std::string& bytes : launch_->blocks)
    memory.write(arena_.allocate(bytes.size()), {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
  if (!image_->metadata.usesLibrary) return;
  for (const LibrarySymbol& symbol : librarySymbols()) {
    if (symbol.pointsAt == kNo<LibraryId>) continue;
    memory.setWord(image_->addressOf({Symbol::Is::Library, indexOf(symbol.original)}),
                   image_->addressOf({Symbol::Is::Library, indexOf(symbol.pointsAt)}));
  }
}

// After a tail call, the library returns straight to another of the runtime's entries. That is part of the same step.
Vm::Ending Vm::enterLibrary(RuntimeEntry entry, Guest guest) {
  Ending ending = entry == RuntimeEntry::Library ? startLibraryCall(guest) : resumeLibraryCall(guest);
  const auto isAt = [&](RuntimeEntry other) {
    return !ending && guest.registers.rip == image_->layout.addressOf(other);
  };
  for (const uint64_t earlier = comparisons_; comparisons_ == earlier && isAt(RuntimeEntry::Compared);)
    ending = resumeLibraryCall(guest);
  if (isAt(RuntimeEntry::Exit)) return exit(guest);
  return isAt(RuntimeEntry::Resume) ? dispatch(RuntimeEntry::Resume, guest) : ending;
}

Vm::Ending Vm::startLibraryCall(Guest guest) {
  const LibraryId function = *image_->layout.functionAt(guest.registers.rip);
  const libc::CallSite site = siteOfLibraryCall(function, guest);
  if (!image_->metadata.usesLibrary || indexOf(function) >= librarySymbols().size() || !symbolOf(function).isFunction) {
    Outcome lost = Outcome::trapped(Trap::BadInstruction, site.address);
    lost.message = fmt::format("there is no code at {:#x}", guest.registers.rip);
    return lost;
  }
  MachineCaller caller(*image_, guest.registers, guest.memory, arena_, site);
  return followReply(library_.call(function, caller, output_), caller, guest);
}

Vm::Ending Vm::resumeLibraryCall(Guest guest) {
  const size_t waiting = library_.waitingCount();
  if (waiting == 0) return Outcome::fault("the code returned to a qsort or bsearch that had not called it");
  guest.registers[Reg::Rsp] += kLibraryFrameSize - kWordSize;
  MachineCaller caller(*image_, guest.registers, guest.memory, arena_,
                       siteOfLibraryCall(library_.waitingAt(waiting - 1), guest));
  return followReply(library_.resume(static_cast<int32_t>(guest.registers[Reg::Rax]), caller, output_), caller, guest);
}

libc::CallSite Vm::siteOfLibraryCall(LibraryId function, Guest guest) const {
  const uint64_t returnAddress = guest.memory.word(skipLibraryFrames(guest.registers[Reg::Rsp], guest.memory));
  if (returnAddress == image_->layout.addressOf(RuntimeEntry::Resume) && !waiting_.empty())
    return {.line = interpreter_->line(), .function = function};
  return {.address = image_->code().contains(returnAddress - 1) ? returnAddress - 1 : 0, .function = function};
}

Vm::Ending Vm::followReply(const libc::Reply& reply, const MachineCaller& caller, Guest guest) {
  using enum libc::Reply::Is;
  Ending ending;
  if (reply.is == Returned) returnFromLibrary(symbolOf(caller.site().function).result, reply.value, guest);
  if (reply.is == Compares) ending = callComparison(reply, guest);
  if (reply.is == Ended) ending = library_.ending();
  if (reply.is == Refused) ending = caller.refusal();
  if (ending) {
    ending->address = caller.site().address;
    ending->line = caller.site().line;
  }
  return ending;
}

void Vm::returnFromLibrary(Type type, uint64_t value, Guest guest) {
  if (type != Type::None) guest.registers.setWhole(amd64::resultRegister(kindOf(type)), {value});
  guest.registers.rip = guest.memory.word(guest.registers[Reg::Rsp]);
  guest.registers[Reg::Rsp] += kWordSize;
}

Vm::Ending Vm::callComparison(const libc::Reply& reply, Guest guest) {
  const uint64_t slot = guest.registers[Reg::Rsp] - kLibraryFrameSize;
  if (slot < image_->stack().address) return Outcome::trapped(Trap::StackOverflow);
  guest.memory.setWord(slot, image_->layout.addressOf(RuntimeEntry::Compared));
  const std::span<const Reg> arguments = amd64::conventionOf(image_->metadata.options.abi).generalArguments;
  guest.registers[arguments[0]] = reply.compared[0];
  guest.registers[arguments[1]] = reply.compared[1];
  guest.registers[Reg::Rsp] = slot;
  guest.registers.rip = reply.value;
  ++comparisons_;
  return std::nullopt;
}

// A throw passes those that are innermost on the stack.
void Vm::abandonLibraryCalls(Guest guest) {
  const uint64_t beyond = skipLibraryFrames(guest.registers[Reg::Rsp], guest.memory);
  for (; guest.registers[Reg::Rsp] != beyond; guest.registers[Reg::Rsp] += kLibraryFrameSize) {
    if (library_.waitingCount() > 0) library_.abandon();
  }
}

}  // namespace spillway::vm
