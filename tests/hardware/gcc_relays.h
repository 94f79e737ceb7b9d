#pragma once

#include <cstdlib>
#include <map>
#include <memory>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/amd64/assembler.h"
#include "core/compile/compilation.h"
#include "tests/shell/scratch.h"

/// Puts gcc's code in the place of our functions `relay0`, `relay1` and so on.
namespace spillway::hardware {

/// Each of gcc's functions starts at a multiple of this, so none has to be looked up.
constexpr uint32_t kRoomForRelay = 4096;

/// Each of our types under its own name.
inline std::string typesInC() {
  const std::map<Type, std::string_view> scalars = {{Type::I8, "unsigned char"}, {Type::I16, "unsigned short"},
                                                    {Type::I32, "unsigned"},     {Type::I64, "unsigned long"},
                                                    {Type::F32, "float"},        {Type::F64, "double"}};
  std::string text;
  for (const Type type : kTypesThat<isNumeric>) {
    const Type lane = isMask(type) ? integerOfSameSize(type) : laneTypeOf(type);
    text += fmt::format("typedef {} {}{};\n", scalars.at(lane), nameOf(type),
                        isVector(type) ? fmt::format(" __attribute__((vector_size({})))", sizeOf(type)) : "");
  }
  return text;
}

/// The bytes of the functions, in the order of the text. Of the moves that insist on alignment, the stepper knows
/// `movaps`, which does just what the others do.
inline std::string compiledByGcc(const std::string& text, Cpu level) {
  const testing_support::Scratch scratch;
  scratch.write("relays.c", text);
  const std::string command = fmt::format(
      "cd '{}' && gcc -O1 -march=x86-64-v{} -minline-all-stringops -fno-toplevel-reorder -fno-stack-protector "
      "-fcf-protection=none -Wno-psabi -S relays.c && sed -E 's/mov(dqa(32|64)?|apd)/movaps/' relays.s | as -o "
      "relays.o && "
      "objcopy -O binary -j .text relays.o relays.bin",
      scratch.path(), 2 + static_cast<int>(level));
  EXPECT_EQ(std::system(command.c_str()), 0) << command;
  return scratch.read("relays.bin");
}

/// The image with gcc's code after ours, and a jump to that in place of each relay.
inline std::shared_ptr<const guest::Image> withGccsRelays(const Compilation& compilation, const std::string& code,
                                                          size_t count) {
  constexpr uint8_t kJumpOpcode = 0xe9;
  guest::Image image = *compilation.image();
  const auto first = static_cast<int64_t>(image.bytes.size());
  image.bytes.insert(image.bytes.end(), code.begin(), code.end());
  for (size_t number = 0; number < count; ++number) {
    const uint32_t entry =
        compilation.recordOf(*compilation.program().functionNamed(fmt::format("relay{}", number))).entry;
    image.bytes[entry] = kJumpOpcode;
    amd64::patch32(image.bytes, entry + 1, first + static_cast<int64_t>(number * kRoomForRelay) - (entry + 5));
  }
  return std::make_shared<const guest::Image>(std::move(image));
}

}  // namespace spillway::hardware
