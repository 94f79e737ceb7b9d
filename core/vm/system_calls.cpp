// The standard streams are the C library's, which buffers nothing. So bytes keep their order whichever of the two moves
// them.

#include "core/vm/system_calls.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "core/vm/vm.h"

namespace spillway::vm {
namespace {

constexpr int64_t kBadDescriptor = -9;  // -EBADF
constexpr int64_t kBadAddress = -14;    // -EFAULT

struct NamedSystemCall {
  uint32_t number;
  std::string_view name;
};

/// Those that a course is likely to try.
constexpr NamedSystemCall kUnservedCalls[] = {
    {2, "open"},       {3, "close"},   {4, "stat"},    {5, "fstat"},  {8, "lseek"},           {9, "mmap"},
    {10, "mprotect"},  {11, "munmap"}, {12, "brk"},    {16, "ioctl"}, {20, "writev"},         {22, "pipe"},
    {35, "nanosleep"}, {39, "getpid"}, {41, "socket"}, {56, "clone"}, {57, "fork"},           {59, "execve"},
    {61, "wait4"},     {62, "kill"},   {85, "creat"},  {201, "time"}, {228, "clock_gettime"}, {257, "openat"},
    {318, "getrandom"}};

Outcome refusalOfSystemCall(uint32_t number) {
  std::string name;
  for (const NamedSystemCall& call : kUnservedCalls) {
    if (call.number == number) name = fmt::format(" ({})", call.name);
  }
  Outcome outcome = Outcome::trapped(Trap::BadInstruction);
  outcome.message = fmt::format(
      "syscall finds {}{} in eax, but the only system calls here are read (0), write (1), exit (60) and exit_group "
      "(231)",
      static_cast<int32_t>(number), name);
  return outcome;
}

/// Gives `move` each page's part of a buffer, until it refuses one. As in Linux, that is an error only for the first.
template <class Move>
int64_t moveByPages(guest::MemoryRange buffer, Move move) {
  uint64_t done = 0;
  while (done < buffer.size) {
    const uint64_t address = buffer.address + done;
    const auto size = static_cast<size_t>(std::min(buffer.size - done, kPageSize - address % kPageSize));
    if (!move(address, size)) return done == 0 ? kBadAddress : static_cast<int64_t>(done);
    done += size;
  }
  return static_cast<int64_t>(done);
}

/// Linux refuses a count that reaches beyond any process's memory, such as a negative one, before it moves a byte.
bool couldBeBuffer(guest::MemoryRange buffer) { return guest::MemoryRange{0, uint64_t{1} << 47}.contains(buffer); }

int64_t readStream(Input& input, guest::MemoryRange buffer, guest::Memory& memory) {
  if (!couldBeBuffer(buffer)) return kBadAddress;
  if (buffer.size == 0) return 0;
  const std::string_view piece = input.peekPiece();
  const auto* bytes = reinterpret_cast<const uint8_t*>(piece.data());
  return moveByPages({buffer.address, std::min<uint64_t>(buffer.size, piece.size())},
                     [&](uint64_t address, size_t size) {
                       if (!memory.write(address, {bytes + (address - buffer.address), size})) return false;
                       input.skip(size);
                       return true;
                     });
}

int64_t writeStream(Output& output, guest::MemoryRange buffer, const guest::Memory& memory) {
  if (!couldBeBuffer(buffer)) return kBadAddress;
  std::array<uint8_t, kPageSize> bytes;
  return moveByPages(buffer, [&](uint64_t address, size_t size) {
    if (output.overflowed() || !memory.read(address, {bytes.data(), size})) return false;
    output.printText({reinterpret_cast<const char*>(bytes.data()), size});
    return true;
  });
}

}  // namespace

std::optional<Outcome> Vm::serveSystemCall(guest::Registers& registers, guest::Memory& memory) {
  registers[Reg::Rcx] = registers.rip;
  registers[Reg::R11] = registers.flags;
  Ending ending = performSystemCall({registers, memory});
  if (ending) ending->address = registers.rip - kSystemCallLength;
  return concluded(std::move(ending), {registers, memory});
}

Vm::Ending Vm::performSystemCall(Guest guest) {
  uint64_t& result = guest.registers[Reg::Rax];
  const auto number = static_cast<uint32_t>(result);
  const auto descriptor = static_cast<uint32_t>(guest.registers[Reg::Rdi]);
  const guest::MemoryRange buffer = {guest.registers[Reg::Rsi], guest.registers[Reg::Rdx]};
  switch (static_cast<SystemCall>(number)) {
    case SystemCall::Read:
      result = descriptor == 0 ? readStream(library_.standardInput(), buffer, guest.memory) : kBadDescriptor;
      return std::nullopt;
    case SystemCall::Write: {
      Output& output = descriptor == 2 ? library_.standardError() : output_;
      result = descriptor == 1 || descriptor == 2 ? writeStream(output, buffer, guest.memory) : kBadDescriptor;
      return output.overflowed() ? Ending(Outcome{.status = Status::OutputLimit}) : std::nullopt;
    }
    case SystemCall::Exit:
    case SystemCall::ExitGroup: {
      Outcome outcome = Outcome::returned({static_cast<uint32_t>(guest.registers[Reg::Rdi])});
      outcome.hasExited = true;
      return outcome;
    }
  }
  return refusalOfSystemCall(number);
}

}  // namespace spillway::vm
