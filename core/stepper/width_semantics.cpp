// What makes integer lanes wider or narrower.

#include <algorithm>
#include <limits>

#include "core/stepper/lanes.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// It extends as the source's type says, or keeps the low bits.
template <class From, class To>
void resizeLanes(Processor& cpu, const Instruction& in) {
  convertEachLane<From, To>(cpu, in, [](From lane) { return lane; });
}

template <class From, class To>
void saturateLanes(Processor& cpu, const Instruction& in) {
  using Limits = std::numeric_limits<To>;
  convertEachLane<From, To>(cpu, in, [](From lane) { return std::clamp<From>(lane, Limits::min(), Limits::max()); });
}

// Each 16 bytes of the result come from the same 16 of the first source, and then of the second.
template <class From, class To>
void packLanes(Processor& cpu, const Instruction& in) {
  constexpr size_t kPerPart = 16 / sizeof(From);
  const Lanes<From> a = readLanes<From>(cpu, in, 1);
  const Lanes<From> b = readLanes<From>(cpu, in, 2);
  writeEachLane<To>(cpu, in, [&](size_t i) {
    const size_t run = i / kPerPart;
    return saturated<To>((run % 2 == 0 ? a : b)[run / 2 * kPerPart + i % kPerPart]);
  });
}

constexpr Semantics kWidthSemantics[] = {
    SPILLWAY_SSE_AND_AVX(PMOVSXBW, resizeLanes<int8_t, int16_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVSXBD, resizeLanes<int8_t, int32_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVSXBQ, resizeLanes<int8_t, int64_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVSXWD, resizeLanes<int16_t, int32_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVSXWQ, resizeLanes<int16_t, int64_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVSXDQ, resizeLanes<int32_t, int64_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVZXBW, resizeLanes<uint8_t, uint16_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVZXBD, resizeLanes<uint8_t, uint32_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVZXBQ, resizeLanes<uint8_t, uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVZXWD, resizeLanes<uint16_t, uint32_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVZXWQ, resizeLanes<uint16_t, uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(PMOVZXDQ, resizeLanes<uint32_t, uint64_t>, 2),
    SPILLWAY_SSE_AND_AVX(PACKSSWB, packLanes<int16_t, int8_t>, 3),
    SPILLWAY_SSE_AND_AVX(PACKSSDW, packLanes<int32_t, int16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PACKUSWB, packLanes<int16_t, uint8_t>, 3),
    SPILLWAY_SSE_AND_AVX(PACKUSDW, packLanes<int32_t, uint16_t>, 3),
    {ZYDIS_MNEMONIC_VPMOVWB, resizeLanes<uint16_t, uint8_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVDW, resizeLanes<uint32_t, uint16_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVQD, resizeLanes<uint64_t, uint32_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVSWB, saturateLanes<int16_t, int8_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVSDW, saturateLanes<int32_t, int16_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVSQD, saturateLanes<int64_t, int32_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVUSWB, saturateLanes<uint16_t, uint8_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVUSDW, saturateLanes<uint32_t, uint16_t>, 2},
    {ZYDIS_MNEMONIC_VPMOVUSQD, saturateLanes<uint64_t, uint32_t>, 2},
};

}  // namespace

std::span<const Semantics> widthSemantics() { return kWidthSemantics; }

}  // namespace spillway::stepper
