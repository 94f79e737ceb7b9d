#pragma once

#include <cstdint>
#include <span>

#include "core/meta/metadata.h"
#include "core/meta/prototype.h"
#include "core/runtime/memory.h"

// What compiled `va_start` and `va_arg` do, for the interpreter that has taken over. Each fails where the memory does.
namespace spillway {

/// The function's frame, whose offsets count from `frameRsp`, must still be as its code left it.
bool startArgumentList(const CodeRecord& code, uint64_t frameRsp, uint64_t list, guest::Memory& memory);

/// `value` has room for all the bytes of the value, or of the aggregate.
bool takeFromArgumentList(Abi abi, const PassedType& passed, const Aggregates& aggregates, uint64_t list,
                          guest::Memory& memory, std::span<uint8_t> value);

}  // namespace spillway
