#include "core/front/bril/flow.h"

#include <string>
#include <utility>
#include <vector>

#include "core/base/name_table.h"
#include "core/base/words.h"

namespace spillway::bril {
namespace {

class Connector {
 public:
  Connector(Function& function, Diagnostics& diagnostics) : blocks_(function.blocks), diagnostics_(diagnostics) {}

  bool run() {
    for (const BlockId id : blocks_.ids()) define(id);
    for (const BlockId id : blocks_.ids()) connect(id);
    markReachable();
    return isWhole_;
  }

 private:
  void define(BlockId id) {
    const Word& label = blocks_[id].label;
    if (label.text.empty() || labelled_.findOrAdd(label.text, [&] { return id; }) == id) return;
    diagnostics_.error(label.span, "two labels are called " + inQuotes(label.text));
    isWhole_ = false;
  }

  void connect(BlockId id) {
    Block& block = blocks_[id];
    for (Instruction& instruction : block.instructions) {
      for (Target& target : instruction.targets) {
        target.block = labelled_.find(target.label.text);
        if (target.block == kNo<BlockId>) {
          reportMissing(target.label, instruction);
        } else if (instruction.form() != Form::Phi) {
          block.successors.push_back(target.block);
        }
      }
    }
    if (block.fallsThrough() && indexOf(id) + 1 < blocks_.size()) block.successors = {idAt<BlockId>(indexOf(id) + 1)};
  }

  // An optimiser that removes a block may well leave its label in a phi.
  void reportMissing(const Word& label, const Instruction& user) {
    const std::string message = "no label is called " + inQuotes(label.text);
    if (user.form() == Form::Phi) return diagnostics_.warn(label.span, message + ", so its argument is never chosen");
    isWhole_ = false;
    if (diagnostics_.full()) return;
    Suggestion suggestion(label.text);
    for (const Block& block : blocks_) {
      if (!block.label.text.empty()) suggestion.consider(block.label.text);
    }
    diagnostics_.error(label.span, message, suggestion.hint());
  }

  void markReachable() {
    std::vector<BlockId> reached = {kEntry};
    blocks_[kEntry].isReachable = true;
    for (size_t next = 0; next < reached.size(); ++next) {
      for (const BlockId successor : blocks_[reached[next]].successors) {
        if (!std::exchange(blocks_[successor].isReachable, true)) reached.push_back(successor);
      }
    }
  }

  IdMap<BlockId, Block>& blocks_;
  Diagnostics& diagnostics_;
  NameTable<BlockId> labelled_;
  bool isWhole_ = true;
};

}  // namespace

bool connectBlocks(Function& function, Diagnostics& diagnostics) { return Connector(function, diagnostics).run(); }

}  // namespace spillway::bril
