#include "core/object/linker.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/base/limits.h"
#include "core/program/live_variables.h"

namespace spillway {
namespace {

// Room for 10,000 frames of 512 bytes and more. The largest frame comes on top, so that it can always run.
constexpr uint64_t kStackSize = 8 * uint64_t{limits::kMebibyte};
constexpr uint8_t kBreakpointOpcode = 0xcc;

// Inlining makes frames larger than their functions' authors could know, and those must fit as well.
uint64_t stackSizeFor(uint64_t largestFrame, const Options& options) {
  constexpr uint64_t kPromisedFrames = 10'000;
  const uint64_t forInlining =
      options.opt < 2 ? 0 : (kPromisedFrames + 1) * std::min<uint64_t>(largestFrame, 2 * kPageSize);
  return roundUp<uint64_t>(std::max(kStackSize, forInlining) + largestFrame, kPageSize);
}

template <class Condition>
bool anyStatement(const program::Program& program, Condition condition) {
  return std::any_of(program.functions.begin(), program.functions.end(), [&](const program::Function& function) {
    return std::any_of(function.statements.begin(), function.statements.end(), condition);
  });
}

ClassLayout layoutOf(const program::Class& declared) {
  ClassLayout layout = {declared.size};
  for (const program::Field& field : declared.fields) {
    if (isReference(field.type)) layout.referenceOffsets.push_back(field.offset);
  }
  return layout;
}

void aimCalls(CompiledFunction& caller, std::span<const CompiledFunction> functions) {
  amd64::MachineCode& machine = caller.code.machine;
  for (const amd64::CallSite& call : machine.calls) {
    amd64::patch32(machine.code, call.end - 4,
                   int64_t{functions[call.callee].imageOffset} - caller.imageOffset - call.end);
  }
}

}  // namespace

guest::Image linkFunctions(std::span<CompiledFunction> functions, const std::shared_ptr<const program::Unit>& unit) {
  const program::Program& program = unit->program;
  uint32_t size = 0;
  uint64_t largestFrame = 0;
  for (CompiledFunction& function : functions) {
    size = roundUp(size, function.code.machine.alignment);
    function.imageOffset = size;
    function.record.entry = size;
    size += function.code.machine.dataOffset +
            roundUp(static_cast<uint32_t>(function.code.machine.data.size()), amd64::kAlignment);
    largestFrame = std::max<uint64_t>(largestFrame, function.frame.totalSize + function.frame.slack());
  }

  guest::Image image = {std::vector(size, kBreakpointOpcode),
                        stackSizeFor(largestFrame, program.options),
                        program.options.cpu,
                        {program.options}};
  for (CompiledFunction& function : functions) {
    aimCalls(function, functions);
    const amd64::MachineCode& machine = function.code.machine;
    const auto start = image.bytes.begin() + function.imageOffset;
    std::copy(machine.code.begin(), machine.code.end(), start);
    std::copy(machine.data.begin(), machine.data.end(), start + machine.dataOffset);
    image.metadata.functions.add(std::move(function.record));
  }
  for (const program::Class& declared : program.classes) image.metadata.classes.add(layoutOf(declared));
  image.metadata.usesHeap = anyStatement(program, [](const program::Statement& each) { return each.op == Op::New; });
  if (anyStatement(program, [](const program::Statement& each) { return mayResumeAt(each) || each.op == Op::Throw; }))
    image.source = unit;
  return image;
}

}  // namespace spillway
