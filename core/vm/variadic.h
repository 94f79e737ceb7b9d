#pragma once

#include <cstdint>
#include <span>

#include "core/meta/metadata.h"
#include "core/runtime/memory.h"

// What compiled `va_start` and `va_arg` do, for the interpreter that has taken over. Each fails where the memory does.
namespace spillway::vm {

/// The function's frame, whose offsets count from `frameRsp`, must still be as its code left it.
bool startArgumentList(const CodeRecord& code, uint64_t frameRsp, uint64_t list, guest::Memory& memory);

/// `place` is from amd64::placeOfExtra, and `value` has room for its size.
bool takeFromArgumentList(Abi abi, const ValuePlace& place, uint64_t list, guest::Memory& memory,
                          std::span<uint8_t> value);

}  // namespace spillway::vm
