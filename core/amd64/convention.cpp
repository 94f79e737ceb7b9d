#include "core/amd64/convention.h"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>

#include "core/amd64/classification.h"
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
    .scratchVector = R::Xmm15,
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
    .scratchVector = R::Xmm5,
    .allocationOrder = kWin64Order,
};

constexpr uint32_t kWordBytes = 8;

/// The kind whose registers carry a value.
Kind carrierOf(const ValuePlace& place, const Convention& convention) {
  const bool isShortVector = isVector(place.type) && sizeOf(place.type) <= convention.largestIntegerVector;
  return place.isByAddress || isShortVector ? Kind::Qword : kindOf(place.type);
}

/// Hands out the places of one call: the result's, then those of the arguments in their order, then their copies'.
class PlaceDealer {
 public:
  PlaceDealer(const Convention& convention, const Aggregates& aggregates)
      : convention_(convention), aggregates_(aggregates), size_(convention.homeSize) {}

  CallLayout deal(const Prototype& prototype) {
    if (prototype.result.type != Type::None) layout_.result = placeResult(prototype.result);
    if (layout_.result.isByAddress) layout_.resultAddress = takeRegister(RegisterClass::General);
    for (size_t i = 0; i < prototype.argumentCount(); ++i) {
      ValuePlace& place = layout_.arguments.emplace_back(placeArgument(prototype, i));
      if (prototype.isVariadic && convention_.countsByPosition && isFloat(place.type) && !place.onStack())
        place.twin = convention_.generalArguments[numberOf(place.reg)];
    }
    layout_.stackSize = size_;
    for (ValuePlace& place : layout_.arguments) placeCopy(place);
    layout_.argumentsSize = size_;
    placeCopy(layout_.result);
    layout_.sizeWithCopies = size_;
    layout_.tellsVectorCount = prototype.isVariadic && !convention_.countsByPosition;
    return std::move(layout_);
  }

 private:
  ValuePlace placeResult(const PassedType& passed) const {
    ValuePlace place = passed.isAggregate() ? classified(aggregates_[passed.aggregate]) : measured(passed.type);
    place.isByAddress = place.size > (place.isAggregate ? 0 : convention_.largestResult) && place.pieceCount == 0;
    if (!place.isAggregate || place.isByAddress) {
      place.reg = resultRegister(carrierOf(place, convention_));
      return place;
    }
    if (place.pieceCount == 2 && place.allPieces[0].reg == place.allPieces[1].reg)
      place.allPieces[1].reg = place.allPieces[0].reg == Reg::Rax ? Reg::Rdx : Reg::Xmm1;
    place.reg = place.allPieces[0].reg;
    return place;
  }

  ValuePlace placeArgument(const Prototype& prototype, size_t index) {
    const PassedType& passed = prototype.argument(index);
    ValuePlace place = passed.isAggregate() ? classified(aggregates_[passed.aggregate]) : measured(passed.type);
    place.isByAddress = place.isAggregate ? convention_.countsByPosition && place.pieceCount == 0
                                          : place.size > convention_.largestArgument;
    if (!place.isAggregate || place.isByAddress) {
      place.reg = takeRegister(classOf(carrierOf(place, convention_)));
    } else {
      // A callee saves only 16 bytes of each vector register for `va_arg`.
      const bool isTooWide = index >= prototype.parameters.size() && place.size > sizeOf(Kind::V128Byte);
      takeRegistersFor(place, !isTooWide);
    }
    if (place.onStack())
      place.stackOffset = place.isByAddress ? takeStack(kWordBytes, 1) : takeStack(place.size, place.alignment);
    return place;
  }

  void placeCopy(ValuePlace& place) {
    if (!place.isByAddress) return;
    place.copyOffset = takeStack(std::max(place.size, 1U), std::max(place.alignment, kStackAlignment));
  }

  static ValuePlace measured(Type type) { return {.type = type, .size = sizeOf(type), .alignment = sizeOf(type)}; }

  /// Each piece has rax or xmm0, which so far only tells its class.
  ValuePlace classified(const Aggregate& aggregate) const {
    ValuePlace place = {.type = Type::Ptr, .size = aggregate.size, .alignment = aggregate.alignment};
    place.isAggregate = true;
    const std::optional<std::vector<AggregatePiece>> pieces =
        convention_.countsByPosition ? classifyForWin64(aggregate) : classifyForSystemV(aggregate);
    if (!pieces) return place;
    if (pieces->empty()) place.size = 0;
    for (const AggregatePiece& piece : *pieces) place.allPieces[place.pieceCount++] = piece;
    return place;
  }

  // An aggregate is never split between registers and the stack, and leaves to later arguments what it cannot use.
  void takeRegistersFor(ValuePlace& place, bool isAllowed) {
    const std::pair before(layout_.generalCount, layout_.vectorCount);
    bool fits = isAllowed;
    for (AggregatePiece& piece : std::span(place.allPieces).first(place.pieceCount)) {
      piece.reg = takeRegister(classOf(piece.reg));
      fits = fits && piece.reg != Reg::None;
    }
    if (fits) {
      place.reg = place.allPieces[0].reg;
      return;
    }
    place.pieceCount = 0;
    std::tie(layout_.generalCount, layout_.vectorCount) = before;
  }

  /// Reg::None once those of its class have run out. A mask travels as an integer.
  Reg takeRegister(RegisterClass wanted) {
    const bool isVector = wanted == RegisterClass::Vector;
    const std::span<const Reg> registers = isVector ? convention_.vectorArguments : convention_.generalArguments;
    uint8_t& count = isVector ? layout_.vectorCount : layout_.generalCount;
    if (count == registers.size()) return Reg::None;
    const Reg reg = registers[count++];
    if (convention_.countsByPosition) layout_.generalCount = layout_.vectorCount = count;
    return reg;
  }

  /// The offset of whole words.
  uint32_t takeStack(uint32_t bytes, uint32_t alignment) {
    // A size that would wrap stays beyond any frame, so the function is refused for that.
    constexpr uint64_t kBeyondAnyFrame = INT32_MAX;
    if (bytes == 0) return size_;
    layout_.alignment = std::max(layout_.alignment, alignment);
    const uint32_t offset = roundUp(size_, alignment);
    size_ = static_cast<uint32_t>(roundUp<uint64_t>(std::min(uint64_t{offset} + bytes, kBeyondAnyFrame), kWordBytes));
    return offset;
  }

  const Convention& convention_;
  const Aggregates& aggregates_;
  CallLayout layout_;
  uint32_t size_;
};

}  // namespace

RegisterSet Convention::callerSaved(Cpu level, bool forWideVectors) const {
  const RegisterSet kept = forWideVectors ? calleeSaved & RegisterSet::range(R::Rax, R::R15) : calleeSaved;
  return registersAt(level) - kept - RegisterSet{R::Rsp};
}

const Convention& conventionOf(Abi abi) { return abi == Abi::Win64 ? kWin64 : kSystemV; }

CallLayout layOutCall(const Convention& convention, std::span<const Type> arguments, Type result) {
  Prototype prototype = {.result = {result}};
  for (const Type type : arguments) prototype.parameters.push_back({type});
  return layOutCall(convention, prototype, {});
}

CallLayout layOutCall(const Convention& convention, const Prototype& prototype, const Aggregates& aggregates) {
  return PlaceDealer(convention, aggregates).deal(prototype);
}

ValuePlace placeOfExtra(const Convention& convention, const PassedType& passed, const Aggregates& aggregates) {
  return layOutCall(convention, Prototype{.isVariadic = true, .extras = {passed}}, aggregates).arguments[0];
}

std::vector<Reg> allocatableRegisters(const Options& options, RegisterSet reserved) {
  // Four are enough for any instruction only if they are the usual four. The next, rdi, is one that allocation needs.
  const auto& order = conventionOf(options.abi).allocationOrder;
  const bool lacksUsual =
      std::any_of(order.begin(), order.begin() + 4, [&](Reg reg) { return reserved.contains(reg); });
  const size_t generalLimit = options.regs == 4 && lacksUsual ? 5 : options.regs;
  // Making an array takes rax, rcx and these two, so of three at least one must be another.
  if (options.regs < 4) reserved = reserved | RegisterSet{R::Rdi, R::R11};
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
