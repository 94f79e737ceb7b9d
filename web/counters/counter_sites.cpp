#include "web/counters/counter_sites.h"

#include <array>
#include <utility>

namespace spillway::web {

bool canRaise(Counter counter, const inspect::InstructionReport& instruction, const inspect::FunctionReport& function) {
  if (counter != Counter::Collections) return instruction.raises == counter;
  return instruction.raises == Counter::Stub ||
         (instruction.safepoint && function.safepoints[*instruction.safepoint].kind == SafepointKind::Collect);
}

std::vector<InstructionRef> sitesOf(Counter counter, const Listing& listing) {
  std::vector<InstructionRef> sites;
  for (const FunctionId id : listing.functions()) {
    for (uint32_t index = 0; index < listing[id].instructions.size(); ++index) {
      if (canRaise(counter, listing[id].instructions[index], listing[id])) sites.push_back({id, index});
    }
  }
  return sites;
}

std::optional<InstructionRef> nextSite(const std::vector<InstructionRef>& sites, InstructionRef present) {
  if (sites.empty()) return std::nullopt;
  for (const InstructionRef site : sites) {
    if (std::pair(site.function, site.index) > std::pair(present.function, present.index)) return site;
  }
  return sites.front();
}

std::string_view meaningOf(Counter counter) {
  constexpr std::array<std::string_view, kCounterNames.size()> kMeanings = {
      "An object of a constant size, with up to 8 words of body: zeroed by unrolled stores.",
      "Any other object that fits the TLAB, with a body below 2048 bytes: zeroed by a loop.",
      "An array that fits the TLAB, with a body of 2048 bytes or more: zeroed by rep stosb.",
      "An object that does not fit the TLAB: the runtime refills it or collects.",
      "A guard has failed, or a deopt was reached: the interpreter finishes the call.",
      "The collector has copied every live object into the other half of the heap."};
  return kMeanings[static_cast<size_t>(counter)];
}

}  // namespace spillway::web
