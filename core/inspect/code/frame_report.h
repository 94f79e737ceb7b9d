#pragma once

#include "core/compile/stages.h"
#include "core/inspect/code/report.h"

namespace spillway {

/// Accounts for every byte of a function's frame.
FrameReport reportOnFrame(const CompiledFunction& compiled, const Options& options);

/// The entry that holds an offset from rsp.
std::optional<uint32_t> findSlot(std::span<const SlotReport> slots, int64_t offset);

/// "return address".
std::string wordsFor(SlotRole role);

/// A register's name, or a slot's address as the code writes it.
std::string describeLocation(lir::Location location, Kind kind, const emit::FrameLayout& frame);

/// Where a parameter arrives and the result leaves, to follow "in": "rdi", "rsp+8", "memory at rcx". There may be no
/// result, and then that is empty.
std::string describeParameter(const CompiledFunction& compiled, size_t index);
std::string describeResult(const CompiledFunction& compiled);

/// An offset in the frame as "rsp+8", even where there is a frame pointer; but from rbp where rsp is realigned.
std::string describeOffset(uint32_t offset, const emit::FrameLayout& frame);

}  // namespace spillway
