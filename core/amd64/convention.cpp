#include "core/amd64/convention.h"

#include <algorithm>
#include <array>

#include "core/base/bits.h"
#include "core/meta/lanes.h"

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
    .largestIntegerVector = 4,
    .largestArgument = 64,
    .largestResult = 64,
    .calleeSaved = kAlwaysCalleeSaved,
    .allocationOrder = kSystemVOrder,
};

// Vectors travel as gcc 12 passes them under ms_abi. Clang 14 passes those of 4 and 8 bytes by address and returns them
// in xmm0, and returns 32 bytes in ymm0.
constexpr Convention kWin64 = {
    .generalArguments = kWin64Arguments,
    .vectorArguments = {kVectorArguments.data(), 4},
    .countsByPosition = true,
    .homeSize = 32,
    .largestIntegerVector = 8,
    .largestArgument = 8,
    .largestResult = 16,
    .calleeSaved = kAlwaysCalleeSaved | RegisterSet{R::Rsi, R::Rdi} | RegisterSet::range(R::Xmm6, R::Xmm15),
    .allocationOrder = kWin64Order,
};

/// The kind whose registers carry a value.
Kind carrierOf(const ValuePlace& place, const Convention& convention) {
  const bool isShortVector = isVector(place.type) && sizeOf(place.type) <= convention.largestIntegerVector;
  return place.isByAddress || isShortVector ? Kind::Qword : kindOf(place.type);
}

/// Hands out the places of one call, in the order of its arguments.
class PlaceDealer {
 public:
  explicit PlaceDealer(const Convention& convention) : convention_(convention), size_(convention.homeSize) {}

  /// Reg::None once those of its class have run out.
  Reg takeRegister(Kind kind) {
    const bool isGeneral = classOf(kind) != RegisterClass::Vector;
    const std::span<const Reg> registers = isGeneral ? convention_.generalArguments : convention_.vectorArguments;
    const size_t position = generalCount_ + vectorCount_;
    const size_t rankInClass = isGeneral ? generalCount_++ : vectorCount_++;
    const size_t rank = convention_.countsByPosition ? position : rankInClass;
    return rank < registers.size() ? registers[rank] : Reg::None;
  }

  /// The offset of at least a word, which is aligned to its size.
  uint32_t takeStack(Kind kind) {
    const uint32_t bytes = std::max(sizeOf(kind), sizeOf(Kind::Qword));
    alignment_ = std::max(alignment_, bytes);
    size_ = roundUp(size_, bytes) + bytes;
    return size_ - bytes;
  }

  uint32_t size() const { return size_; }
  uint32_t alignment() const { return alignment_; }

 private:
  const Convention& convention_;
  size_t generalCount_ = 0;
  size_t vectorCount_ = 0;
  uint32_t size_;
  uint32_t alignment_ = kStackAlignment;
};

ValuePlace placeResult(Type type, const Convention& convention) {
  if (type == Type::None) return {};
  ValuePlace place = {.type = type, .isByAddress = sizeOf(type) > convention.largestResult};
  place.reg = resultRegister(carrierOf(place, convention));
  return place;
}

}  // namespace

RegisterSet Convention::callerSaved(Cpu level, bool forWideVectors) const {
  const RegisterSet kept = forWideVectors ? calleeSaved & RegisterSet::range(R::Rax, R::R15) : calleeSaved;
  return registersAt(level) - kept - RegisterSet{R::Rsp};
}

const Convention& conventionOf(Abi abi) { return abi == Abi::Win64 ? kWin64 : kSystemV; }

CallLayout layOutCall(const Convention& convention, std::span<const Type> arguments, Type result) {
  PlaceDealer dealer(convention);
  CallLayout layout = {.result = placeResult(result, convention)};
  if (layout.result.isByAddress) layout.resultAddress = dealer.takeRegister(Kind::Qword);
  for (const Type type : arguments) {
    ValuePlace place = {.type = type, .isByAddress = sizeOf(type) > convention.largestArgument};
    place.reg = dealer.takeRegister(carrierOf(place, convention));
    if (place.onStack()) place.stackOffset = dealer.takeStack(carrierOf(place, convention));
    layout.arguments.push_back(place);
  }
  layout.stackSize = dealer.size();

  for (ValuePlace& place : layout.arguments) {
    if (place.isByAddress) place.copyOffset = dealer.takeStack(kindOf(place.type));
  }
  if (layout.result.isByAddress) layout.result.copyOffset = dealer.takeStack(kindOf(result));
  layout.sizeWithCopies = dealer.size();
  layout.alignment = dealer.alignment();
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
