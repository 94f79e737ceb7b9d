#include "shell/timer/harness.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "core/amd64/encoder.h"
#include "core/base/bits.h"

namespace spillway::shell {
namespace {

using amd64::imm;
using amd64::reg;
using M = amd64::Mnemonic;

// Both conventions preserve these.
constexpr Reg kCallsLeft = Reg::Rbx;
constexpr Reg kWayOut = Reg::R12;
constexpr Reg kTicksAtStart = Reg::R13;
constexpr Reg kPassesLeft = Reg::R14;

// No compiled code has these, so the encoder has not either.
constexpr std::array<uint8_t, 3> kLfence = {0x0f, 0xae, 0xe8};
constexpr std::array<uint8_t, 2> kRdtsc = {0x0f, 0x31};
constexpr uint8_t kNop = 0x90;

constexpr size_t kCacheLine = 64;
constexpr int32_t kReadingsInThread = kPageSize - sizeof(WideBits);

amd64::Operand placeOf(Reading reading) {
  return amd64::mem({.base = kThreadRegister, .displacement = kReadingsInThread + 8 * static_cast<int32_t>(reading)},
                    8);
}

/// Appends to an image's bytes. Every jump and call goes backwards, so nothing is left to patch.
class HarnessWriter {
 public:
  HarnessWriter(guest::Image& image, const guest::Launch& launch, const CallLayout& call)
      : code_(image.bytes),
        hasAvx_(image.cpu >= Cpu::V3),
        launch_(launch),
        call_(call),
        callee_(launch.registers.rip - image.layout.code) {}

  /// Gives the offset of the entry.
  size_t write(const RoundPlan& plan) {
    writeVectorArguments();
    const size_t empty = startLine(guest::kCodeFiller);
    emit({M::Ret});

    const size_t entry = startLine(guest::kCodeFiller);
    // Each call then puts its return address where the launch has one, at which a walk of the stack ends.
    emit({M::Pop, {reg(kWayOut)}});
    if (hasAvx_) emit({M::Vzeroupper});
    repeat(kPassesLeft, plan.warmsUp ? 2 : 1, [&] { writePass(plan, empty); });
    emit({M::Lea, {reg(Reg::Rax), placeOf(Reading{})}});
    emit({M::Jmp, {reg(kWayOut)}});
    return entry;
  }

 private:
  void writePass(const RoundPlan& plan, size_t empty) {
    constexpr uint32_t kAdditionsInLoop = 64;
    timeBatch(Reading::Clock, kClockCycles / kAdditionsInLoop, [&] {
      for (uint32_t i = 0; i < kAdditionsInLoop; ++i) emit({M::Add, {reg(Reg::Rax), reg(Reg::Rax)}});
    });
    timeBatch(Reading::WaitingEmpty, kEmptyCalls, [&] { callAndWait(empty); });
    timeBatch(Reading::Waiting, plan.waitingCalls, [&] { callAndWait(callee_); });
    timeBatch(Reading::OverlappingEmpty, kEmptyCalls, [&] { callAtOnce(empty); });
    timeBatch(Reading::Overlapping, plan.overlappingCalls, [&] { callAtOnce(callee_); });
  }

  template <class Body>
  void timeBatch(Reading reading, uint32_t count, Body body) {
    if (count == 0) return;
    readClock();
    emit({M::Mov, {reg(kTicksAtStart), reg(Reg::Rax)}});
    repeat(kCallsLeft, count, body);
    if (reading == Reading::Overlapping) {
      fetchResult();
      emit({M::Mov, {placeOf(Reading::LastResult), reg(Reg::Rax)}});
    }
    readClock();
    emit({M::Sub, {reg(Reg::Rax), reg(kTicksAtStart)}});
    emit({M::Mov, {placeOf(reading), reg(Reg::Rax)}});
  }

  template <class Body>
  void repeat(Reg counter, uint32_t count, Body body) {
    emit({M::Mov, {reg(counter), imm(count)}});
    const size_t top = startLine(kNop);
    body();
    emit({M::Sub, {reg(counter), imm(1)}});
    goBackTo(top, {.mnemonic = M::Jcc, .condition = amd64::Condition::Ne});
  }

  void readClock() {
    append(kLfence);
    append(kRdtsc);
    emit({M::Shl, {reg(Reg::Rdx), imm(32)}});
    emit({M::Or, {reg(Reg::Rax), reg(Reg::Rdx)}});
    append(kLfence);
  }

  void callAtOnce(size_t callee) {
    passArguments();
    goBackTo(callee, {M::Call});
  }

  // The fence lets nothing start until the last call is over and the arguments are ready. A result that comes sooner
  // than `ret` can check its address would be hidden behind that, so some multiplications wait for it. The empty call
  // has them too, and the difference is the function's own latency to the cycle.
  void callAndWait(size_t callee) {
    constexpr int kMultiplications = 6;
    passArguments();
    append(kLfence);
    goBackTo(callee, {M::Call});
    if (!fetchResult()) return;
    for (int i = 0; i < kMultiplications; ++i) emit({M::Imul, {reg(Reg::Rax), reg(Reg::Rax)}});
  }

  /// Moves its lowest bits to rax, and says whether it comes in a register at all.
  bool fetchResult() {
    const Reg result = call_.result.reg;
    if (result == Reg::None || call_.result.isByAddress) return false;
    if (classOf(result) == RegisterClass::Vector) emit({hasAvx_ ? M::Vmovq : M::Movq, {reg(Reg::Rax), reg(result)}});
    if (classOf(result) == RegisterClass::Mask) emit({M::Kmovq, {reg(Reg::Rax), reg(result)}});
    return true;
  }

  void passArguments() {
    const auto isInMemory = [](const ValuePlace& place) { return place.onStack() || place.isByAddress; };
    if (std::any_of(call_.arguments.begin(), call_.arguments.end(), isInMemory)) passStack();
    if (call_.result.isByAddress) passInteger(call_.resultAddress);
    for (const ValuePlace& place : call_.arguments) {
      if (!place.onStack() && classOf(place.reg) != RegisterClass::Vector) passInteger(place.reg);
    }
    for (const VectorArgument& argument : vectors_) passVector(argument);
  }

  // They are the callee's to overwrite.
  void passStack() {
    for (size_t i = 1; i < launch_.stack.size(); ++i) {
      const amd64::Address word = {.base = Reg::Rsp, .displacement = static_cast<int32_t>(8 * (i - 1))};
      emit({M::Mov, {reg(Reg::R11), imm(static_cast<int64_t>(launch_.stack[i]))}});
      emit({M::Mov, {amd64::mem(word, 8), reg(Reg::R11)}});
    }
  }

  void passInteger(Reg place) {
    const Reg general = classOf(place) == RegisterClass::General ? place : Reg::R11;
    emit({M::Mov, {reg(general), imm(static_cast<int64_t>(launch_.registers[place]))}});
    if (general != place) emit({M::Kmovq, {reg(place), reg(general)}});
  }

  struct VectorArgument {
    Reg place;
    uint8_t size;
    size_t offset;  // of its bits in the image
  };

  void writeVectorArguments() {
    for (const ValuePlace& place : call_.arguments) {
      if (place.onStack() || classOf(place.reg) != RegisterClass::Vector) continue;
      const auto size = static_cast<uint8_t>(std::max<size_t>(sizeOf(place.type), 16));
      vectors_.push_back({place.reg, size, startLine(guest::kCodeFiller)});
      WideBits bits = launch_.registers.whole(place.reg);
      append(bytesOf(bits, place.type));
    }
  }

  void passVector(const VectorArgument& argument) {
    const auto load = [&](int32_t distance) -> amd64::Instruction {
      return {hasAvx_ ? M::Vmovups : M::Movups,
              {reg(argument.place, argument.size),
               amd64::mem({.base = Reg::Rip, .displacement = distance}, argument.size)}};
    };
    emit(load(distanceBackTo(argument.offset, load(0))));
  }

  void goBackTo(size_t target, amd64::Instruction jump) {
    jump.operands[0] = amd64::rel(0, 4);
    jump.operands[0] = amd64::rel(distanceBackTo(target, jump), 4);
    emit(jump);
  }

  int32_t distanceBackTo(size_t target, const amd64::Instruction& next) const {
    return -static_cast<int32_t>(code_.size() + amd64::encode(next).length - target);
  }

  size_t startLine(uint8_t filler) {
    code_.resize(roundUp(code_.size(), kCacheLine), filler);
    return code_.size();
  }

  void emit(const amd64::Instruction& instruction) { append(amd64::encode(instruction).bytes()); }
  void append(std::span<const uint8_t> bytes) { code_.insert(code_.end(), bytes.begin(), bytes.end()); }

  std::vector<uint8_t>& code_;
  bool hasAvx_;
  const guest::Launch& launch_;
  const CallLayout& call_;
  size_t callee_;
  std::vector<VectorArgument> vectors_;
};

}  // namespace

Harness harnessFor(const guest::Image& image, const guest::Launch& launch, const CallLayout& call,
                   const RoundPlan& plan) {
  guest::Image extended = image;
  guest::Launch round = launch;
  round.registers.rip = image.layout.code + HarnessWriter(extended, launch, call).write(plan);
  round.preserved = {};
  round.result = {.type = vectorOf(Type::I64, WideBits().size()), .reg = Reg::Rax, .isByAddress = true};
  return {std::make_shared<const guest::Image>(std::move(extended)), std::move(round)};
}

}  // namespace spillway::shell
