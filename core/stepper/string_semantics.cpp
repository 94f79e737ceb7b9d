// The string instructions. All the rounds of a `rep` are one step.

#include <optional>

#include "core/base/bits.h"
#include "core/base/limits.h"
#include "core/stepper/computed.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// rcx, rsi or rdi, which are as wide as an address.
Operand pointerOf(Reg reg, const Instruction& in) { return partOf(reg, in.access.isNarrow ? 32 : 64); }

unsigned elementSize(const Instruction& in) { return in.width / 8U; }

/// Only the source may be in another segment.
uint64_t sourceOf(const Processor& cpu, const Instruction& in) { return cpu.addressAt(cpu.get(Reg::Rsi), in.access); }
uint64_t targetOf(const Processor& cpu, const Instruction& in) { return cpu.read(pointerOf(Reg::Rdi, in)); }

void advancePointer(Processor& cpu, const Instruction& in, Reg reg, uint64_t elements = 1) {
  const uint64_t distance = elements * elementSize(in);
  cpu.write(pointerOf(reg, in), cpu.get(reg) + (cpu.has(kDirection) ? -distance : distance));
}

void copyRound(Processor& cpu, const Instruction& in) {
  const std::optional<uint64_t> element = cpu.load(sourceOf(cpu, in), elementSize(in));
  if (!element || !cpu.store(targetOf(cpu, in), elementSize(in), *element)) return;
  advancePointer(cpu, in, Reg::Rsi);
  advancePointer(cpu, in, Reg::Rdi);
}

void fillRound(Processor& cpu, const Instruction& in) {
  if (cpu.store(targetOf(cpu, in), elementSize(in), cpu.get(Reg::Rax))) advancePointer(cpu, in, Reg::Rdi);
}

void loadRound(Processor& cpu, const Instruction& in) {
  const std::optional<uint64_t> element = cpu.load(sourceOf(cpu, in), elementSize(in));
  if (!element) return;
  cpu.write(partOf(Reg::Rax, in.width), *element);
  advancePointer(cpu, in, Reg::Rsi);
}

bool compareWithTarget(Processor& cpu, const Instruction& in, uint64_t value) {
  const std::optional<uint64_t> element = cpu.load(targetOf(cpu, in), elementSize(in));
  if (!element) return false;
  cpu.setFlags(difference(value, *element, in.width).flags);
  advancePointer(cpu, in, Reg::Rdi);
  return true;
}

void scanRound(Processor& cpu, const Instruction& in) { compareWithTarget(cpu, in, cpu.get(Reg::Rax)); }

void compareRound(Processor& cpu, const Instruction& in) {
  const std::optional<uint64_t> element = cpu.load(sourceOf(cpu, in), elementSize(in));
  if (element && compareWithTarget(cpu, in, *element)) advancePointer(cpu, in, Reg::Rsi);
}

template <Execute Round, bool Compares = false>
void repeatRound(Processor& cpu, const Instruction& in) {
  if (in.repeat == Repeat::Once) return Round(cpu, in);
  const Operand counter = pointerOf(Reg::Rcx, in);
  for (uint64_t count = cpu.read(counter); count != 0; ++cpu.work) {
    Round(cpu, in);
    if (cpu.exception != Exception::None) return;
    cpu.write(counter, --count);
    if (Compares && cpu.has(kZero) != (in.repeat == Repeat::WhileEqual)) return;
  }
}

/// What a `rep` is to write, if it can do so all at once.
std::optional<MemoryRange> targetInBulk(const Processor& cpu, const Instruction& in) {
  const uint64_t count = cpu.get(Reg::Rcx);
  if (in.repeat == Repeat::Once || count == 0 || count > UINT32_MAX || in.access.isNarrow || cpu.has(kDirection))
    return std::nullopt;
  const MemoryRange range = {cpu.get(Reg::Rdi), count * elementSize(in)};
  return cpu.memory.isWritable(range) ? std::optional(range) : std::nullopt;
}

void finishInBulk(Processor& cpu, MemoryRange target) {
  cpu.set(Reg::Rdi, target.end());
  cpu.set(Reg::Rcx, 0);
}

/// A count that is negative by mistake would run through all of the arena, which the stepper would have to keep. So a
/// `rep` that must fault a long way off does that at once.
bool faultsFarAhead(Processor& cpu, const Instruction& in) {
  const uint64_t target = targetOf(cpu, in);
  const uint64_t size = elementSize(in);
  const MemoryRange part = cpu.memory.writablePartAt(target);
  const bool isDownwards = cpu.has(kDirection);
  const uint64_t room = isDownwards ? target + size - part.address : part.end() - target;
  if (in.repeat == Repeat::Once || room <= limits::kMebibyte || cpu.read(pointerOf(Reg::Rcx, in)) <= room / size)
    return false;
  cpu.raise(Exception::StrayWrite, isDownwards ? target - room / size * size : part.end());
  return true;
}

void fillString(Processor& cpu, const Instruction& in) {
  constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;
  const auto byte = static_cast<uint8_t>(cpu.get(Reg::Rax));
  const std::optional<MemoryRange> target = targetInBulk(cpu, in);
  if (target && zeroExtend(cpu.get(Reg::Rax) ^ (byte * kEachByte), in.width) == 0) {
    cpu.fill(*target, byte);
    finishInBulk(cpu, *target);
  } else if (!faultsFarAhead(cpu, in)) {
    repeatRound<fillRound>(cpu, in);
  }
}

// Copying elements is copying their bytes, unless one overlaps its own source.
void copyString(Processor& cpu, const Instruction& in) {
  const std::optional<MemoryRange> target = targetInBulk(cpu, in);
  if (target && target->address - sourceOf(cpu, in) >= elementSize(in)) {
    if (!cpu.copy(*target, sourceOf(cpu, in))) return;
    advancePointer(cpu, in, Reg::Rsi, cpu.get(Reg::Rcx));
    finishInBulk(cpu, *target);
  } else if (!faultsFarAhead(cpu, in)) {
    repeatRound<copyRound>(cpu, in);
  }
}

/// `movsd` and `cmpsd` are also the names of instructions on doubles.
bool isOnStrings(const decode::Decoded& decoded) { return decoded.info.meta.category == ZYDIS_CATEGORY_STRINGOP; }

constexpr Semantics kStringSemantics[] = {
    {ZYDIS_MNEMONIC_MOVSB, copyString, 0},
    {ZYDIS_MNEMONIC_MOVSW, copyString, 0},
    {ZYDIS_MNEMONIC_MOVSD, copyString, 0, 0, isOnStrings},
    {ZYDIS_MNEMONIC_MOVSQ, copyString, 0},
    {ZYDIS_MNEMONIC_STOSB, fillString, 0},
    {ZYDIS_MNEMONIC_STOSW, fillString, 0},
    {ZYDIS_MNEMONIC_STOSD, fillString, 0},
    {ZYDIS_MNEMONIC_STOSQ, fillString, 0},
    {ZYDIS_MNEMONIC_LODSB, repeatRound<loadRound>, 0},
    {ZYDIS_MNEMONIC_LODSW, repeatRound<loadRound>, 0},
    {ZYDIS_MNEMONIC_LODSD, repeatRound<loadRound>, 0},
    {ZYDIS_MNEMONIC_LODSQ, repeatRound<loadRound>, 0},
    {ZYDIS_MNEMONIC_SCASB, repeatRound<scanRound, true>, 0},
    {ZYDIS_MNEMONIC_SCASW, repeatRound<scanRound, true>, 0},
    {ZYDIS_MNEMONIC_SCASD, repeatRound<scanRound, true>, 0},
    {ZYDIS_MNEMONIC_SCASQ, repeatRound<scanRound, true>, 0},
    {ZYDIS_MNEMONIC_CMPSB, repeatRound<compareRound, true>, 0},
    {ZYDIS_MNEMONIC_CMPSW, repeatRound<compareRound, true>, 0},
    {ZYDIS_MNEMONIC_CMPSD, repeatRound<compareRound, true>, 0, 0, isOnStrings},
    {ZYDIS_MNEMONIC_CMPSQ, repeatRound<compareRound, true>, 0},
};

}  // namespace

std::span<const Semantics> stringSemantics() { return kStringSemantics; }

}  // namespace spillway::stepper
