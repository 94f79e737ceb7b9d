#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "core/meta/lanes.h"
#include "core/meta/metadata.h"
#include "core/runtime/guest_registers.h"
#include "core/runtime/memory.h"

// The runtime's end of a call: as the caller of compiled code, and as the callee that it has replaced by deoptimising.
namespace spillway::vm {

/// The highest rsp at which a call has its stack arguments and its copies below `limit`.
uint64_t rspForCall(const CallLayout& call, uint64_t limit);

/// Writes some bytes at an offset from rsp.
using StackWriter = std::function<void(uint32_t, std::span<const uint8_t>)>;

/// Puts the arguments, given as words, where the callee looks for them if it is called at `rsp`. An aggregate's word is
/// the address of its bytes in `memory`, and it fails if those are out of reach.
bool passArguments(const CallLayout& call, std::span<const uint64_t> words, uint64_t rsp, guest::Registers& registers,
                   const StackWriter& write, const guest::Memory* memory = nullptr);

/// What has just been returned. Above a narrow value there may be junk.
WideBits takeResult(const ValuePlace& place, const guest::Registers& registers, const guest::Memory& memory);
/// The same for an aggregate. It fails if the bytes or their destination are out of reach.
bool takeAggregateResult(const ValuePlace& place, const guest::Registers& registers, guest::Memory& memory,
                         uint64_t destination);

/// Where the caller of a frame that is being deoptimised wants a result that goes by address.
uint64_t resultAddressIn(const CodeRecord& code, uint64_t frameRsp, const guest::Memory& memory);

/// Puts a result where the caller looks for it. An aggregate is given as the address of its bytes, and it fails if
/// those are out of reach.
bool giveResult(const ValuePlace& place, WideBits bits, uint64_t resultAddress, guest::Registers& registers,
                guest::Memory& memory);

/// What `ret` does.
void doReturn(guest::Registers& registers, const guest::Memory& memory);

}  // namespace spillway::vm
