#include "core/front/bril/phis.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::bril {
namespace {

class PhiReplacer {
 public:
  PhiReplacer(Function& function, Diagnostics& diagnostics)
      : function_(function),
        diagnostics_(diagnostics),
        predecessors_(function.blocks.size()),
        sets_(function.blocks.size()) {}

  bool run() {
    for (const BlockId id : function_.blocks.ids()) {
      if (!function_.blocks[id].isReachable) continue;
      for (const BlockId successor : function_.blocks[id].successors) {
        if (predecessors_[successor].empty() || predecessors_[successor].back() != id)
          predecessors_[successor].push_back(id);
      }
    }
    for (const BlockId id : function_.blocks.ids()) {
      if (function_.blocks[id].isReachable && !replaceIn(id)) return false;
    }
    for (const BlockId id : function_.blocks.ids()) addSetsTo(function_.blocks[id], sets_[id]);
    return true;
  }

 private:
  bool replaceIn(BlockId block) {
    std::vector<Instruction>& instructions = function_.blocks[block].instructions;
    const auto isPhi = [](const Instruction& each) { return each.form() == Form::Phi; };
    if (std::none_of(instructions.begin(), instructions.end(), isPhi)) return true;
    assigners_.clear();
    for (Instruction& instruction : instructions) {
      if (isPhi(instruction) && !replace(instruction, block)) return false;
      if (instruction.result.exists()) assigners_[instruction.result.name] = &instruction;
    }
    return true;
  }

  bool replace(Instruction& phi, BlockId block) {
    if (block == kEntry) return refuse(phi.operationSpan, "a phi needs a label before it, for other blocks to jump to");
    setCount_ += predecessors_[block].size();
    if (setCount_ > limits::kInstructions)
      return refuse(phi.operationSpan,
                    fmt::format("a function's phis may have at most {} inputs", limits::kInstructions));
    std::map<BlockId, Mention> inputs;
    for (size_t i = 0; i < phi.targets.size(); ++i) {
      if (!takeAsOnEntry(phi.arguments[i])) return false;
      inputs.emplace(phi.targets[i].block, phi.arguments[i]);
    }
    const Mention shadow = {function_.names.add({function_.names[phi.result.name].text, true, true}), phi.result.span};
    for (const BlockId from : predecessors_[block]) {
      const auto input = inputs.find(from);
      Instruction set = {.operation = operationNamed(input == inputs.end() ? "undef" : "set"), .isImplied = true};
      set.result = shadow;
      if (input != inputs.end()) set.arguments = {input->second};
      sets_[from].push_back(std::move(set));
    }
    phi.arguments = {shadow};
    phi.targets.clear();
    return true;
  }

  // A phi is an instruction like any other, so it sees what those above it have assigned.
  bool takeAsOnEntry(Mention& argument) {
    const auto assigner = assigners_.find(argument.name);
    if (assigner == assigners_.end()) return true;
    const std::string name = inQuotes(function_.names[argument.name].text);
    if (assigner->second->form() != Form::Phi)
      return refuse(argument.span, fmt::format("a phi must come before its block assigns {}", name));
    diagnostics_.warn(argument.span, fmt::format("this is the {} that the phi above has just assigned, since Bril's "
                                                 "phis run one after the other; 'set' and 'get' can swap",
                                                 name));
    argument.name = assigner->second->arguments[0].name;
    return true;
  }

  void addSetsTo(Block& block, std::vector<Instruction>& sets) const {
    std::vector<Instruction>& instructions = block.instructions;
    const Span top = block.label.text.empty() ? function_.name.span : block.label.span;
    for (Instruction& set : sets) set.start = instructions.empty() ? top : instructions.back().start;
    instructions.insert(instructions.end() - (block.fallsThrough() ? 0 : 1), sets.begin(), sets.end());
  }

  bool refuse(Span span, std::string message) {
    diagnostics_.error(span, std::move(message));
    return false;
  }

  Function& function_;
  Diagnostics& diagnostics_;
  IdMap<BlockId, std::vector<BlockId>> predecessors_;
  IdMap<BlockId, std::vector<Instruction>> sets_;
  size_t setCount_ = 0;
  std::map<NameId, const Instruction*> assigners_;  // the latest of each name, in the block in hand
};

}  // namespace

bool replacePhis(Function& function, Diagnostics& diagnostics) { return PhiReplacer(function, diagnostics).run(); }

}  // namespace spillway::bril
