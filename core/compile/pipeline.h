#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/emit/emit.h"
#include "core/opt/context.h"
#include "core/regalloc/record/record.h"
#include "core/ssa/function.h"

/// The way from a checked function to its bytes, as one table. Only core/compile and its tests include this.
namespace spillway::pipeline {

/// One function on that way. Each stage reads what those before it have made, and adds its own part.
struct Job {
  opt::Context& context;
  FunctionId id;
  bool isDescribed = false;  // so the stages record what they do, and nothing is dropped to save memory

  ssa::Function ssa;
  uint32_t nodeSize = 0;  // of what was lowered
  lir::Function lir;
  regalloc::Allocation allocation;
  std::optional<emit::FrameLayout> frame;
  emit::Code code;
  SafepointTable safepoints;

  std::span<const regalloc::HandChoice> byHand;  // for colouring to keep to
  regalloc::Record* record = nullptr;            // for the allocator to write
  std::optional<uint32_t> culprit;               // the LIR instruction at which a stage has failed

  const program::Program& program() const { return context.program(); }
  const program::Function& source() const { return program().functions[id]; }
  const Options& options() const { return context.options(); }
};

/// A stage fails only at a limit.
using Ending = std::optional<Failure>;
/// What a checker has found wrong with the compiler's own work.
using Fault = std::optional<std::string>;

/// The growth of a stage that opts out of the size contract.
constexpr uint32_t kAnyGrowth = 65535;

struct Stage {
  std::string_view name;
  Ending (*run)(Job&) = nullptr;
  Fault (*check)(const Job&) = nullptr;
  uint8_t level = 0;             // the least `opt` at which it runs
  uint32_t growth = kAnyGrowth;  // its size contract: the most by which it may multiply a function's node size
  uint32_t skipBit = 0;          // of a pass, in Options::skip

  bool runsUnder(const Options& options) const { return options.opt >= level && (options.skip & skipBit) == 0; }
  constexpr bool keepsSizeContract(uint64_t sizeBefore, uint64_t sizeAfter) const {
    return growth == kAnyGrowth || sizeAfter <= sizeBefore * growth;
  }
};

using Stages = std::span<const Stage>;

Stages allStages();
// Its three parts.
Stages building();
Stages passes();
Stages backEnd();

/// What `run` does besides running.
struct Supervision {
  bool checks = false;  // each stage's result and its size contract; a fault ends the process
  std::vector<Remark>* remarks = nullptr;
  std::function<void(const Stage&)> afterEach;
};

/// Runs those of the stages that the program's `opt` level has, until one fails.
Ending run(Job& job, Stages stages, const Supervision& supervision = {});

}  // namespace spillway::pipeline
