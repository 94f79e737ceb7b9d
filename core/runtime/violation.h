#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/meta/registers.h"

namespace spillway {

enum class Rule : uint8_t { CalleeSaved, StackPointer, ReturnAddress, Alignment, CallerSaved, RedZone };

constexpr std::string_view nameOf(Rule rule) {
  constexpr std::array<std::string_view, 6> kNames = {"callee_saved", "stack_pointer", "return_address",
                                                      "alignment",    "caller_saved",  "red_zone"};
  return kNames[static_cast<size_t>(rule)];
}

/// A breach of the calling convention. Instructions and functions go by an address within them, and 0 is none.
///
/// | Rule          | `function`  | `cause`                             | `sequel`                                 |
/// | CalleeSaved   | returns     | overwrote the caller's value        | wrote the register last                  |
/// | StackPointer  | returns     | moved rsp last                      | wrote what is taken for a return address |
/// | ReturnAddress | returns     | overwrote the address               |                                          |
/// | Alignment     | is called   | moved rsp last                      |                                          |
/// | CallerSaved   | was called  | the call                            | the function that is given it or gives it|
/// | RedZone       | reads       | wrote the byte                      | left it unprotected                      |
struct Violation {
  /// What a call's leftover has decided.
  enum class Decision : uint8_t { Branch, Address, Output, Result, Argument, SystemCall };

  Rule rule = Rule::CalleeSaved;
  uint64_t step = 0;     // how many the run had taken before the one that showed it
  uint64_t address = 0;  // of the instruction that breaks the rule
  uint64_t function = 0;
  uint64_t cause = 0;
  uint64_t sequel = 0;
  int64_t distance = 0;  // of rsp: above where it was at entry, or above a multiple of 16
  Reg reg = Reg::None;   // among leftovers, none stands for the flags
  Decision decision = Decision::Branch;
  bool isAtCall = false;  // it was at a `call` that the byte lay below rsp, or that rsp was misaligned

  bool operator==(const Violation&) const = default;
};

}  // namespace spillway
