#include "core/amd64/convention.h"

#include <algorithm>
#include <array>

#include "core/base/bits.h"

namespace spillway::amd64 {
namespace {

using R = Reg;

constexpr std::array kSystemVArguments = {R::Rdi, R::Rsi, R::Rdx, R::Rcx, R::R8, R::R9};
constexpr std::array kWin64Arguments = {R::Rcx, R::Rdx, R::R8, R::R9};
constexpr std::array kVectorArguments = {R::Xmm0, R::Xmm1, R::Xmm2, R::Xmm3, R::Xmm4, R::Xmm5, R::Xmm6, R::Xmm7};

constexpr std::array kSystemVOrder = {R::Rax, R::Rcx, R::Rdx, R::Rsi, R::Rdi, R::R8,  R::R9,
                                      R::R10, R::R11, R::Rbx, R::Rbp, R::R12, R::R13, R::R14};
constexpr std::array kWin64Order = {R::Rax, R::Rcx, R::Rdx, R::R8,  R::R9,  R::R10, R::R11,
                                    R::Rbx, R::Rsi, R::Rdi, R::Rbp, R::R12, R::R13, R::R14};

constexpr RegisterSet kAlwaysCalleeSaved = {R::Rbx, R::Rbp, R::R12, R::R13, R::R14, R::R15};

constexpr Convention kSystemV = {
    .generalArguments = kSystemVArguments,
    .vectorArguments = kVectorArguments,
    .countsByPosition = false,
    .homeSize = 0,
    .calleeSaved = kAlwaysCalleeSaved,
    .allocationOrder = kSystemVOrder,
};

constexpr Convention kWin64 = {
    .generalArguments = kWin64Arguments,
    .vectorArguments = {kVectorArguments.data(), 4},
    .countsByPosition = true,
    .homeSize = 32,
    .calleeSaved = kAlwaysCalleeSaved | RegisterSet{R::Rsi, R::Rdi} | RegisterSet::range(R::Xmm6, R::Xmm15),
    .allocationOrder = kWin64Order,
};

}  // namespace

RegisterSet Convention::callerSaved(Cpu level, bool forWideVectors) const {
  const RegisterSet kept = forWideVectors ? calleeSaved & RegisterSet::range(R::Rax, R::R15) : calleeSaved;
  return registersAt(level) - kept - RegisterSet{R::Rsp};
}

const Convention& conventionOf(Abi abi) { return abi == Abi::Win64 ? kWin64 : kSystemV; }

ArgumentLayout layOutArguments(const Convention& convention, std::span<const Kind> kinds) {
  ArgumentLayout layout{.stackSize = convention.homeSize};
  size_t generalCount = 0;
  size_t vectorCount = 0;
  for (const Kind kind : kinds) {
    const bool isGeneral = classOf(kind) != RegisterClass::Vector;
    const std::span<const Reg> registers = isGeneral ? convention.generalArguments : convention.vectorArguments;
    const size_t rankInClass = isGeneral ? generalCount++ : vectorCount++;
    const size_t rank = convention.countsByPosition ? layout.places.size() : rankInClass;
    if (rank < registers.size()) {
      layout.places.push_back({.reg = registers[rank]});
    } else {
      // The stack is aligned to 16 bytes and no further, whatever lies on it.
      const uint32_t size = std::max<uint32_t>(sizeOf(kind), 8);
      const uint32_t offset = roundUp(layout.stackSize, std::min(size, 16U));
      layout.places.push_back({.stackOffset = offset});
      layout.stackSize = offset + size;
    }
  }
  return layout;
}

std::vector<Reg> allocatableRegisters(const Options& options, RegisterSet reserved) {
  // Four are enough for any instruction only if they are the usual four. The next, rdi, is one that allocation needs.
  const auto& order = conventionOf(options.abi).allocationOrder;
  const bool lacksUsual =
      std::any_of(order.begin(), order.begin() + 4, [&](Reg reg) { return reserved.contains(reg); });
  const size_t generalLimit = std::max<size_t>(options.regs, lacksUsual ? 5 : 4);
  if (options.framePointer) reserved.add(R::Rbp);
  std::vector<Reg> registers;
  for (const Reg reg : order) {
    if (!reserved.contains(reg) && registers.size() < generalLimit) registers.push_back(reg);
  }
  // Those that need no saving come first, and of those the ones that need no EVEX.
  const RegisterSet present = registersAt(options.cpu) - reserved;
  const RegisterSet vectors = present & RegisterSet::range(R::Xmm0, R::Xmm31);
  const RegisterSet saved = vectors & conventionOf(options.abi).calleeSaved;
  const size_t generalCount = registers.size();
  for (const RegisterSet group : {vectors - saved, saved}) {
    for (const Reg reg : group) {
      if (registers.size() - generalCount < options.regs) registers.push_back(reg);
    }
  }
  // As a mask, k0's number means "none".
  for (const Reg reg : present& RegisterSet::range(R::K1, R::K7)) registers.push_back(reg);
  return registers;
}

}  // namespace spillway::amd64
