#include "shell/fuzz/excuses.h"

namespace spillway::fuzz {
namespace {

bool isSum(Op op) { return op == Op::Add || op == Op::Sub; }
bool keepsLowBits(Op op) { return op == Op::And || op == Op::Urem; }

/// As (x + 1) - 2 is x - 1, and the negation of a negation is what it started from.
bool canCombine(Op a, Op b) {
  return (a == b && isArithmetic(a)) || (isSum(a) && isSum(b)) || (isConversion(a) && isConversion(b)) ||
         (keepsLowBits(a) && keepsLowBits(b));
}

}  // namespace

bool isExcused(const Omission& omission, int opt) {
  const auto [reader, maker, wasComputed, wasNested, isVector, isNarrowInteger, hasOnlyConstants, isAhead,
              asksForRegister] = omission;
  // A load that is merged into its user is found through the variable that it assigns.
  if (wasNested && isLoad(maker) && !wasComputed) return true;
  const bool handsItOn = reader == Op::Print || reader == Op::Call || reader == Op::Ret || reader == Op::Throw;
  if (handsItOn) return false;
  // A comparison leaves its answer in the flags.
  if (!wasComputed || givesTruth(maker)) return true;
  // AVX-512 computes and selects in one instruction.
  if (isVector && reader == Op::Select && isArithmetic(maker)) return true;
  // An `offset` that is part of an address may keep just the widening of its distance.
  if (maker == Op::Offset && (reader == Op::Read || reader == Op::Write || reader == Op::Offset)) return true;
  // One instruction narrows two vectors and joins them.
  if (reader == Op::Concat && isConversion(maker)) return true;
  if (opt == 0) return false;
  // The length of a slot is known before the slot is made.
  if (reader == Op::Len && maker == Op::Slot && isAhead) return true;
  // Only the widening of the distance may have been hoisted, to where the pointer is not known yet.
  if (reader == Op::Offset && isAhead) return true;
  // The move into that register stays on the line when its computation is merged with another or hoisted.
  if (asksForRegister && (isArithmetic(reader) || isLoad(reader))) return true;
  // A load that is merged into the line is read from memory, but only in its turn.
  if (isAhead && isLoad(maker)) return true;
  // A division by a constant starts by widening its dividend, and that is merged with an earlier division's.
  if (opt == 2 && isDivision(reader) && hasOnlyConstants) return true;
  // So is the widening of a distance or a length.
  if (isNarrowInteger && (reader == Op::Offset || reader == Op::CopyBytes || reader == Op::Fill || reader == Op::Slot))
    return true;
  const bool isInAddress = (isLoad(reader) || isStore(reader)) && isSum(maker);
  return isInAddress || (hasOnlyConstants && (reader == Op::Select || canCombine(reader, maker)));
}

}  // namespace spillway::fuzz
