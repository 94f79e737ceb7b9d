#include <algorithm>
#include <unordered_map>

#include "core/opt/counted_loop.h"
#include "core/opt/loop_copier.h"
#include "core/opt/passes.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

constexpr uint32_t kLargestCopiedTest = 40;

/// The header's successor within the loop, if its other one is outside.
std::optional<BlockId> bodyOf(const LoopNest& nest, LoopId loop) {
  const ssa::Block& header = nest.function.blocks[nest.loops[loop].header];
  if (nest.function.opOf(header.terminator()) != Op::Br) return std::nullopt;
  const bool staysIfSo = nest.loops.contains(loop, header.successors[0]);
  if (staysIfSo == nest.loops.contains(loop, header.successors[1])) return std::nullopt;
  return header.successors[staysIfSo ? 0 : 1];
}

/// A copy of the header makes the first test. The body becomes the header, and the old one the loop's last block.
class Rotation {
 public:
  Rotation(const LoopNest& nest, ssa::Editor& editor, LoopId loop)
      : nest_(nest),
        function_(nest.function),
        editor_(editor),
        loop_(loop),
        header_(nest.loops[loop].header),
        body_(*bodyOf(nest, loop)) {}

  void run() {
    const BlockId preheader = nest_.preheaderOf(loop_);
    const BlockCopy first(function_, editor_, {&header_, 1}, preheader);
    function_.blocks[preheader].successors = {first(header_)};
    editor_.removePredecessor(first(header_), LoopNest::kFromLatch);
    editor_.removePredecessor(header_, LoopNest::kFromPreheader);

    // All else in the loop, and what it leaves to, now sees the header's values as phis of the two tests.
    for (const BlockId id : nest_.loops[loop_].blocks) {
      if (id != header_) redirectUsesIn(id, first);
    }
    for (const ValueId phi : function_.blocks[header_].phis) redirect(phi, 0, first);
    for (const BlockId id : nest_.loops[loop_].blocks) {
      if (id != header_) redirectTrailOf(id, first);
    }
    function_.blocks[body_].phis = std::move(phis_);
    if (function_.blocks[body_].label.empty())
      std::swap(function_.blocks[body_].label, function_.blocks[header_].label);
  }

 private:
  void redirectUsesIn(BlockId id, const BlockCopy& first) {
    const ssa::Block& block = function_.blocks[id];
    for (const ssa::ValueList* list : {&block.phis, &block.code}) {
      for (const ValueId user : *list) {
        for (size_t i = 0; i < function_.operandsOf(user).size(); ++i) redirect(user, i, first);
      }
    }
    for (const BlockId exit : block.successors) {
      if (nest_.loops.contains(loop_, exit)) continue;
      for (const ValueId phi : function_.blocks[exit].phis) redirect(phi, 0, first);
    }
  }

  // A trail makes do with the phis that the code needs.
  void redirectTrailOf(BlockId id, const BlockCopy& first) {
    function_.trails.rewrite(function_.blocks[id].trail, [&](ValueId value) {
      if (first(value) == value) return value;
      const auto phi = merged_.find(value);
      return phi == merged_.end() ? kNo<ValueId> : phi->second;
    });
  }

  void redirect(ValueId user, size_t index, const BlockCopy& first) {
    const ValueId value = function_.operand(user, index);
    if (first(value) == value) return;
    const auto [entry, isNew] = merged_.try_emplace(value);
    if (isNew) {
      entry->second =
          function_.add(Op::Phi, function_.typeOf(value), std::array{value, first(value)}, function_.origins[value]);
      phis_.push_back(entry->second);
    }
    function_.operandsOf(user)[index] = entry->second;
  }

  const LoopNest& nest_;
  ssa::Function& function_;
  ssa::Editor& editor_;
  LoopId loop_;
  BlockId header_;
  BlockId body_;
  std::unordered_map<ValueId, ValueId> merged_;
  ssa::ValueList phis_;
};

bool isWorthRotating(const LoopNest& nest, LoopId loop, Context& context) {
  if (!bodyOf(nest, loop) || bottomTestOf(nest, loop)) return false;
  const uint32_t size = sizeOf(nest.function, nest.function.blocks[nest.loops[loop].header].code);
  if (size > kLargestCopiedTest) {
    context.remark(nest.lineOf(loop), "loop not rotated: its test has size {}, budget {}", size, kLargestCopiedTest);
    return false;
  }
  context.remark(nest.lineOf(loop), "loop rotated: it tests at its bottom");
  return true;
}

}  // namespace

void rotateLoops(ssa::Function& function, Context& context) {
  const std::optional<LoopNest> nest = LoopNest::of(function);
  if (!nest) return;
  std::vector<LoopId> loops = nest->copyableLoops();
  std::erase_if(loops, [&](LoopId loop) { return !isWorthRotating(*nest, loop, context); });
  if (loops.empty()) return;

  ssa::Editor editor(function);
  closeLoops(*nest, editor, loops);
  for (const LoopId loop : loops) Rotation(*nest, editor, loop).run();
  editor.finish();
  tidy(function);
}

}  // namespace spillway::opt
