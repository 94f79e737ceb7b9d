#include "core/inspect/run/call_chain.h"

namespace spillway::inspect {
namespace {

bool isInterpreted(size_t call, const stepper::Machine& machine) {
  const stepper::CallStack& calls = machine.calls();
  if (call + 1 == calls.size()) return machine.vm().isInterpreting();
  return calls[call + 1].site == machine.memory().layout().addressOf(RuntimeEntry::Resume);
}

}  // namespace

std::vector<Activation> callChainOf(const stepper::Machine& machine) {
  const std::optional<interp::Interpreter>& interpreter = machine.vm().interpreter();
  const size_t frameCount = interpreter ? interpreter->depth() : 0;
  std::vector<Activation> chain;
  chain.reserve(machine.calls().size());
  uint32_t frame = 0;
  for (uint32_t call = 0; call < machine.calls().size(); ++call) {
    if (!isInterpreted(call, machine)) {
      chain.push_back({call});
      continue;
    }
    // A run that ends in the middle of a throw keeps its calls, though the throw has taken their frames apart.
    if (frame == frameCount) return {};
    do {
      chain.push_back({call, frame++});
    } while (frame < frameCount && !interpreter->positionAt(frame).hasCompiledCaller);
  }
  return chain;
}

}  // namespace spillway::inspect
