#include "core/decode/vocabulary.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/decode/corrections.h"

namespace spillway::decode {
namespace {

template <class Enum, class NameOf>
std::vector<std::string_view> sortedNames(Enum last, NameOf nameOfOne) {
  std::vector<std::string_view> names;
  for (int number = 1; number <= last; ++number) names.push_back(nameOfOne(static_cast<Enum>(number)));
  std::sort(names.begin(), names.end());
  return names;
}

/// Whether a word is among some that are parted by spaces.
bool isListedIn(std::string_view list, std::string_view word) {
  return (" " + std::string(list) + " ").find(" " + std::string(word) + " ") != std::string::npos;
}

}  // namespace

std::span<const std::string_view> allMnemonics() {
  static const std::vector<std::string_view> names = sortedNames(ZYDIS_MNEMONIC_MAX_VALUE, spellingOf);
  return names;
}

std::span<const std::string_view> allRegisters() {
  static const std::vector<std::string_view> names = sortedNames(ZYDIS_REGISTER_MAX_VALUE, ZydisRegisterGetString);
  return names;
}

std::span<const std::string_view> allOperandKeywords() {
  static constexpr std::string_view kWords[] = {"byte",    "word",    "dword", "qword", "xmmword",
                                                "ymmword", "zmmword", "ptr",   "z",     "1to2",
                                                "1to4",    "1to8",    "1to16", "1to32", "offset"};
  return kWords;
}

bool isMnemonicName(std::string_view word) {
  return std::binary_search(allMnemonics().begin(), allMnemonics().end(), word);
}

bool isRegisterName(std::string_view word) {
  return std::binary_search(allRegisters().begin(), allRegisters().end(), word);
}

std::optional<unsigned> bitsOfSizeWord(std::string_view word) {
  constexpr size_t kSizeWords = 7;
  const size_t place =
      std::find(allOperandKeywords().begin(), allOperandKeywords().end(), word) - allOperandKeywords().begin();
  return place < kSizeWords ? std::optional(8U << place) : std::nullopt;
}

std::optional<std::string> conditionalNamed(std::string_view word) {
  // Zydis's name comes first.
  constexpr std::string_view kNames[] = {"o", "no", "b c nae", "nb nc ae", "z e",   "nz ne", "be na", "nbe a",
                                         "s", "ns", "p pe",    "np po",    "l nge", "nl ge", "le ng", "nle g"};
  for (const std::string_view stem : {"j", "set", "cmov"}) {
    if (!word.starts_with(stem)) continue;
    for (const std::string_view names : kNames) {
      if (isListedIn(names, word.substr(stem.size())))
        return std::string(stem).append(names.substr(0, names.find(' ')));
    }
  }
  return std::nullopt;
}

std::optional<std::string> attNamed(std::string_view word) {
  constexpr std::string_view kWhole =
      "cbtw cwtl cltq cwtd cltd cqto movabs movzbw movzbl movzbq movzwl movzwq movsbw movsbl movsbq movswl movswq "
      "movslq";
  constexpr std::string_view kStems =
      "add adc sub sbb inc dec neg cmp mul imul div idiv and or xor not test andn shl shr sar rol ror shlx shrx sarx "
      "rorx bt bsf bsr lzcnt tzcnt popcnt mov movabs lea xchg push pop leave jmp call ret nop cvtsi2ss cvtsi2sd "
      "vcvtsi2ss vcvtsi2sd cvttss2si cvttsd2si vcvttss2si vcvttsd2si";
  if (isListedIn(kWhole, word)) return std::string(word);
  if (word == "sal") return "shl";
  if (word.empty() || isMnemonicName(word) || word.find_last_of("bwlq") != word.size() - 1) return std::nullopt;
  const std::string_view stem = word.substr(0, word.size() - 1);
  if (stem == "sal") return std::string("shl") + word.back();
  if (isListedIn(kStems, stem)) return std::string(word);
  const std::optional<std::string> conditional = stem.starts_with("cmov") ? conditionalNamed(stem) : std::nullopt;
  return conditional ? std::optional(*conditional + word.back()) : std::nullopt;
}

}  // namespace spillway::decode
