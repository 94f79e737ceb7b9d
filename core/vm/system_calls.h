#pragma once

#include <cstdint>

namespace spillway::vm {

/// The system calls that are served, as Linux numbers them for x86-64.
enum class SystemCall : uint32_t { Read = 0, Write = 1, Exit = 60, ExitGroup = 231 };

/// That of `syscall`. A CPU tells only where the instruction ends.
constexpr uint64_t kSystemCallLength = 2;

}  // namespace spillway::vm
