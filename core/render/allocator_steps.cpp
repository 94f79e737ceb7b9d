#include "core/render/allocator_steps.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"

namespace spillway::render {
namespace {

using inspect::NodeId;

class ColouringNarrator {
 public:
  ColouringNarrator(const inspect::ColouringReplay& replay, const AllocatorRun& run)
      : replay_(replay),
        run_(run),
        step_(*replay.next()),
        colours_(replay.graph().colours.size()),
        node_(nameOf(step_.node, replay, run)) {}

  StepWords words() const {
    switch (step_.is) {
      case Is::Simplify:
        return {"simplify", node_,
                fmt::format("Its degree is {}, below {}, so a register will be left for it. It goes on the stack.",
                            step_.degree, colours_)};
      case Is::Coalesce:
        return {"coalesce", ends(), whyCoalesced()};
      case Is::Postpone:
        return {"postpone", ends(), whyPostponed() + " The move waits for degrees to fall."};
      case Is::Constrain:
        return {"constrain", ends(), whyConstrained()};
      case Is::Keep:
        return {"keep", ends(), "This move parts the code that needs no frame from the rest, so it is not coalesced."};
      case Is::Freeze:
        return {
            "freeze", node_,
            fmt::format("Nothing can be simplified, and the moves that are left have failed their tests. Its degree "
                        "is {}, so it gives up its moves, and can then be simplified.",
                        step_.degree)};
      case Is::PotentialSpill:
        return {"potential spill", node_,
                fmt::format("Every node left has degree {} or more. Of those worth spilling, it costs least for its "
                            "degree: {} / {}. It goes on the stack, in the hope of a register.",
                            colours_, step_.cost, step_.degree)};
      case Is::Select:
        return {"select", node_, whySelected()};
      case Is::Spill:
        break;
    }
    return {"spill", node_,
            fmt::format("Its neighbours have all {} registers, so it goes to the frame. The next round has short nodes "
                        "for where it still needs one.",
                        colours_)};
  }

 private:
  using Is = regalloc::ColouringStep::Is;
  using Why = regalloc::ColouringStep::Why;

  std::string other() const {
    return step_.other == kNo<NodeId> ? std::string(nameOf(step_.reg)) : nameOf(step_.other, replay_, run_);
  }

  std::string ends() const {
    const regalloc::NodeMove& move = replay_.graph().moves[step_.move];
    if (step_.why != Why::AlreadyOne || move.other == kNo<NodeId>) return node_ + " and " + other();
    return nameOf(move.node, replay_.graph(), run_) + " and " + nameOf(move.other, replay_.graph(), run_);
  }

  std::string briggsCount() const {
    return fmt::format("Briggs's test: as one node they have {} of degree {} or more",
                       counted(step_.degree, "neighbour"), colours_);
  }

  std::string whyCoalesced() const {
    if (step_.why == Why::AlreadyOne) return "They are one node already, so this move goes too.";
    if (step_.why == Why::Briggs) return fmt::format("{}, fewer than {}. The move goes.", briggsCount(), colours_);
    return fmt::format("George's test: each neighbour of {} is one of {} too, or has a degree below {}. The move goes.",
                       node_, other(), colours_);
  }

  std::string whyPostponed() const {
    if (step_.why == Why::Briggs) return briggsCount() + ", which might cause a spill.";
    return fmt::format("George's test: {} has a neighbour of degree {} or more that is not one of {}.", node_, colours_,
                       other());
  }

  std::string whyConstrained() const {
    const Reg own = replay_.colourOf(step_.node);
    if (own != Reg::None) return fmt::format("{} is in {} already, so the move stays.", node_, nameOf(own));
    return "They interfere, so they cannot share a register, and the move stays.";
  }

  std::string whySelected() const {
    const std::string_view reg = nameOf(step_.reg);
    const std::string taken =
        step_.taken.empty() ? "No neighbour has a register yet." : "Its neighbours have " + namesOf(step_.taken) + ".";
    if (step_.why == Why::FirstFree) return fmt::format("{} It takes {}, the first that is free.", taken, reg);
    if (step_.why == Why::Shorter)
      return fmt::format("{} It takes {}, as {} has, which makes an addition shorter.", taken, reg, other());
    if (step_.why == Why::Foresight)
      return fmt::format("{} It takes {}, which promises the fewest moves and saved registers.", taken, reg);
    if (step_.other == kNo<NodeId>) return fmt::format("{} It takes {}, which saves a move.", taken, reg);
    return fmt::format("{} It takes {}, as {} has, which saves their move.", taken, reg, other());
  }

  const inspect::ColouringReplay& replay_;
  const AllocatorRun& run_;
  const regalloc::ColouringStep& step_;
  size_t colours_;
  std::string node_;
};

}  // namespace

std::string nameOf(NodeId node, const regalloc::Graph& graph, const AllocatorRun& run) {
  const regalloc::Node& own = graph.nodes[node];
  const std::string& name = run.values[own.vreg].name;
  if (own.grain == regalloc::Node::Grain::Whole) return name;
  const auto first = std::partition_point(graph.nodes.begin(), graph.nodes.end(),
                                          [&](const regalloc::Node& each) { return each.vreg < own.vreg; });
  return fmt::format("{}'{}", name, indexOf(node) - (first - graph.nodes.begin()) + 1);
}

std::string nameOf(NodeId node, const inspect::ColouringReplay& replay, const AllocatorRun& run) {
  constexpr size_t kMostNamed = 3;
  const std::span<const NodeId> members = replay.membersOf(node);
  const size_t named = members.size() <= kMostNamed ? members.size() : kMostNamed - 1;
  std::vector<NodeId> first(members.begin(), members.begin() + static_cast<ptrdiff_t>(named));
  std::sort(first.begin(), first.end());
  std::string name;
  for (const NodeId member : first) name += (name.empty() ? "" : "&") + nameOf(member, replay.graph(), run);
  return named == members.size() ? name : fmt::format("{}&{} more", name, members.size() - named);
}

std::string namesOf(RegisterSet registers) {
  std::vector<std::string_view> names;
  for (const Reg reg : registers) names.push_back(nameOf(reg));
  return fmt::format("{}", fmt::join(names, ", "));
}

StepWords wordsForNext(const inspect::ColouringReplay& replay, const AllocatorRun& run) {
  return ColouringNarrator(replay, run).words();
}

StepWords wordsForNext(const inspect::ScanReplay& replay, const AllocatorRun& run) {
  using Is = regalloc::ScanStep::Is;
  const regalloc::ScanStep& step = *replay.next();
  const auto nameOfInterval = [&](inspect::IntervalId id) {
    return run.values[run.record.scan.intervals[id].vreg].name;
  };
  const std::string name = nameOfInterval(step.interval);
  const std::string_view reg = step.reg == Reg::None ? "" : nameOf(step.reg);
  const uint32_t until = regalloc::instructionAt(step.until);
  switch (step.is) {
    case Is::Hinted:
      return {"assign", name, fmt::format("It takes {}, which is free for all of it and may save a move.", reg)};
    case Is::Free:
      if (step.until == regalloc::kNever)
        return {"assign", name, fmt::format("It takes {}, the first that is free for all of it.", reg)};
      return {"assign", name,
              fmt::format(
                  "No register is free for all of it. It takes {}, which is free the longest: up to instruction {}.",
                  reg, until)};
    case Is::Forced:
      return {"assign", name, fmt::format("It takes {}, which has been cleared for it.", reg)};
    case Is::ArrivedThere:
      return {"leave", name, "The caller passed it on the stack, where it stays until it needs a register."};
    case Is::NoneFree:
      return {"spill", name, "No register is free up to its next use, and it can wait in the frame."};
    case Is::Evicted:
      return {
          "spill", name,
          fmt::format(
              "No register is free for {}. Of the values that could give one up it is needed last, so it leaves {}.",
              nameOfInterval(step.other), reg)};
    case Is::SplitAtClaim:
      return {"split", name,
              fmt::format("Its register is needed later on, so it ends at instruction {}. The rest waits its turn.",
                          until)};
    case Is::SplitAtUse:
      return {"split", name,
              fmt::format("It wants a register again, so the part from instruction {} on waits its turn.", until)};
    case Is::SplitToEvict:
      break;
  }
  return {"split", name,
          fmt::format("Another value must have its register, so it keeps that only up to instruction {}.", until)};
}

std::string summaryOf(const regalloc::Graph& graph) {
  const auto moves = static_cast<size_t>(std::count_if(graph.moves.begin(), graph.moves.end(), inspect::isCopy));
  return fmt::format("{}, {} and {}", counted(graph.nodes.size(), "node"), counted(graph.edgeCount(), "edge"),
                     counted(moves, "move"));
}

std::string textOf(const inspect::Traffic& traffic) {
  return fmt::format("{}, {} and {}", counted(traffic.spills, "spill"), counted(traffic.reloads, "reload"),
                     counted(traffic.moves, "move"));
}

std::string_view wordFor(inspect::ColouringReplay::MoveIs state) {
  constexpr std::array<std::string_view, 4> kWords = {"open", "coalesced", "constrained", "frozen"};
  return kWords[static_cast<size_t>(state)];
}

std::string textOf(const inspect::Conflict& conflict, const regalloc::Graph& graph, const AllocatorRun& run) {
  const std::string name = nameOf(conflict.node, graph, run);
  const uint32_t line = inspect::lineAt(conflict.at, run).number();
  if (conflict.rival == kNo<NodeId>) {
    return fmt::format("{} cannot have {}: an instruction on line {} takes that while {} is live.", name,
                       nameOf(conflict.reg), line, name);
  }
  return fmt::format("{} and {} cannot both have {}: both are live on line {}.", name,
                     nameOf(conflict.rival, graph, run), nameOf(conflict.reg), line);
}

}  // namespace spillway::render
