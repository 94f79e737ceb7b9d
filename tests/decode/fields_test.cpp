#include "core/decode/fields.h"

#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/decode/listing.h"
#include "tests/decode/hex.h"

namespace spillway::decode {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Field fieldOf(const std::string& hex, FieldKind kind) {
  for (const Field& field : fieldsOf(fromHex(hex))) {
    if (field.kind == kind) return field;
  }
  ADD_FAILURE() << hex << " has no " << nameOf(kind);
  return {};
}

std::string meaningOf(const std::string& hex, FieldKind kind) { return fieldOf(hex, kind).meaning; }

std::vector<std::string> groupsOf(const std::string& hex, FieldKind kind) {
  std::vector<std::string> lines;
  for (const BitGroup& group : fieldOf(hex, kind).groups) {
    lines.push_back(fmt::format("{} {} {}", group.name, group.bits, group.meaning));
  }
  return lines;
}

TEST(Fields, ExplainAStoreToTheFrame) {
  const std::string store = "4c 89 4c 24 10";  // mov [rsp+0x10], r9
  EXPECT_EQ(meaningOf(store, FieldKind::Rex), "W: 64-bit operand; R: reaches r9");
  EXPECT_THAT(groupsOf(store, FieldKind::Rex), ElementsAre("REX 0100 marks a REX prefix", "W 1 64-bit operand",
                                                           "R 1 reg + 8: r9", "X 0 unused", "B 0 base + 0: rsp"));
  EXPECT_EQ(meaningOf(store, FieldKind::Opcode), "mov m64, r64");
  EXPECT_THAT(groupsOf(store, FieldKind::Opcode),
              ElementsAre("opcode 100010 mov", "d 0 operands are rm, reg", "w 1 wider than 8 bits"));
  EXPECT_THAT(groupsOf(store, FieldKind::ModRm),
              ElementsAre("mod 01 memory + 8-bit offset", "reg 001 r9 (8 + 1)", "rm 100 a SIB byte follows"));
  EXPECT_THAT(meaningOf(store, FieldKind::Displacement), HasSubstr("0x10 (16)"));
}

TEST(Fields, NameTheSpecialCases) {
  EXPECT_THAT(meaningOf("49 8b 04 24", FieldKind::Sib), HasSubstr("r12 as a base needs a SIB byte"));
  EXPECT_THAT(meaningOf("49 8b 44 0d 00", FieldKind::Displacement), HasSubstr("r13 as a base always needs"));
  EXPECT_THAT(meaningOf("8b 45 00", FieldKind::Displacement), HasSubstr("101, means rip"));
  EXPECT_THAT(meaningOf("8b 05 18 00 00 00", FieldKind::ModRm), HasSubstr("means rip, not rbp"));
  EXPECT_THAT(meaningOf("8d 04 bd 00 00 00 00", FieldKind::Displacement), HasSubstr("no base"));
  EXPECT_EQ(meaningOf("40 0f b6 c6", FieldKind::Rex), "without a REX prefix, sil would be read as dh");
  EXPECT_THAT(groupsOf("40 0f b6 c7", FieldKind::ModRm), Contains("rm 111 dil"));
}

TEST(Fields, SplitOpcodesThatHoldMore) {
  EXPECT_THAT(groupsOf("41 54", FieldKind::Opcode), ElementsAre("opcode 01010 push", "reg 100 r12 (8 + 4)"));
  EXPECT_THAT(
      groupsOf("0f 4f c1", FieldKind::Opcode),
      ElementsAre("escape 00001111 to the second table", "opcode 0100 move if", "condition 1111 greater (signed >)"));
  EXPECT_THAT(groupsOf("48 83 ec 18", FieldKind::ModRm), Contains("reg 101 opcode /5: sub"));
}

TEST(Fields, TellAPrefixFromAPartOfTheOpcode) {
  EXPECT_THAT(meaningOf("66 01 c8", FieldKind::Prefix), HasSubstr("16 bits"));
  EXPECT_THAT(meaningOf("66 0f 2e c1", FieldKind::Prefix), HasSubstr("picks ucomisd"));
  EXPECT_THAT(meaningOf("f3 aa", FieldKind::Prefix), HasSubstr("rcx times"));
}

TEST(Fields, ReadImmediatesAsTheInstructionDoes) {
  EXPECT_EQ(meaningOf("48 83 c0 f0", FieldKind::Immediate), "-0x10 (-16), sign-extended from 8 bits to 64");
  EXPECT_EQ(meaningOf("b8 ff ff ff ff", FieldKind::Immediate),
            "0xffffffff (4294967295, or -1 if signed), lowest byte first");
  EXPECT_THAT(meaningOf("eb fe", FieldKind::Immediate), HasSubstr("-2: the distance"));
  EXPECT_EQ(meaningOf("66 0f 3a 0b c1 09", FieldKind::Immediate), "round down");
}

TEST(Fields, UndoTheInversionsOfVexAndEvex) {
  EXPECT_THAT(groupsOf("c5 73 58 c2", FieldKind::Vex),
              ElementsAre("VEX 11000101 two-byte VEX", "~R 0 reg + 8: xmm8", "~vvvv 1110 inverted 1: xmm1",
                          "L 0 scalar", "pp 11 as with the prefix f2"));
  EXPECT_THAT(groupsOf("c5 f8 57 c0", FieldKind::Vex), Contains("L 0 128-bit vectors"));
  const std::string widen = "62 f2 7d 48 30 40 02";  // vpmovzxbw zmm0, [rax+0x40]
  EXPECT_THAT(groupsOf(widen, FieldKind::Evex), Contains("L'L 10 512-bit vectors"));
  EXPECT_THAT(meaningOf(widen, FieldKind::Displacement), HasSubstr("units of 32 bytes: 0x40 (64)"));
}

TEST(Fields, ExplainMasksHighRegistersAndTheImmediatesOfVectors) {
  const std::string add = "62 a1 6d c3 fe cb";  // vpaddd zmm17 {k3} {z}, zmm18, zmm19
  EXPECT_THAT(groupsOf(add, FieldKind::Evex),
              testing::IsSupersetOf({"~X 0 rm + 16: zmm19", "~R' 0 reg + 16: zmm17", "~V' 0 vvvv + 16: zmm18",
                                     "z 1 the other lanes become 0", "aaa 011 masked by k3"}));
  EXPECT_EQ(meaningOf(add, FieldKind::Opcode), "vpaddd zmm, zmm, zmm");
  EXPECT_THAT(meaningOf("62 f2 7d 48 30 80 10 00 00 00", FieldKind::Displacement), HasSubstr("scales only"));
  EXPECT_THAT(meaningOf("66 0f 70 c1 1b", FieldKind::Immediate), HasSubstr("3, 2, 1, 0"));
  EXPECT_THAT(meaningOf("0f c2 c1 02", FieldKind::Immediate), HasSubstr("less or equal"));
  EXPECT_THAT(meaningOf("c4 e3 71 4c c2 30", FieldKind::Immediate), HasSubstr("xmm3"));
}

std::string bitsOf(std::span<const uint8_t> bytes) { return fmt::format("{:08b}", fmt::join(bytes, "")); }

void expectTiling(std::span<const uint8_t> bytes, size_t length) {
  size_t end = 0;
  for (const Field& field : fieldsOf(bytes)) {
    EXPECT_EQ(field.offset, end);
    EXPECT_NE(field.meaning, "");
    end += field.size;
    std::string bits;
    for (const BitGroup& group : field.groups) bits += group.bits;
    EXPECT_TRUE(bits.empty() || bits == bitsOf(bytes.subspan(field.offset, field.size))) << nameOf(field.kind);
  }
  EXPECT_EQ(end, length);
}

TEST(Fields, TileAnyInstruction) {
  constexpr std::array<uint8_t, 8> kLeads = {0x0f, 0xc4, 0xc5, 0x62, 0x48, 0x66, 0xf3, 0x8f};
  std::mt19937 random(1);
  for (size_t round = 0; round < 20'000 && !HasFailure(); ++round) {
    std::array<uint8_t, 15> bytes{};
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
    if (round % 16 < kLeads.size()) bytes[0] = kLeads[round % 16];
    SCOPED_TRACE(fmt::format("{:02x}", fmt::join(bytes, " ")));
    const auto instruction = instructionAt(bytes, 0, round % 3 == 0 ? Syntax::Att : Syntax::Intel);
    expectTiling(bytes, instruction ? instruction->length : 0);
  }
}

}  // namespace
}  // namespace spillway::decode
