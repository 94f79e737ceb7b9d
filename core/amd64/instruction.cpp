#include "core/amd64/instruction.h"

namespace spillway::amd64 {

std::string_view nameOf(Mnemonic mnemonic) {
#define SPILLWAY_NAME(name) #name,
#define SPILLWAY_NAMES(sse, avx) #sse, #avx,
  static constexpr std::array<std::string_view, kMnemonicCount> kNames = {SPILLWAY_GENERAL_MNEMONICS(
      SPILLWAY_NAME) SPILLWAY_SSE_AND_AVX_MNEMONICS(SPILLWAY_NAMES) SPILLWAY_AVX_ONLY_MNEMONICS(SPILLWAY_NAME)};
#undef SPILLWAY_NAMES
#undef SPILLWAY_NAME
  return kNames[static_cast<size_t>(mnemonic)];
}

std::string_view nameOf(Condition condition) {
  static constexpr std::array<std::string_view, 16> kNames = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                                              "s", "ns", "p", "np", "l", "ge", "le", "g"};
  return kNames[static_cast<size_t>(condition)];
}

}  // namespace spillway::amd64
