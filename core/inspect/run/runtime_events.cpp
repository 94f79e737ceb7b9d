#include "core/inspect/run/runtime_events.h"

namespace spillway::inspect {
namespace {

uint64_t bytesInUse(const stepper::Machine& machine) {
  return Heap::tlabTop(machine.memory()) - machine.vm().heap().start();
}

bool isSameFrame(const std::optional<CompiledFrame>& a, const CompiledFrame& b) {
  return a && a->safepoint == b.safepoint && a->rsp == b.rsp;
}

}  // namespace

// Compiled code either asks for it, or is a caller that the interpreter's throw has come to. Such a caller cannot be
// the frame that was deoptimised last, since the thrower was deoptimised after it had made its call.
std::optional<SafepointRef> justDeoptimised(const Debugger& debugger) {
  const stepper::Machine& now = debugger.timeline().now();
  const std::optional<stepper::Machine>& before = debugger.timeline().before();
  if (!before || !now.vm().isInterpreting() || now.outcome()) return std::nullopt;

  const CompiledFrame& frame = *now.vm().lastDeoptimised();
  const Compilation& compilation = debugger.compilation();
  const CodePlace call =
      *placeAt(compilation, compilation.image()->layout.code + frame.code->entry + frame.safepoint->returnOffset - 1);
  const bool hasAsked = before->registers().rip == addressOf(compilation, call);
  if (!hasAsked && isSameFrame(before->vm().lastDeoptimised(), frame)) return std::nullopt;
  return SafepointRef{call, static_cast<uint32_t>(frame.safepoint - frame.table().safepoints.data())};
}

std::optional<Collection> justCollected(const Debugger& debugger) {
  const stepper::Machine& now = debugger.timeline().now();
  const std::optional<stepper::Machine>& before = debugger.timeline().before();
  const uint64_t number = now.vm().heap().collections();
  if (!before || before->vm().heap().collections() == number) return std::nullopt;
  return Collection{number, bytesInUse(*before), bytesInUse(now)};
}

uint64_t countOf(Counter counter, const stepper::Machine& machine) {
  return machine.vm().counters(machine.memory())[static_cast<size_t>(counter)];
}

}  // namespace spillway::inspect
