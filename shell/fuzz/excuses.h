#pragma once

#include "core/ir/op.h"

namespace spillway::fuzz {

/// A line that does its work, and yet has shown no value for one of its operands.
struct Omission {
  Op reader;
  Op maker;          // of the value
  bool wasComputed;  // an instruction of the maker's line has done that
  bool wasNested;    // the maker was an operand in parentheses, whose value has no name
  bool isVector;
  bool isNarrowInteger;
  bool hasOnlyConstants;  // for the line's other operands
  bool isAhead;           // of its turn
  bool asksForRegister;   // for its result
};

/// Whether the value's computation may have been merged or removed, which is the only excuse.
bool isExcused(const Omission& omission, int opt);

}  // namespace spillway::fuzz
