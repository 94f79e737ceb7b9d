#pragma once

#include <cstdint>

#include "core/meta/registers.h"

// Those who read a record know a value by its number, and know nothing else of the LIR.
namespace spillway::lir {
enum class VReg : uint32_t;
}

namespace spillway::regalloc {

/// What a user has decided for a value, when colouring by hand.
struct HandChoice {
  lir::VReg vreg;
  Reg reg = Reg::None;  // none to spill it
};

}  // namespace spillway::regalloc
