#pragma once

#include <cstdint>

namespace spillway::lir {

enum class VReg : uint32_t {};
enum class BlockId : uint32_t {};
enum class SlotId : uint32_t {};
enum class DataId : uint32_t {};
enum class SafepointId : uint32_t {};

}  // namespace spillway::lir
