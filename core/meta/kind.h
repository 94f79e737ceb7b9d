#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace spillway {

/// The shapes in which AMD64 holds a value, as Graal has them.
// clang-format off
enum class Kind : uint8_t {
  Byte, Word, Dword, Qword, Single, Double,
  V32Byte, V32Word,
  V64Byte, V64Word, V64Dword,
  V128Byte, V128Word, V128Dword, V128Qword, V128Single, V128Double,
  V256Byte, V256Word, V256Dword, V256Qword, V256Single, V256Double,
  V512Byte, V512Word, V512Dword, V512Qword, V512Single, V512Double,
  Mask8, Mask16, Mask32, Mask64,
};
// clang-format on

enum class RegisterClass : uint8_t { General, Vector, Mask };

struct KindInfo {
  std::string_view name;
  uint8_t size;
  Kind scalar;
  RegisterClass registerClass;
  char typeCharacter;
};

constexpr size_t kKindCount = 33;

constexpr std::array<KindInfo, kKindCount> kKinds = {{
    {"BYTE", 1, Kind::Byte, RegisterClass::General, 'b'},
    {"WORD", 2, Kind::Word, RegisterClass::General, 'w'},
    {"DWORD", 4, Kind::Dword, RegisterClass::General, 'd'},
    {"QWORD", 8, Kind::Qword, RegisterClass::General, 'q'},
    {"SINGLE", 4, Kind::Single, RegisterClass::Vector, 'S'},
    {"DOUBLE", 8, Kind::Double, RegisterClass::Vector, 'D'},
    {"V32_BYTE", 4, Kind::Byte, RegisterClass::Vector, 'v'},
    {"V32_WORD", 4, Kind::Word, RegisterClass::Vector, 'v'},
    {"V64_BYTE", 8, Kind::Byte, RegisterClass::Vector, 'v'},
    {"V64_WORD", 8, Kind::Word, RegisterClass::Vector, 'v'},
    {"V64_DWORD", 8, Kind::Dword, RegisterClass::Vector, 'v'},
    {"V128_BYTE", 16, Kind::Byte, RegisterClass::Vector, 'x'},
    {"V128_WORD", 16, Kind::Word, RegisterClass::Vector, 'x'},
    {"V128_DWORD", 16, Kind::Dword, RegisterClass::Vector, 'x'},
    {"V128_QWORD", 16, Kind::Qword, RegisterClass::Vector, 'x'},
    {"V128_SINGLE", 16, Kind::Single, RegisterClass::Vector, 'x'},
    {"V128_DOUBLE", 16, Kind::Double, RegisterClass::Vector, 'x'},
    {"V256_BYTE", 32, Kind::Byte, RegisterClass::Vector, 'y'},
    {"V256_WORD", 32, Kind::Word, RegisterClass::Vector, 'y'},
    {"V256_DWORD", 32, Kind::Dword, RegisterClass::Vector, 'y'},
    {"V256_QWORD", 32, Kind::Qword, RegisterClass::Vector, 'y'},
    {"V256_SINGLE", 32, Kind::Single, RegisterClass::Vector, 'y'},
    {"V256_DOUBLE", 32, Kind::Double, RegisterClass::Vector, 'y'},
    {"V512_BYTE", 64, Kind::Byte, RegisterClass::Vector, 'z'},
    {"V512_WORD", 64, Kind::Word, RegisterClass::Vector, 'z'},
    {"V512_DWORD", 64, Kind::Dword, RegisterClass::Vector, 'z'},
    {"V512_QWORD", 64, Kind::Qword, RegisterClass::Vector, 'z'},
    {"V512_SINGLE", 64, Kind::Single, RegisterClass::Vector, 'z'},
    {"V512_DOUBLE", 64, Kind::Double, RegisterClass::Vector, 'z'},
    {"MASK8", 1, Kind::Mask8, RegisterClass::Mask, 'k'},
    {"MASK16", 2, Kind::Mask16, RegisterClass::Mask, 'k'},
    {"MASK32", 4, Kind::Mask32, RegisterClass::Mask, 'k'},
    {"MASK64", 8, Kind::Mask64, RegisterClass::Mask, 'k'},
}};

constexpr const KindInfo& infoOf(Kind kind) { return kKinds[static_cast<size_t>(kind)]; }
constexpr std::string_view nameOf(Kind kind) { return infoOf(kind).name; }
constexpr uint8_t sizeOf(Kind kind) { return infoOf(kind).size; }
constexpr RegisterClass classOf(Kind kind) { return infoOf(kind).registerClass; }
constexpr unsigned vectorLength(Kind kind) { return sizeOf(kind) / sizeOf(infoOf(kind).scalar); }

constexpr std::optional<Kind> kindNamed(std::string_view name) {
  for (size_t i = 0; i < kKindCount; ++i) {
    if (kKinds[i].name == name) return static_cast<Kind>(i);
  }
  return std::nullopt;
}

}  // namespace spillway
