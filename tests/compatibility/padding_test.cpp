// Release 0.1 listed a long nop with two operands, and both its snapshots and its users' claims have that text.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/decode/listing.h"
#include "core/decode/listing_pattern.h"
#include "shell/test/snapshot.h"
#include "tests/decode/hex.h"

namespace spillway {
namespace {

constexpr std::pair<const char*, const char*> kPaddingOfFirstRelease[] = {
    {"90", "nop"},
    {"66 90", "nop"},
    {"0f 1f 00", "nop [rax], eax"},
    {"0f 1f 40 00", "nop [rax], eax"},
    {"0f 1f 44 00 00", "nop [rax+rax], eax"},
    {"66 0f 1f 44 00 00", "nop [rax+rax], ax"},
    {"0f 1f 80 00 00 00 00", "nop [rax], eax"},
    {"0f 1f 84 00 00 00 00 00", "nop [rax+rax], eax"},
    {"66 0f 1f 84 00 00 00 00 00", "nop [rax+rax], ax"}};

std::string presentTextOf(const char* hex) {
  return decode::instructionAt(fromHex(hex), 0, decode::Syntax::Intel)->text;
}

TEST(StoredPadding, StillMatchesInSnapshots) {
  const auto lineOf = [](const char* hex, const std::string& text) { return fmt::format("  {:32} {}\n", hex, text); };
  for (const auto& [hex, stored] : kPaddingOfFirstRelease) {
    EXPECT_EQ(shell::differenceBetween(lineOf(hex, stored), lineOf(hex, presentTextOf(hex))), "");
    EXPECT_NE(shell::differenceBetween(lineOf("0f 1f 01", stored), lineOf(hex, presentTextOf(hex))), "");
  }
}

TEST(StoredSnapshot, MayHaveNoBreakSpaces) {
  EXPECT_EQ(shell::differenceBetween("\u00a0 c3\u00a0 ret\u00a0\r\n", "  c3  ret\n"), "");
}

TEST(StoredPadding, StillMatchesInClaims) {
  const auto never = [](std::string_view) { return false; };
  const uint32_t offsets[] = {0};
  for (const auto& [hex, stored] : kPaddingOfFirstRelease) {
    const std::string listing = presentTextOf(hex) + "\n";
    const std::vector<uint8_t> bytes = fromHex(hex);
    const auto isFound = [&](const std::string& text) {
      return !decode::findPattern(*decode::readPattern(text, never), {listing, bytes, offsets, never}).empty();
    };
    EXPECT_TRUE(isFound(stored + std::string("\n"))) << stored;
    EXPECT_FALSE(isFound("ptr")) << stored;
  }
}

}  // namespace
}  // namespace spillway
