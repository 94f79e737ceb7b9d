#pragma once

#include <string>

#include "core/compile/compilation.h"
#include "core/runtime/violation.h"

namespace spillway {

inline Line lineOf(const Compilation& compilation, const Violation& violation) {
  return compilation.lineAt(violation.address);
}

/// What has happened, which instruction has caused it, and what to do about it.
std::string messageFor(const Compilation& compilation, const Violation& violation);

/// "callee_saved on line 7: ", and the message.
std::string describe(const Compilation& compilation, const Violation& violation);

/// Whether all that is wrong is a result which the function has only for want of stated types.
bool isOfAssumedResult(const Compilation& compilation, const Violation& violation);

/// "'push %rbx' on line 3", with the instruction as its source has it. Of compiled code, just "line 3".
std::string describeInstruction(const Compilation& compilation, uint64_t address);

}  // namespace spillway
