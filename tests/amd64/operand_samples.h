#pragma once

#include <string>
#include <vector>

#include "core/amd64/form.h"

namespace spillway::amd64 {

/// Operands of these shapes: every register, each special case of addressing, and the edges of each immediate's range.
const std::vector<Operand>& samplesOf(ShapeSet shapes);

/// The row and size of a form, for messages: "Add r/mV, rV (01 /r, W)".
std::string describe(const Form& form);

/// The first level that has a form.
Cpu levelOf(const Form& form);

}  // namespace spillway::amd64
