#pragma once

#include "core/driver/pipeline.h"
#include "core/driver/report.h"

namespace spillway {

/// Accounts for every byte of a function's frame.
FrameReport reportOnFrame(const CompiledFunction& compiled, const Options& options);

/// The entry that holds an offset from rsp.
std::optional<uint32_t> findSlot(std::span<const SlotReport> slots, int64_t offset);

/// "return address".
std::string wordsFor(SlotRole role);

/// A register's name, or a slot's address as the code writes it.
std::string describeLocation(lir::Location location, Kind kind, const emit::FrameLayout& frame);

}  // namespace spillway
