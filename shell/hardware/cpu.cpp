#include <algorithm>
#include <array>
#include <chrono>
#include <thread>
#include <vector>

#include <cpuid.h>
#include <fmt/format.h>

#include "shell/hardware/hardware.h"

namespace spillway::hardware {
namespace {

enum Word : uint8_t { Eax, Ebx, Ecx, Edx };
using Words = std::array<uint32_t, 4>;

struct Feature {
  Cpu level;
  std::string_view name;
  uint32_t leaf;
  Word word;
  unsigned bit;
};

constexpr uint32_t kExtended = 0x8000'0000;

/// The levels as the System V psABI for x86-64 defines them.
constexpr Feature kFeatures[] = {
    {Cpu::V2, "SSE3", 1, Ecx, 0},
    {Cpu::V2, "SSSE3", 1, Ecx, 9},
    {Cpu::V2, "CMPXCHG16B", 1, Ecx, 13},
    {Cpu::V2, "SSE4.1", 1, Ecx, 19},
    {Cpu::V2, "SSE4.2", 1, Ecx, 20},
    {Cpu::V2, "POPCNT", 1, Ecx, 23},
    {Cpu::V2, "LAHF", kExtended + 1, Ecx, 0},
    {Cpu::V3, "FMA", 1, Ecx, 12},
    {Cpu::V3, "MOVBE", 1, Ecx, 22},
    {Cpu::V3, "OSXSAVE", 1, Ecx, 27},
    {Cpu::V3, "AVX", 1, Ecx, 28},
    {Cpu::V3, "F16C", 1, Ecx, 29},
    {Cpu::V3, "BMI1", 7, Ebx, 3},
    {Cpu::V3, "AVX2", 7, Ebx, 5},
    {Cpu::V3, "BMI2", 7, Ebx, 8},
    {Cpu::V3, "LZCNT", kExtended + 1, Ecx, 5},
    {Cpu::V4, "AVX512F", 7, Ebx, 16},
    {Cpu::V4, "AVX512DQ", 7, Ebx, 17},
    {Cpu::V4, "AVX512CD", 7, Ebx, 28},
    {Cpu::V4, "AVX512BW", 7, Ebx, 30},
    {Cpu::V4, "AVX512VL", 7, Ebx, 31},
};

/// All zero for a leaf that the CPU does not have.
Words cpuid(uint32_t leaf) {
  Words words{};
  __get_cpuid_count(leaf, 0, &words[Eax], &words[Ebx], &words[Ecx], &words[Edx]);
  return words;
}

bool has(const Feature& feature) { return (cpuid(feature.leaf)[feature.word] >> feature.bit & 1) != 0; }

// The CPU may have registers that the operating system does not save when it switches threads. XCR0 says which it does.
bool systemSavesRegistersOf(Cpu level) {
  constexpr uint32_t kXmmAndYmm = 0b110;
  constexpr uint32_t kMasksAndZmm = 0b1110'0000;
  if (level == Cpu::V2) return true;
  uint32_t saved = 0;
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  const uint32_t needed = kXmmAndYmm | (level == Cpu::V4 ? kMasksAndZmm : 0);
  return (saved & needed) == needed;
}

std::optional<std::string> detect(Cpu level) {
  const int number = 2 + static_cast<int>(level);
  std::vector<std::string_view> missing;
  for (const Feature& feature : kFeatures) {
    if (feature.level <= level && !has(feature)) missing.push_back(feature.name);
  }
  if (!missing.empty()) return fmt::format("cpu=v{} needs {}, which this CPU lacks", number, fmt::join(missing, ", "));
  if (!systemSavesRegistersOf(level))
    return fmt::format("this system has not enabled the registers of cpu=v{}", number);
  return std::nullopt;
}

/// Both clocks at one moment.
struct Moment {
  std::chrono::steady_clock::time_point time;
  uint64_t ticks;

  // Of several tries, the quickest has surely not been interrupted.
  static Moment now() {
    constexpr int kTries = 8;
    Moment best{};
    uint64_t shortest = UINT64_MAX;
    for (int i = 0; i < kTries; ++i) {
      const uint64_t before = __builtin_ia32_rdtsc();
      const auto time = std::chrono::steady_clock::now();
      const uint64_t length = __builtin_ia32_rdtsc() - before;
      if (length < shortest) best = {time, before + length / 2};
      shortest = std::min(shortest, length);
    }
    return best;
  }
};

double measureTicksPerSecond() {
  const Moment start = Moment::now();
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  const Moment end = Moment::now();
  return static_cast<double>(end.ticks - start.ticks) / std::chrono::duration<double>(end.time - start.time).count();
}

}  // namespace

double ticksPerSecond() {
  static const double kRate = measureTicksPerSecond();
  return kRate;
}

std::string cpuName() {
  const std::array<Words, 4> brand = {cpuid(kExtended + 2), cpuid(kExtended + 3), cpuid(kExtended + 4), Words{}};
  const std::string padded = reinterpret_cast<const char*>(brand.data());
  const size_t first = padded.find_first_not_of(' ');
  if (first == std::string::npos) return "an x86-64 CPU";
  return padded.substr(first, padded.find_last_not_of(' ') + 1 - first);
}

std::optional<std::string> whyUnavailable(Cpu level) {
  // In a virtual machine, one CPUID takes longer than a whole run.
  static const std::array kReasons = {detect(Cpu::V2), detect(Cpu::V3), detect(Cpu::V4)};
  return kReasons[static_cast<size_t>(level)];
}

}  // namespace spillway::hardware
