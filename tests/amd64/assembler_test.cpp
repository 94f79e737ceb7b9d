#include "core/amd64/assembler.h"

#include <cstring>
#include <random>

#include <gtest/gtest.h>

#include "core/decode/listing.h"

namespace spillway::amd64 {
namespace {

using M = Mnemonic;

void pad(Assembler& assembler, uint32_t bytes) {
  for (uint32_t i = 0; i < bytes; ++i) assembler.emit({M::Ret});
}

void jump(Assembler& assembler, Label target, bool isConditional) {
  if (isConditional) {
    assembler.jumpIf(Condition::L, target);
  } else {
    assembler.jump(target);
  }
}

decode::Instruction decoded(const MachineCode& function, uint32_t number) {
  return decode::instructionAt(function.code, function.instructionOffsets[number], decode::Syntax::Intel).value();
}

unsigned jumpLength(bool isShort, bool isConditional) { return isShort ? 2 : isConditional ? 6 : 5; }

TEST(EncodingPitfalls, AForwardJumpNearTheEdgeOfItsReachLands) {
  for (const bool isConditional : {false, true}) {
    for (uint32_t gap = 124; gap <= 130; ++gap) {
      Assembler assembler;
      const Label target = assembler.newLabel();
      jump(assembler, target, isConditional);
      pad(assembler, gap);
      assembler.bind(target);
      const MachineCode function = assembler.finish();
      EXPECT_EQ(decoded(function, 0).target, function.code.size());
      EXPECT_EQ(decoded(function, 0).length, jumpLength(gap <= 127, isConditional)) << gap;
    }
  }
}

TEST(Assembler, AlignsWithNopsThatAreListedAndThatJumpsAllowFor) {
  for (uint32_t gap = 96; gap <= 160; ++gap) {
    Assembler assembler;
    const Label target = assembler.newLabel();
    assembler.jump(target);
    pad(assembler, gap);
    assembler.align(32);
    assembler.bind(target);
    pad(assembler, 1);
    const MachineCode function = assembler.finish();
    EXPECT_EQ(decoded(function, 0).target, function.code.size() - 1);
    EXPECT_EQ(function.code.size() % 32, 1);

    std::vector<bool> isPadding(gap + 3);
    isPadding[gap + 1] = true;
    function.spreadOverPadding(isPadding);
    ASSERT_EQ(isPadding.size(), function.instructionOffsets.size());
    uint32_t end = 0;
    for (uint32_t i = 0; i < isPadding.size(); ++i) {
      EXPECT_EQ(function.instructionOffsets[i], end);
      EXPECT_EQ(decoded(function, i).text.starts_with("nop"), isPadding[i]);
      end += decoded(function, i).length;
    }
  }
}

TEST(EncodingPitfalls, ABackwardJumpNearTheEdgeOfItsReachLands) {
  for (const bool isConditional : {false, true}) {
    for (uint32_t gap = 124; gap <= 130; ++gap) {
      Assembler assembler;
      const Label target = assembler.newLabel();
      assembler.bind(target);
      pad(assembler, gap);
      jump(assembler, target, isConditional);
      const MachineCode function = assembler.finish();
      EXPECT_EQ(decoded(function, gap).target, 0);
      EXPECT_EQ(decoded(function, gap).length, jumpLength(gap <= 126, isConditional)) << gap;
    }
  }
}

// Each jump passes over the next, and only just reaches while that one is short. The last does not reach.
TEST(Assembler, AChainOfJumpsThatGrowInTurnLands) {
  constexpr uint32_t kJumps = 100;
  Assembler assembler;
  std::vector<uint32_t> jumps;
  std::optional<Label> pending;
  for (uint32_t i = 0; i < kJumps; ++i) {
    const Label target = assembler.newLabel();
    jumps.push_back(assembler.instructionCount());
    assembler.jump(target);
    if (pending) assembler.bind(*pending);
    pending = target;
    pad(assembler, i + 1 < kJumps ? 125 : 128);
  }
  assembler.bind(*pending);
  const MachineCode function = assembler.finish();
  for (uint32_t i = 0; i + 1 < kJumps; ++i) {
    EXPECT_EQ(decoded(function, jumps[i]).target, function.instructionOffsets[jumps[i + 1] + 1]) << i;
  }
}

TEST(Assembler, RandomJumpsLandAndAreLongOnlyWhereTheyMustBe) {
  constexpr uint32_t kCount = 2000;
  std::mt19937 random(1);
  Assembler assembler;
  std::vector<Label> labels(kCount);
  for (Label& label : labels) label = assembler.newLabel();
  std::map<uint32_t, uint32_t> targets;
  for (uint32_t i = 0; i < kCount; ++i) {
    assembler.bind(labels[i]);
    if (random() % 3 == 0) {
      targets[i] = static_cast<uint32_t>(i + kCount - 90 + random() % 180) % kCount;
      jump(assembler, labels[targets[i]], random() % 2 == 0);
    } else {
      pad(assembler, 1);
    }
  }
  const MachineCode function = assembler.finish();
  for (const auto& [from, to] : targets) {
    const decode::Instruction instruction = decoded(function, from);
    ASSERT_EQ(instruction.target, function.instructionOffsets[to]);
    const int64_t span = *instruction.target - function.instructionOffsets[from];
    const bool shortWouldReach = span > 0 ? span - instruction.length <= 127 : span - 2 >= -128;
    EXPECT_EQ(instruction.length == 2, shortWouldReach) << from;
  }
}

TEST(Assembler, AReferenceFindsItsConstantPastGrownJumpsAndAnImmediate) {
  const std::vector<uint8_t> small = {1, 2, 3, 4};
  const std::vector<uint8_t> large(16, 7);
  Assembler assembler;
  const Label end = assembler.newLabel();
  assembler.jump(end);
  assembler.emit({M::Cmp, {mem(assembler.constant(small, 4), 4), imm(1000)}});
  assembler.emit({M::Andps, {reg(Reg::Xmm0), mem(assembler.constant(large, 16), 16)}});
  assembler.emit({M::Movss, {reg(Reg::Xmm1), mem(assembler.constant(small, 4), 4)}});
  pad(assembler, 200);
  assembler.bind(end);
  const MachineCode function = assembler.finish();
  const auto dataAt = [&](uint32_t number, size_t size) {
    const auto first = function.data.begin() + (decoded(function, number).ripTarget.value() - function.dataOffset);
    return std::vector(first, first + static_cast<ptrdiff_t>(size));
  };
  EXPECT_EQ(dataAt(1, 4), small);
  EXPECT_EQ(dataAt(2, 16), large);
  EXPECT_EQ(decoded(function, 2).ripTarget.value() % 16, 0);
  EXPECT_EQ(decoded(function, 3).ripTarget, decoded(function, 1).ripTarget);
}

TEST(Assembler, AJumpTableHoldsDistancesFromItself) {
  Assembler assembler;
  const Label first = assembler.newLabel();
  const Label last = assembler.newLabel();
  assembler.constant(std::vector<uint8_t>{1}, 1);
  assembler.bind(first);
  assembler.emit({M::Lea, {reg(Reg::Rax), mem(assembler.jumpTable({last, first}), 8)}});
  assembler.jump(last);
  pad(assembler, 300);
  assembler.bind(last);
  pad(assembler, 1);
  const MachineCode function = assembler.finish();
  const int64_t table = decoded(function, 0).ripTarget.value();
  std::array<int32_t, 2> entries{};
  std::memcpy(entries.data(), &function.data[table - function.dataOffset], sizeof entries);
  EXPECT_EQ(table + entries[0], function.instructionOffsets.back());
  EXPECT_EQ(table + entries[1], 0);
}

TEST(Assembler, ACallSiteMovesWithTheJumpsBeforeIt) {
  Assembler assembler;
  const Label end = assembler.newLabel();
  assembler.jump(end);
  assembler.call(FunctionId{7});
  pad(assembler, 200);
  assembler.bind(end);
  MachineCode function = assembler.finish();
  ASSERT_EQ(function.relocations.size(), 1U);
  EXPECT_EQ(function.relocations[0].target, Symbol(FunctionId{7}));
  patch32(function.code, function.relocations[0].offset, -function.relocations[0].origin());
  EXPECT_EQ(decoded(function, 1).text, "call 0x0");
}

}  // namespace
}  // namespace spillway::amd64
