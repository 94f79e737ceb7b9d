#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/opt/context.h"

namespace spillway {

/// What `optimise` does besides running the passes.
struct Supervision {
  bool verifies = false;  // the SSA form and the size contract, after each
  std::vector<opt::Remark>* remarks = nullptr;
  std::function<void(std::string_view pass)> afterEach;
};

/// Runs the passes of the program's `opt` level.
void optimise(ssa::Function& function, opt::Context& context, const Supervision& supervision);

/// Ends the process if a checker has found a fault.
void requireSound(const std::optional<std::string>& fault, std::string_view function, std::string_view stage);

}  // namespace spillway
