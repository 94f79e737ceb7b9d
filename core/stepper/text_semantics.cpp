// SSE4.2's comparisons of two strings of up to 16 bytes.

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/bits.h"
#include "core/stepper/processor.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// The fields of the immediate.
struct TextControl {
  enum class Asks : uint8_t { IsInSet, IsInRanges, IsEqual, StartsMatch };

  explicit TextControl(uint64_t bits)
      : width((bits & 1) != 0 ? 16 : 8),
        isSigned((bits & 2) != 0),
        asks(static_cast<Asks>(bits >> 2 & 3)),
        negates((bits & 16) != 0),
        negatesOnlyText((bits & 32) != 0),
        givesMore((bits & 64) != 0) {}

  unsigned capacity() const { return 128 / width; }

  unsigned width;  // of a character
  bool isSigned;
  Asks asks;
  bool negates;
  bool negatesOnlyText;
  bool givesMore;  // the last place and not the first, or lanes and not bits
};

struct Characters {
  std::array<int64_t, 16> at{};
  unsigned length = 0;
};

/// The variants: a string ends at a zero, or the lengths are in rax and rdx.
enum TextEnd : uint8_t { AtZero, AtLength };

Characters charactersOf(const Processor& cpu, const Instruction& in, size_t position) {
  const TextControl control(in.immediate);
  const guest::VectorBits& bits = cpu.readVector(in.operands[position]);
  Characters text;
  for (size_t i = 0; i < control.capacity(); ++i) {
    const uint64_t character = zeroExtend(bits[i * control.width / 64] >> i * control.width % 64, control.width);
    text.at[i] = control.isSigned ? signExtend(character, control.width) : static_cast<int64_t>(character);
  }
  const int64_t given = signExtend(cpu.get(position == 0 ? Reg::Rax : Reg::Rdx), in.width);
  const auto goesOn = [&](int64_t length) {
    return in.variant == AtZero ? text.at[text.length] != 0 : length < given || -length > given;
  };
  while (text.length < control.capacity() && goesOn(text.length)) ++text.length;
  return text;
}

// The end of the register may cut a match short, but the end of the text may not.
bool startsMatch(const Characters& pattern, const Characters& text, unsigned place, unsigned capacity) {
  for (unsigned i = 0; i < std::min(pattern.length, capacity - place); ++i) {
    if (place + i >= text.length || pattern.at[i] != text.at[place + i]) return false;
  }
  return true;
}

bool answerAt(const TextControl& control, const Characters& pattern, const Characters& text, unsigned place) {
  using enum TextControl::Asks;
  if (control.asks == StartsMatch) return startsMatch(pattern, text, place, control.capacity());
  if (place >= text.length) return control.asks == IsEqual && place >= pattern.length;
  const int64_t character = text.at[place];
  if (control.asks == IsEqual) return place < pattern.length && pattern.at[place] == character;
  const unsigned span = control.asks == IsInRanges ? 2 : 1;
  for (unsigned i = 0; i + span <= pattern.length; i += span) {
    if (pattern.at[i] <= character && character <= pattern.at[i + span - 1]) return true;
  }
  return false;
}

/// Sets the flags, and gives a bit for each place in the second string.
uint32_t compareTexts(Processor& cpu, const Instruction& in) {
  const TextControl control(in.immediate);
  const Characters pattern = charactersOf(cpu, in, 0);
  const Characters text = charactersOf(cpu, in, 1);
  uint32_t answers = 0;
  for (unsigned place = 0; place < control.capacity(); ++place)
    answers |= uint32_t{answerAt(control, pattern, text, place)} << place;
  if (control.negates)
    answers ^= static_cast<uint32_t>(lowMask(control.negatesOnlyText ? text.length : control.capacity()));
  cpu.setFlags(flagIf(answers != 0, kCarry) | flagIf((answers & 1) != 0, kOverflow) |
               flagIf(text.length < control.capacity(), kZero) | flagIf(pattern.length < control.capacity(), kSign));
  return answers;
}

void findInText(Processor& cpu, const Instruction& in) {
  const TextControl control(in.immediate);
  const uint32_t answers = compareTexts(cpu, in);
  if (answers == 0) return cpu.set(Reg::Rcx, control.capacity());
  cpu.set(Reg::Rcx, control.givesMore ? 31 - std::countl_zero(answers) : std::countr_zero(answers));
}

void markInText(Processor& cpu, const Instruction& in) {
  const TextControl control(in.immediate);
  const uint32_t answers = compareTexts(cpu, in);
  guest::VectorBits marks = in.isLegacy ? cpu.registers.vector[0] : guest::VectorBits{};
  marks[0] = control.givesMore ? 0 : answers;
  marks[1] = 0;
  for (size_t i = 0; control.givesMore && i < control.capacity(); ++i) {
    if ((answers >> i & 1) != 0) marks[i * control.width / 64] |= lowMask(control.width) << i * control.width % 64;
  }
  cpu.setVector(0, marks);
}

constexpr Semantics kTextSemantics[] = {
    SPILLWAY_SSE_AND_AVX(PCMPISTRI, findInText, 3, AtZero),
    SPILLWAY_SSE_AND_AVX(PCMPISTRM, markInText, 3, AtZero),
    SPILLWAY_SSE_AND_AVX(PCMPESTRI, findInText, 3, AtLength),
    SPILLWAY_SSE_AND_AVX(PCMPESTRM, markInText, 3, AtLength),
};

}  // namespace

std::span<const Semantics> textSemantics() { return kTextSemantics; }

}  // namespace spillway::stepper
