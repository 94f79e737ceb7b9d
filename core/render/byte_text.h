#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace spillway::render {

/// The ways to copy bytes. Each can be pasted back.
enum class ByteForm : uint8_t { Hex, CArray, String };
constexpr std::array<std::string_view, 3> kByteFormNames = {"hex", "a C array", "a string"};

/// `48 89 f8`, `unsigned char code[] = {0x48, 0x89, 0xf8};` or `"\x48\x89\xf8"`.
std::string textOf(std::span<const uint8_t> bytes, ByteForm form);

/// A string literal, as C and GNU's assembler read one, for a text of printable ASCII, tabs and line ends.
std::string quotedForC(std::span<const uint8_t> text);

}  // namespace spillway::render
